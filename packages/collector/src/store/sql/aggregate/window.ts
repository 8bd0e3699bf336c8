import type { Group, GroupCounter, Taker } from './group-counter.ts';
import type { Sums } from './sums.ts';

/** What one cell has gathered in a window's present slot, and who takes that when the slot ends. */
export interface Share {
  window: Window;
  sums: Sums;
  takers: [Taker, Group][];
}

/** Follows the slots that some groupings have in common. */
export class Window {
  readonly counters: GroupCounter[];
  slot = -1;
  readonly #slots: readonly number[];
  #filled: Share[] = [];

  constructor(slots: readonly number[], counters: GroupCounter[]) {
    this.#slots = slots;
    this.counters = counters;
  }

  get isInSlot(): boolean {
    return this.slot >= 0 && this.slot < this.#slots.length - 1;
  }

  /** When the present slot ends, or the gap before or after the slots. */
  get endMs(): number {
    return this.#slots[this.slot + 1] ?? Infinity;
  }

  add(share: Share, sums: Sums): void {
    if (share.sums.count === 0) this.#filled.push(share);
    share.sums.add(sums);
  }

  moveTo(ms: number): void {
    if (ms < this.endMs) return;
    for (const { takers, sums } of this.#filled) {
      for (const pair of takers) pair[0].counter.take(pair[1], this.slot, pair[0], sums);
      sums.clear();
    }
    this.#filled = [];
    while (ms >= this.endMs && this.slot < this.#slots.length - 1) this.slot++;
  }
}
