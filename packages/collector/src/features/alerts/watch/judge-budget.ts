import { dayOf, startOfDay } from '@navlog/sdk/config';
import type { RuleOf } from '../rules/config.ts';
import { during } from '../rules/rule-filters.ts';
import { inBoth } from '../wording/phrases.ts';
import { type Breach, type Evidence, type Judgement, overlaps } from './judgement.ts';
import { minuteOf, type Series } from './series.ts';

/** The day's spend up to `untilMs`. */
function spendOn(rule: RuleOf<'budget'>, series: Series, untilMs: number): Breach & { isOver: boolean } {
  const day = dayOf(untilMs, rule.tz);
  const sum = series.sum(minuteOf(startOfDay(day, rule.tz)), minuteOf(untilMs) + 1);
  // Rounding drops the noise of adding binary fractions, which would take 0.1 + 0.2 over a budget of 0.3.
  const spent = Number(sum.spent.toFixed(8));
  const text = inBoth((say) => say.budgetReading({ ...rule.daily, amount: spent }, day, sum.uncounted));
  const reading = { text, value: spent, filter: during(rule.where, sum) };
  return { fromMs: sum.fromMs, toMs: sum.toMs, reading, isOver: spent > rule.daily.amount };
}

/** Each day is an alert of its own. Yesterday counts too, when its last turns took it over after midnight. */
export function judgeBudget(rule: RuleOf<'budget'>, { series, nowMs, sinceMs, firing, resolved }: Evidence): Judgement {
  const today = spendOn(rule, series, nowMs);
  const { reading } = today;
  if (today.isOver) return { reading, breach: { ...today, isSeparate: firing?.fromMs !== today.fromMs } };
  const yesterday = spendOn(rule, series, today.fromMs - 1);
  const isTold = resolved.concat(firing ?? []).some((period) => overlaps(period, yesterday));
  const isNews = yesterday.isOver && sinceMs < today.fromMs && !isTold;
  return { reading, breach: isNews ? { ...yesterday, isSeparate: true } : undefined };
}
