import { byKey } from '../../model/dimensions.ts';
import { compareNames, type GroupRow, type Measure } from '../../store/aggregation.ts';
import type { CostRow, RankedRow } from './api.ts';
import { COSTS, type Conversion, costOf, countsOf, REFUSED } from './figures.ts';

type Named = { name: string | null };

/** Costs in different currencies cannot be compared, so each of the commonest gets its own leaders. */
const RANKED_CURRENCIES = 5;
export const COUNTED = [...REFUSED, 'intercepted'] as const;

export const REFUSALS = {
  ...byKey(COUNTED, (outcome) => ({ of: 'checks', take: 'count', only: { outcome: [outcome] } }) as const),
  sessions: { of: 'checks', take: 'sessions', per: 'outcome', only: { outcome: COUNTED } },
} as const satisfies Record<string, Measure>;

export const BY_REFUSALS = ['intercepted', 'would_block'];

export const CALLS = { ...COSTS, calls: { of: 'calls', take: 'count' } } as const satisfies Record<string, Measure>;

export const byName = (a: Named, b: Named): number => compareNames(a.name, b.name);

export function rankedRow({ name = null, ...row }: Partial<GroupRow<typeof REFUSALS>>): RankedRow {
  return { name, ...byKey(REFUSED, (outcome) => row[outcome] ?? 0), sessions: countsOf(COUNTED, row.sessions) };
}

export function costRows(groups: GroupRow<typeof CALLS>[], conversion: Conversion, limit: number): CostRow[] {
  const rows = groups
    .map(({ name, calls, amounts, unpricedCalls }) => ({
      name,
      calls,
      cost: costOf(amounts, conversion),
      unpricedCalls,
    }))
    .sort(byName);
  const leaders = (size: (row: CostRow) => number): CostRow[] =>
    rows
      .filter((row) => size(row) > 0)
      .sort((a, b) => size(b) - size(a))
      .slice(0, limit);
  const totals = new Map<string, number>();
  for (const [currency, amount] of rows.flatMap(({ cost }) => Object.entries(cost)))
    totals.set(currency, (totals.get(currency) ?? 0) + amount);
  const currencies = [...totals].sort((a, b) => b[1] - a[1]).slice(0, RANKED_CURRENCIES);
  const priced = currencies.flatMap(([currency]) => leaders(({ cost }) => cost[currency] ?? 0));
  return [...new Set(priced.concat(leaders(({ unpricedCalls }) => unpricedCalls)))];
}
