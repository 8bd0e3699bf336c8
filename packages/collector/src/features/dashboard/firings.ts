import type { TurnFilter } from '../../model/filter.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import { type Answers, groups, TURNS } from '../../store/aggregation.ts';
import { REFUSED } from './figures.ts';
import { boundsOf, type Period, slotOf } from './period.ts';

/** The turns in which something happened. */
export interface Track {
  turns: number;
  lastMs: number;
  /** By the slots of `slotOf`. */
  bySlot: Map<number, number>;
}

/** When each rule fired, which is any verdict but an allow. */
export interface Firings {
  all: Track;
  intercepted: Track;
  rules: Map<string | null, Track>;
}

type Row = { name: string | null; slot: number; turns: number; lastMs?: number };

/** The bounds of the period's slots, after those of plain hours or days that reach back over the previous one. */
export function boundsOfBoth(period: Period): number[] {
  const earlier = Array.from(
    { length: -slotOf(period, period.previous.fromMs) },
    (_, back) => period.fromMs - (back + 1) * INTERVAL_MS[period.interval],
  );
  return [...earlier.reverse(), ...boundsOf(period)];
}

const fired = (outcome: readonly string[]) =>
  ({
    turns: { of: 'checks', take: 'turns', only: { outcome } },
    lastMs: { of: 'checks', take: 'lastStartMs', only: { outcome } },
  }) as const;

export const askForRuleTurns = (filter: TurnFilter, slots: number[]) =>
  groups(fired(REFUSED), { where: [filter], slots, by: 'rule' });

export function askForFirings(filter: TurnFilter, slots: number[]) {
  return {
    anyTurns: groups(TURNS, { where: [filter], slots }),
    interceptedTurns: groups({ turns: fired(['intercepted']).turns }, { where: [filter], slots }),
    ruleTurns: askForRuleTurns(filter, slots),
  };
}

function trackOf(rows: Row[], period: Period): Track {
  const firstSlot = slotOf(period, period.previous.fromMs);
  return {
    turns: rows.reduce((sum, { turns }) => sum + turns, 0),
    lastMs: rows.reduce((last, { lastMs = 0 }) => Math.max(last, lastMs), 0),
    bySlot: new Map(rows.map(({ slot, turns }) => [firstSlot + slot, turns])),
  };
}

export function tracksOf(rows: Row[], period: Period): Firings['rules'] {
  return new Map(
    Array.from(
      Map.groupBy(rows, ({ name }) => name),
      ([rule, own]) => [rule, trackOf(own, period)],
    ),
  );
}

/** From `fromMs` on, which is the start of the period or of the one before. */
export function firingsOf(answers: Answers<ReturnType<typeof askForFirings>>, period: Period, fromMs: number): Firings {
  const skipped = slotOf(period, fromMs) - slotOf(period, period.previous.fromMs);
  const kept = (rows: Row[]): Row[] => rows.filter(({ slot }) => slot >= skipped);
  return {
    all: trackOf(kept(answers.anyTurns), period),
    intercepted: trackOf(kept(answers.interceptedTurns), period),
    rules: tracksOf(kept(answers.ruleTurns), period),
  };
}
