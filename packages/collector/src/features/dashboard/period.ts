import { DateTime } from 'luxon';
import type { Period as Span } from '../../model/filter.ts';
import { INTERVAL_MS, type Interval, intervalStarts } from '../../model/intervals.ts';
import { UserError } from '../../model/user-error.ts';
import { withInstants } from '../../model/with-instants.ts';
import { say } from '../../model/wording.ts';
import type { DashboardQuery } from './api.ts';

export interface Period extends Span {
  interval: Interval;
  /** The local hours or days, of which the first and last may be cut. */
  slots: Span[];
  previous: Span;
}

type PeriodQuery = Pick<DashboardQuery, 'from' | 'to' | 'period' | 'tz' | 'interval'>;

const MAX_SLOTS = 1100;
const MAX_HOURLY_MS = 73 * INTERVAL_MS.hour;

/** Where the clocks change at midnight, a day does not begin at 0:00. */
const daysOn = (time: DateTime, days: number): DateTime => time.plus({ days }).startOf('day');

function namedBounds(period: string, now: DateTime): [DateTime, DateTime] {
  if (period === 'today') return [daysOn(now, 0), daysOn(now, 1)];
  if (period === 'yesterday') return [daysOn(now, -1), daysOn(now, 0)];
  if (period === 'last-week') return [daysOn(now, -6 - now.weekday), daysOn(now, 1 - now.weekday)];
  const length = Number.parseInt(period, 10);
  if (period.endsWith('d')) return [daysOn(now, 1 - length), daysOn(now, 1)];
  if (period.endsWith('h')) {
    const end = now.startOf('hour').plus({ hours: 1 });
    return [end.minus({ hours: length }), end];
  }
  const dayOf = (text: string): DateTime => {
    const day = DateTime.fromISO(text, { zone: now.zone });
    if (!day.isValid) throw new UserError(say(`period: ${text} is not a date`, `period：${text} 不是有效的日期`));
    return day;
  };
  return [dayOf(period.slice(0, 10)), daysOn(dayOf(period.slice(12)), 1)];
}

function askedBounds({ from, to, period }: PeriodQuery, now: DateTime): [DateTime, DateTime] {
  const at = (instant: string): DateTime => DateTime.fromMillis(Date.parse(instant), { zone: now.zone });
  if (to !== undefined) return [from === undefined ? at(to).minus({ days: 7 }) : at(from), at(to)];
  if (from !== undefined) return [at(from), daysOn(DateTime.max(now, at(from)), 1)];
  return namedBounds(period, now);
}

/** Whole days go back by the calendar. Half of today is compared with half of a day, or every figure would seem to fall. */
function previousOf(from: DateTime, to: DateTime, now: DateTime): Span {
  const isWholeDays = from.equals(from.startOf('day')) && to.equals(to.startOf('day'));
  const length = isWholeDays ? { days: Math.round(to.diff(from).as('days')) } : to.diff(from);
  const start = isWholeDays ? from.minus(length).startOf('day') : from.minus(length);
  const end = now < to ? DateTime.max(start, now.minus(length)) : from;
  return { fromMs: start.toMillis(), toMs: Math.min(end.toMillis(), from.toMillis()) };
}

/** The slot that a time falls in. Before the period, slots are plain hours or days, counted back from -1. */
export function slotOf({ fromMs, interval, slots }: Period, ms: number): number {
  return ms < fromMs ? Math.floor((ms - fromMs) / INTERVAL_MS[interval]) : slots.findIndex(({ toMs }) => ms < toMs);
}

/** Where each slot begins, and where the last one ends. */
export const boundsOf = ({ slots, toMs }: Period): number[] => [...slots.map(({ fromMs }) => fromMs), toMs];

export function resolvePeriod(query: PeriodQuery, nowMs: number): Period {
  const now = DateTime.fromMillis(nowMs, { zone: query.tz });
  const [from, to] = askedBounds(withInstants(query), now);
  const [fromMs, toMs] = [from.toMillis(), to.toMillis()];
  if (fromMs >= toMs) throw new UserError(say('The period must begin before it ends.', '开始时间必须早于结束时间。'));
  const interval = query.interval ?? (toMs - fromMs <= MAX_HOURLY_MS ? 'hour' : 'day');
  if (toMs - fromMs > MAX_SLOTS * INTERVAL_MS[interval]) {
    const most = MAX_SLOTS.toLocaleString('en');
    throw new UserError(
      say(
        `The period may be ${most} ${interval}s long at most.`,
        `时间范围最长为 ${most} ${interval === 'day' ? '天' : '小时'}。`,
      ),
    );
  }
  const starts = intervalStarts(fromMs, toMs, query.tz, interval);
  const slots = starts.map((startMs, index) => ({
    fromMs: Math.max(startMs, fromMs),
    toMs: starts[index + 1] ?? toMs,
  }));
  return { fromMs, toMs, interval, slots, previous: previousOf(from, to, now) };
}
