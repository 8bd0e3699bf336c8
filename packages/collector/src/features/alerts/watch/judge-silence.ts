import { MINUTE_MS, type RuleOf } from '../rules/config.ts';
import { inBoth } from '../wording/phrases.ts';
import type { Evidence, Judgement } from './judgement.ts';

/** After the collector has been down, exporters get this long to send what they kept. */
const CATCH_UP_MS = MINUTE_MS;

/** A long turn is a sign of life until its last span. An agent that was never seen is silent from the rule's start. */
export function judgeSilence(
  rule: RuleOf<'silence'>,
  { series, nowMs, sinceMs, awakeMs, firing }: Evidence,
): Judgement {
  const { lastActiveMs } = series.sum(0, Infinity);
  const silentMs = lastActiveMs > 0 ? Math.max(0, nowMs - lastActiveMs) : null;
  const reading = { text: inBoth((say) => say.silenceReading(silentMs)), value: silentMs, filter: rule.where };
  const isMet = firing
    ? (silentMs ?? Infinity) >= rule.window
    : (silentMs ?? nowMs - sinceMs) >= rule.window && nowMs - awakeMs >= CATCH_UP_MS;
  return { reading, breach: isMet ? { fromMs: lastActiveMs || sinceMs, toMs: nowMs, reading } : undefined };
}
