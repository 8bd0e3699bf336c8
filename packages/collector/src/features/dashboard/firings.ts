import { DIMENSION_KEYS, DIMENSIONS } from '../../model/dimensions.ts';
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

/** When each rule fired, which is any verdict but an allow, over the period and the one before. */
export interface Firings {
  all: Track;
  intercepted: Track;
  rules: Map<string, Track>;
}

/**
 * Turns count here whether or not they have a check that meets the filter, so a rule's rate is the same when the page
 * shows only that rule.
 */
export function withoutChecks(filter: TurnFilter): TurnFilter {
  const onChecks: string[] = DIMENSION_KEYS.filter((key) => DIMENSIONS[key].of === 'check');
  return Object.fromEntries(Object.entries(filter).filter(([key]) => !onChecks.includes(key)));
}

export function askForFirings(filter: TurnFilter, period: Period) {
  const earlier = Array.from(
    { length: -slotOf(period, period.previous.fromMs) },
    (_, back) => period.fromMs - (back + 1) * INTERVAL_MS[period.interval],
  );
  const slots = [...earlier.reverse(), ...boundsOf(period)];
  const fired = (outcome: readonly string[]) =>
    ({
      turns: { of: 'checks', take: 'turns', only: { outcome } },
      lastMs: { of: 'checks', take: 'lastStartMs', only: { outcome } },
    }) as const;
  return {
    anyTurns: groups(TURNS, { where: [withoutChecks(filter)], slots }),
    interceptedTurns: groups({ turns: fired(['intercepted']).turns }, { where: [filter], slots }),
    ruleTurns: groups(fired(REFUSED), { where: [filter], slots, by: 'rule' }),
  };
}

export function firingsOf(answers: Answers<ReturnType<typeof askForFirings>>, period: Period): Firings {
  const firstSlot = slotOf(period, period.previous.fromMs);
  const trackOf = (rows: { slot: number; turns: number; lastMs?: number }[]): Track => ({
    turns: rows.reduce((sum, { turns }) => sum + turns, 0),
    lastMs: rows.reduce((last, { lastMs = 0 }) => Math.max(last, lastMs), 0),
    bySlot: new Map(rows.map(({ slot, turns }) => [firstSlot + slot, turns])),
  });
  const byRule = [...Map.groupBy(answers.ruleTurns, ({ name }) => name)];
  return {
    all: trackOf(answers.anyTurns),
    intercepted: trackOf(answers.interceptedTurns),
    rules: new Map(byRule.flatMap(([rule, rows]) => (rule === null ? [] : [[rule, trackOf(rows)]]))),
  };
}
