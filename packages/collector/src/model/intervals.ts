import { DateTime } from 'luxon';

export type Interval = 'hour' | 'day';

export const INTERVAL_MS: Record<Interval, number> = { hour: 3_600_000, day: 86_400_000 };

/** The starts of the local hours or days that overlap a period. The first may be before `fromMs`. */
export function intervalStarts(fromMs: number, toMs: number, zone: string, interval: Interval): number[] {
  const starts: number[] = [];
  let day = DateTime.fromMillis(fromMs, { zone }).startOf('day');
  while (fromMs < toMs && day.toMillis() < toMs) {
    // A day has 23 to 25 hours, and where the clocks change at midnight it does not begin at 0:00.
    const next = day.plus({ days: 1 }).startOf('day');
    const stepMs = interval === 'hour' ? INTERVAL_MS.hour : Infinity;
    for (let ms = day.toMillis(); ms < Math.min(toMs, next.toMillis()); ms += stepMs) {
      if (ms + stepMs > fromMs) starts.push(ms);
    }
    day = next;
  }
  return starts;
}
