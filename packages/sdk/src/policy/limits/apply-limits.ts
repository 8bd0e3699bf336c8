import type { Outcome } from '../../conventions.ts';
import { STRICTNESS } from '../compile-settings.ts';
import type { Decision, Finding, Undetermined } from '../evaluate.ts';
import type { LimitUse } from '../facts.ts';
import { type Amount, toUnits } from './amount.ts';
import type { Claim, Claims } from './claims.ts';

/** A total to which calls of unknown amount may have added. With no `most`, it has no bound. */
export interface UnsureTotal {
  least: Amount;
  most: Amount | undefined;
}

interface Doubt {
  id: string;
  outcomes: Outcome[];
  why: string;
}

const UNSURE_TOTAL = 'it needs the amounts of earlier calls, which are not all known';
const UNITS = Object.entries({ d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 });

/** Whether a share would take a total past its limit. To reach it exactly is fine. */
export const exceeds = ({ amount, max }: Pick<Claim, 'amount' | 'max'>, used: Amount): boolean =>
  toUnits(used) + toUnits(amount) > toUnits(max);

/** For the verdict's context. `used` has the total before this call for each claim, in their order. */
export function usesOf(claims: readonly Claim[], used: readonly Amount[]): LimitUse[] {
  return claims.map(({ id, per, windowMs, max, amount }, index) => ({
    id,
    per,
    windowMs,
    max: Number(max),
    used: Number(used[index]),
    amount: Number(amount),
  }));
}

function windowText(windowMs: number): string {
  const [unit, ms] = UNITS.find(([, each]) => windowMs % each === 0 && windowMs > each) ?? ['ms', 1];
  return `${windowMs / ms}${unit}`;
}

/** The reason leaves out the call's own amount, which is content. */
function findingOf({ id, outcome, reason, category, message, sum, max, per, windowMs }: Claim, used: Amount): Finding {
  const size = sum === undefined ? `${max} ${max === '1' ? 'call' : 'calls'}` : max;
  const span = windowMs === null ? '' : ` in ${windowText(windowMs)}`;
  const plain = `This call would go over the limit of ${size} per ${per}${span}, with ${used} already used`;
  return { outcome, rule: id, reason: reason ?? plain, category, message };
}

const stricter = (one: Outcome, other: Outcome): Outcome => (STRICTNESS[other] > STRICTNESS[one] ? other : one);

/**
 * Lays the limits over what the rules decided. The strictest outcome wins, so a limit never loosens one.
 * `used` has the total before this call for each of `claimed.claims`, in their order.
 */
export function applyLimits(
  decision: Decision | Undetermined,
  claimed: Claims,
  used: readonly (Amount | UnsureTotal | undefined)[],
): Decision | Undetermined {
  let finding = claimed.denial;
  const doubts = claimed.open.map(
    ({ limit, why }): Doubt => ({ id: limit.id, outcomes: [limit.outcome, 'deny'], why }),
  );
  for (const [index, claim] of claimed.claims.entries()) {
    const total = used[index] ?? { least: '0', most: undefined };
    const { least, most } = typeof total === 'string' ? { least: total, most: total } : total;
    if (exceeds(claim, least)) {
      if (!finding || STRICTNESS[claim.outcome] > STRICTNESS[finding.outcome]) finding = findingOf(claim, least);
    } else if (most === undefined || exceeds(claim, most)) {
      doubts.push({ id: claim.id, outcomes: [claim.outcome], why: UNSURE_TOTAL });
    }
  }
  return withDoubts(finding ? withFinding(decision, finding) : decision, doubts);
}

function withFinding(decision: Decision | Undetermined, finding: Finding): Decision | Undetermined {
  const { risk, mode, pending } = decision;
  if (decision.outcome === 'undetermined') {
    const possible = [...new Set(decision.possible.map((outcome) => stricter(outcome, finding.outcome)))];
    return possible.length > 1 ? { ...decision, possible } : { ...finding, risk, mode, pending };
  }
  // An approver learns more from a limit than from the default for a risk.
  const tellsMore = decision.outcome === 'escalate' && decision.rule === `risk-${risk}`;
  const prevails = tellsMore || STRICTNESS[finding.outcome] > STRICTNESS[decision.outcome];
  return prevails ? { ...finding, risk, mode, pending } : decision;
}

function withDoubts(decision: Decision | Undetermined, doubts: Doubt[]): Decision | Undetermined {
  const known = decision.outcome === 'undetermined' ? decision.possible : [decision.outcome];
  const addedBy = ({ outcomes }: Doubt): Outcome[] =>
    outcomes.filter((outcome) => known.some((each) => STRICTNESS[outcome] > STRICTNESS[each]));
  const first = doubts.find((doubt) => addedBy(doubt).length > 0);
  if (!first) return decision;
  const possible = [...new Set([...known, ...doubts.flatMap(addedBy)])];
  if (decision.outcome === 'undetermined') return { ...decision, possible };
  const { risk, mode, pending } = decision;
  const reason = `The limit ${first.id} is undetermined: ${first.why}`;
  return { outcome: 'undetermined', possible, rule: first.id, reason, risk, mode, pending };
}

/** `applyLimits` for the guard, where what cannot be determined denies. */
export function enforceLimits(decision: Decision, claimed: Claims, used: readonly Amount[]): Decision {
  const { outcome, rule, reason, category, message, risk, mode, pending } = applyLimits(decision, claimed, used);
  const common = { rule, reason, risk, mode, pending };
  return outcome === 'undetermined'
    ? { ...common, outcome: 'deny', category: 'policy-error' }
    : { ...common, outcome, category, message };
}
