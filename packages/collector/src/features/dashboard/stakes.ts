import { byKey } from '../../model/dimensions.ts';
import { compareNames, type Measure, type Measured } from '../../store/aggregation.ts';
import type { AtStake } from './api.ts';
import { COUNTED } from './breakdowns.ts';
import { REFUSED } from './figures.ts';

const amountOf = (outcome: string) =>
  ({ of: 'stakes', take: 'amount', per: 'currency', only: { outcome: [outcome] } }) as const;

export const STAKES = {
  ...byKey(
    COUNTED.map((outcome) => `${outcome}Amounts` as const),
    (name) => amountOf(name.replace('Amounts', '')),
  ),
  valuedChecks: { of: 'stakes', take: 'count', per: 'outcome', only: { outcome: COUNTED } },
  valuedActions: { of: 'stakes', take: 'actions', per: 'outcome', only: { outcome: COUNTED } },
} as const satisfies Record<string, Measure>;

export const STAKE_CURRENCIES = {
  of: 'stakes',
  take: 'count',
  per: 'currency',
  only: { outcome: REFUSED },
} as const satisfies Measure;

export function atStakeOf(row: Partial<Measured<typeof STAKES>> = {}): AtStake {
  return byKey(COUNTED, (outcome) => ({
    checks: row.valuedChecks?.get(outcome) ?? 0,
    actions: row.valuedActions?.get(outcome) ?? 0,
    amounts: Object.fromEntries(row[`${outcome}Amounts`] ?? []),
  }));
}

/** Amounts in different currencies cannot be compared, so the currency that is used most comes first. */
export function commonestFirst(checks: Map<string, number> = new Map()): string[] {
  return [...checks].sort((a, b) => b[1] - a[1] || compareNames(a[0], b[0])).map(([currency]) => currency);
}

/** Puts the larger amount first, in the first of the currencies in which the two differ. */
export function compareAmounts(a: Record<string, number>, b: Record<string, number>, currencies: string[]): number {
  const amountIn = (amounts: typeof a, currency: string): number =>
    (Object.hasOwn(amounts, currency) && amounts[currency]) || 0;
  for (const currency of currencies) {
    const lead = amountIn(b, currency) - amountIn(a, currency);
    if (lead !== 0) return lead;
  }
  return 0;
}
