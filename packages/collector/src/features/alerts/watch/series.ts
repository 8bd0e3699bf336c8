import type { Period } from '../../../model/filter.ts';
import { MINUTE_MS } from '../rules/config.ts';

/** What one rule makes of the turns that start in one minute. */
export interface Tally {
  sample: number;
  /** This and the rest are of the turns that match. */
  matches: number;
  lastStartMs: number;
  lastActiveMs: number;
  spent: number;
  /** Calls that have no price in the budget's currency. */
  uncounted: number;
}

export const emptyTally = (): Tally => ({
  sample: 0,
  matches: 0,
  lastStartMs: 0,
  lastActiveMs: 0,
  spent: 0,
  uncounted: 0,
});

export const minuteOf = (ms: number): number => Math.floor(ms / MINUTE_MS);

/** A rule's tallies as running totals, so that any window takes two look-ups. Minutes count from the epoch. */
export class Series {
  readonly #minutes: number[] = [];
  readonly #totals: Tally[] = [emptyTally()];

  /** The first minute with a turn in the sample. */
  get firstMinute(): number {
    return this.#minutes[0] ?? Infinity;
  }

  /** In time order. */
  add(minute: number, tally: Tally): void {
    const before = this.#totals.at(-1) as Tally;
    this.#minutes.push(minute);
    this.#totals.push({
      sample: before.sample + tally.sample,
      matches: before.matches + tally.matches,
      lastStartMs: Math.max(before.lastStartMs, tally.lastStartMs),
      lastActiveMs: Math.max(before.lastActiveMs, tally.lastActiveMs),
      spent: before.spent + tally.spent,
      uncounted: before.uncounted + tally.uncounted,
    });
  }

  /** The minutes from `from` to before `to`. The period ends with the last match, so a link shows only what was counted. */
  sum(from: number, to: number): Omit<Tally, 'lastStartMs'> & Period {
    const [start, end] = [this.#totalBefore(from), this.#totalBefore(to)];
    const matches = end.matches - start.matches;
    return {
      fromMs: from * MINUTE_MS,
      toMs: matches > 0 ? end.lastStartMs + 1 : to * MINUTE_MS,
      sample: end.sample - start.sample,
      matches,
      lastActiveMs: end.lastActiveMs,
      spent: end.spent - start.spent,
      uncounted: end.uncounted - start.uncounted,
    };
  }

  #totalBefore(minute: number): Tally {
    let [low, high] = [0, this.#minutes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#minutes[middle] as number) < minute) low = middle + 1;
      else high = middle;
    }
    return this.#totals[low] as Tally;
  }
}
