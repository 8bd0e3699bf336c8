import type { GroupRow, Measure } from '../../store/aggregation.ts';
import type { RuleRow } from './api.ts';
import { byName, REFUSALS, rankedRow } from './breakdowns.ts';
import { APPROVALS, approvalsOf } from './figures.ts';
import type { Track } from './firings.ts';
import type { Period } from './period.ts';
import { atStakeOf, compareAmounts, STAKES } from './stakes.ts';

export const RULES = {
  ...REFUSALS,
  ...STAKES,
  allow: { of: 'checks', take: 'count', only: { outcome: ['allow'] } },
  answers: APPROVALS,
} as const satisfies Record<string, Measure>;

type AnyRule = RuleRow<string | null>;

interface RuleFacts {
  counts: GroupRow<typeof RULES>[];
  tracks: Map<string | null, Track>;
  marks: { rule: string | null }[];
  period: Period;
  currencies: string[];
}

/** By what they intercepted, and then by what they would have: the money first, and then the number. */
function byWeight(a: AnyRule, b: AnyRule, currencies: string[]): number {
  return (
    compareAmounts(a.atStake.intercepted.amounts, b.atStake.intercepted.amounts, currencies) ||
    b.deny + b.escalate - (a.deny + a.escalate) ||
    compareAmounts(a.atStake.would_block.amounts, b.atStake.would_block.amounts, currencies) ||
    b.would_block - a.would_block ||
    byName(a, b)
  );
}

/** A rule that fired only in the previous period gets a row of zeros, since its silence is news. */
export function ruleRows({ counts, tracks, marks, period, currencies }: RuleFacts): AnyRule[] {
  const counted = new Map(counts.map((row) => [row.name, row]));
  const marked = Map.groupBy(marks, ({ rule }) => rule);
  return Array.from(tracks, ([name, track]) => ({
    ...rankedRow(counted.get(name) ?? {}),
    name,
    atStake: atStakeOf(counted.get(name)),
    approvals: approvalsOf(counted.get(name)?.answers),
    markedWrong: marked.get(name)?.length ?? 0,
    trend: period.slots.map((_, slot) => track.bySlot.get(slot) ?? 0),
    lastFiredAt: new Date(track.lastMs).toISOString(),
  })).sort((a, b) => byWeight(a, b, currencies));
}
