import type { Reading } from '../api.ts';
import type { RuleOf } from '../rules/config.ts';
import { during } from '../rules/rule-filters.ts';
import { inBoth } from '../wording/phrases.ts';
import { type Evidence, type Judgement, LATE_MS, type Seen } from './judgement.ts';
import { minuteOf } from './series.ts';

/** Met when a minute holds more matching turns than at any check before, however long ago those turns began. */
export function judgeAny(rule: RuleOf<'any'>, { series, nowMs, seen: before }: Evidence): Judgement {
  const [start, end] = [minuteOf(nowMs - LATE_MS) + 1, minuteOf(nowMs) + 1];
  const known = new Map(before);
  // A new rule does not bring up what would have resolved by now.
  const firstNews = before ? start : minuteOf(nowMs - rule.resolve_after);
  const seen: Seen = [];
  const risen: number[] = [];
  for (let minute = start; minute < end; minute++) {
    const [matches, most] = [series.sum(minute, minute + 1).matches, known.get(minute) ?? 0];
    if (matches > most && minute >= firstNews) risen.push(minute);
    if (matches + most > 0) seen.push([minute, Math.max(matches, most)]);
  }
  // Another collector's clock may be ahead.
  seen.push(...(before ?? []).filter(([minute]) => minute >= end));

  const day = series.sum(start, end);
  const reading: Reading = {
    text: inBoth((say) => say.countReading(day.matches, say.lastWindow(LATE_MS))),
    value: day.matches,
    filter: during(rule.where, day),
  };
  const [first, last] = [risen[0], risen.at(-1)];
  if (first === undefined || last === undefined) return { reading, breach: undefined, seen };
  const { fromMs, toMs, matches } = series.sum(first, last + 1);
  const text = inBoth((say) => say.anyReading(matches));
  const filter = during(rule.where, { fromMs, toMs });
  return { reading, breach: { fromMs, toMs, reading: { text, value: matches, filter } }, seen };
}
