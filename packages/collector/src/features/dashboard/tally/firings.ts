import type { TurnCursor } from '../../../store/sql/aggregate/packed-turns.ts';
import { PerShape } from '../../../store/sql/aggregate/per-shape.ts';
import type { ScanFilter } from '../../../store/sql/aggregate/scan-filter.ts';
import type { CheckShape } from '../../../store/sql/aggregate/shapes.ts';

/** The turns in which something happened. */
export class Track {
  turns = 0;
  lastMs = 0;
  /** How many turns there had been, of any kind, when it last happened. */
  lastOrdinal = 0;
  readonly #bySlot = new Map<number, { turns: number }>();
  #latest = { slot: Number.NaN, turns: 0 };

  turnsIn(slot: number): number {
    return this.#bySlot.get(slot)?.turns ?? 0;
  }

  note(ordinal: number, startedMs: number, slot: number): void {
    if (ordinal === this.lastOrdinal) return;
    this.turns++;
    this.lastMs = startedMs;
    this.lastOrdinal = ordinal;
    if (slot !== this.#latest.slot) {
      this.#latest = { slot, turns: 0 };
      this.#bySlot.set(slot, this.#latest);
    }
    this.#latest.turns++;
  }
}

/**
 * When each rule fired, which is any verdict but an allow, over the period and the one before. Turns count here
 * whether or not they have a check that meets the filter, so a rule's rate is the same when the page shows only that rule.
 */
export class Firings {
  readonly all = new Track();
  readonly intercepted = new Track();
  readonly rules = new Map<string, Track>();
  readonly #filter: ScanFilter;
  readonly #tracks = new PerShape(({ rule }: CheckShape) => {
    const track = (rule !== null && this.rules.get(rule)) || new Track();
    if (rule !== null) this.rules.set(rule, track);
    return track;
  });

  constructor(filter: ScanFilter) {
    this.#filter = filter;
  }

  add(turn: TurnCursor, slot: number): void {
    const ordinal = this.all.turns + 1;
    this.all.note(ordinal, turn.startedMs, slot);
    for (let index = 0; index < turn.refusalCount; index++) {
      const check = turn.check(index);
      if (!this.#filter.keepsCheck(check)) continue;
      this.#tracks.of(check).note(ordinal, turn.startedMs, slot);
      if (check.enforced) this.intercepted.note(ordinal, turn.startedMs, slot);
    }
  }
}
