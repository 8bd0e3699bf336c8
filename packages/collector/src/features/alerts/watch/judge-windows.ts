import type { Period } from '../../../model/filter.ts';
import type { Reading } from '../api.ts';
import { DAY_MS, MINUTE_MS, type RuleOf } from '../rules/config.ts';
import { countedFilter, during } from '../rules/rule-filters.ts';
import { inBoth } from '../wording/phrases.ts';
import { type Evidence, hull, type Judgement, LATE_MS, overlaps } from './judgement.ts';
import { minuteOf, type Series } from './series.ts';

type WindowRule = RuleOf<'count' | 'rate' | 'spike'>;

export const USUAL_DAYS = 7;
const MIN_USUAL_DAYS = 3;

interface Window extends Period {
  matches: number;
  sample: number;
  usual: number | null;
}

/** The median of the same minutes on earlier days, so that a busy noon is compared with other noons. */
function usualLevel(series: Series, from: number, to: number): number | null {
  const counts = Array.from({ length: USUAL_DAYS }, (_, index) => ((index + 1) * DAY_MS) / MINUTE_MS)
    .filter((back) => to - back > series.firstMinute)
    .map((back) => series.sum(from - back, to - back).matches)
    .sort((a, b) => a - b);
  if (counts.length < MIN_USUAL_DAYS) return null;
  return ((counts[(counts.length - 1) >> 1] as number) + (counts[counts.length >> 1] as number)) / 2;
}

function windowBefore(rule: WindowRule, series: Series, to: number): Window {
  const from = to - rule.window / MINUTE_MS;
  const { fromMs, toMs, matches, sample } = series.sum(from, to);
  return { fromMs, toMs, matches, sample, usual: rule.type === 'spike' ? usualLevel(series, from, to) : null };
}

function isMet(rule: WindowRule, { matches, sample, usual }: Window): boolean {
  if (rule.type === 'rate') return sample >= rule.min_sample && (100 * matches) / sample >= rule.at_least;
  return matches >= rule.at_least && (rule.type === 'count' || (usual !== null && matches >= rule.factor * usual));
}

function readingOf(rule: WindowRule, window: Window, agoMs = 0): Reading {
  const { matches, sample, usual } = window;
  const text = inBoth((say) => {
    const span = agoMs > 0 ? say.earlierWindow(rule.window, agoMs) : say.lastWindow(rule.window);
    if (rule.type === 'rate') return say.rateReading(matches, sample, span);
    return rule.type === 'spike' ? say.spikeReading(matches, usual, span) : say.countReading(matches, span);
  });
  const share = sample > 0 ? matches / sample : null;
  return { text, value: rule.type === 'rate' ? share : matches, filter: during(countedFilter(rule), window) };
}

/**
 * Turns are timed by their start, so a long or late one lands in a window that has passed. Every window of the last
 * day is therefore judged again, unless an alert has already told of it.
 */
export function judgeWindows(rule: WindowRule, { series, nowMs, sinceMs, firing, resolved }: Evidence): Judgement {
  const end = minuteOf(nowMs) + 1;
  const current = windowBefore(rule, series, end);
  const reading = readingOf(rule, current);
  const isTold = (window: Period): boolean =>
    resolved.some((period) => overlaps(period, window)) ||
    (firing !== undefined && firing.fromMs <= window.fromMs && window.toMs <= firing.toMs);

  const met = isMet(rule, current) ? [current] : [];
  for (let to = end - 1; to > minuteOf(Math.max(sinceMs, nowMs - LATE_MS)); to--) {
    const window = windowBefore(rule, series, to);
    if (isMet(rule, window) && !isTold(window)) met.push(window);
  }
  if (met.length === 0) return { reading, breach: undefined };

  const { fromMs, toMs } = met.reduce<Period>(hull, met[0] as Period);
  if (met[0] === current) return { reading, breach: { fromMs, toMs, reading } };
  const worst = met.reduce((a, b) => (b.matches >= a.matches ? b : a));
  const agoMs = Math.max(MINUTE_MS, nowMs - worst.fromMs - rule.window);
  return { reading, breach: { fromMs, toMs, reading: readingOf(rule, worst, agoMs) } };
}
