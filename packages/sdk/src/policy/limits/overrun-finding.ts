import type { Finding } from '../evaluate.ts';
import { type Amount, toUnits } from './amount.ts';
import type { Claim } from './claims.ts';

const UNITS = Object.entries({ d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 });

function windowText(windowMs: number): string {
  const [unit, ms] = UNITS.find(([, each]) => windowMs % each === 0 && windowMs > each) ?? ['ms', 1];
  return `${windowMs / ms}${unit}`;
}

/** In groups of three, a long figure is easy to read and is not redacted as a phone number. */
const grouped = (amount: Amount): string => amount.replace(/^\d{7,}/, (whole) => BigInt(whole).toLocaleString('en'));

/** The reason leaves out the call's own amount, which is content. */
export function overrunFinding(
  { id, outcome, reason, category, message, sum, max, per, windowMs }: Claim,
  used: Amount,
): Finding {
  const size = sum === undefined ? `${max} ${max === '1' ? 'call' : 'calls'}` : grouped(max);
  // A total that is past its limit may be one number that a model put in the wrong place.
  const total = toUnits(used) > toUnits(max) ? used : grouped(used);
  const span = windowMs === null ? '' : ` in ${windowText(windowMs)}`;
  const plain = `This call would go over the limit of ${size} per ${per}${span}, with ${total} already used`;
  return { outcome, rule: id, reason: reason ?? plain, category, message };
}
