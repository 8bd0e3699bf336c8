import { DateTime } from 'luxon';
import { type Digest, WEEKDAYS } from './config.ts';

/** One sending of a digest. */
export interface Edition {
  dueMs: number;
  /** The seven whole local days before the day on which it is due, as ISO dates. */
  firstDay: string;
  lastDay: string;
}

/** The latest edition that is due by `nowMs`, or one some weeks after it. */
export function editionOf({ day, at, tz }: Digest, nowMs: number, weeksOn = 0): Edition {
  const now = DateTime.fromMillis(nowMs, { zone: tz });
  const daysBack = (now.weekday - WEEKDAYS.indexOf(day) + 6) % 7;
  // The time is set last, since a day on which the clocks change may lack it.
  const dueIn = (weeks: number): DateTime =>
    now.plus({ days: 7 * weeks - daysBack }).set({ ...at, second: 0, millisecond: 0 });
  const due = dueIn(dueIn(0) > now ? weeksOn - 1 : weeksOn);
  const dayBefore = (days: number): string => due.minus({ days }).toFormat('yyyy-MM-dd');
  return { dueMs: due.toMillis(), firstDay: dayBefore(7), lastDay: dayBefore(1) };
}
