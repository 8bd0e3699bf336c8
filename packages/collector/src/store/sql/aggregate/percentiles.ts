import { IndexList } from './index-list.ts';

/** Times from here on, which is 24 days, are kept to the second. */
const LONG_MS = 2 ** 31;

/** A time in 32 bits that sort as the times do. 0 is no time. */
export function packTime(ms: number | null | undefined): number {
  if (!ms) return 0;
  return ms < LONG_MS ? ms : Math.min(2 ** 32 - 1, LONG_MS + Math.round((ms - LONG_MS) / 1000));
}

const unpackTime = (packed: number): number => (packed < LONG_MS ? packed : LONG_MS + 1000 * (packed - LONG_MS));

/** With this many counters for each time, going through them all is still quicker than sorting the times. */
const COUNTERS_PER_TIME = 4;
const MAX_COUNTERS = 2 ** 17;

/** Counts each time that has a counter, and lists the others. */
function tally(times: Uint32Array, counts: Uint32Array, longer: IndexList): void {
  const limit = counts.length;
  for (let at = 0, end = times.length; at < end; at++) {
    const time = times[at] as number;
    if (time < limit) (counts[time] as number)++;
    else longer.push(time);
  }
}

function timeAt(rank: number, counts: Uint32Array, longer: IndexList): number {
  let left = rank;
  for (let time = 1; time < counts.length; time++) {
    left -= counts[time] as number;
    if (left <= 0) return time;
  }
  return unpackTime(longer.values.subarray(0, longer.length).sort()[left - 1] as number);
}

/** Exact percentiles by nearest rank, from lists of packed times. */
export function percentilesOf(lists: Uint32Array[], wanted: Record<string, number>): Record<string, number> | null {
  const total = lists.reduce((sum, { length }) => sum + length, 0);
  const counts = new Uint32Array(Math.min(MAX_COUNTERS, 1 + COUNTERS_PER_TIME * total));
  const longer = new IndexList();
  for (const times of lists) tally(times, counts, longer);
  const measured = total - (counts[0] as number);
  if (measured === 0) return null;
  const found = Object.entries(wanted).map(([name, percent]) => [
    name,
    timeAt(Math.max(1, Math.ceil((percent * measured) / 100)), counts, longer),
  ]);
  return { measured, ...Object.fromEntries(found) };
}
