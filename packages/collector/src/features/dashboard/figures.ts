// What each figure of the dashboard means is decided here.
import { byKey } from '../../model/dimensions.ts';
import { comparedAs, type Exchange } from '../../model/session-order.ts';
import { type Measure, type Measured, TURNS } from '../../store/aggregation.ts';
import type { Dashboard, Figures, PeriodFigures } from './api.ts';

type Measures = Record<string, Measure>;
export type Conversion = Dashboard['conversion'];

export const REFUSED = ['deny', 'escalate', 'would_block'] as const;
const ESCALATED = { outcome: ['escalate'] } as const;

export const APPROVALS = { of: 'checks', take: 'count', per: 'approval', only: ESCALATED } as const satisfies Measure;

export const COSTS = {
  amounts: { of: 'calls', take: 'cost', per: 'currency' },
  // A tool with no price is free; a model with none is unknown.
  unpricedCalls: { of: 'calls', take: 'count', only: { callKind: ['model'], currency: [null] } },
} as const satisfies Measures;

export const FIGURES = {
  ...COSTS,
  estimatedCalls: { of: 'calls', take: 'count', only: { estimated: ['yes'] } },
  statuses: { of: 'turns', take: 'count', per: 'status' },
  interceptedTurns: { of: 'checks', take: 'turns', only: { outcome: ['intercepted'] } },
  outcomes: { of: 'checks', take: 'count', per: 'outcome', only: { outcome: ['allow', ...REFUSED] } },
  answers: APPROVALS,
  toolChecks: { of: 'checks', take: 'count', only: { subject: ['tool'] } },
  autonomous: { of: 'checks', take: 'count', only: { subject: ['tool'], outcome: ['allow'], approval: [null] } },
} as const satisfies Measures;

export const TIMED_FIGURES = {
  ...FIGURES,
  wait: { of: 'checks', take: { percentiles: { median: 50, p90: 90 } }, only: ESCALATED },
} as const satisfies Measures;

export const WHOLES = { ...TURNS, checks: { of: 'checks', take: 'count' } } as const satisfies Measures;
export type Wholes = Measured<typeof WHOLES>;

interface Basis extends Pick<Dashboard, 'conversion' | 'omitted'> {
  /** Under a filter on checks, what meets the other filters. */
  wholes: Wholes | undefined;
}

export function countsOf<Key extends string>(keys: readonly Key[], counts?: Map<string, number>): Record<Key, number> {
  return byKey(keys, (key) => counts?.get(key) ?? 0);
}

export const approvalsOf = (counts?: Map<string, number>): Figures['approvals'] =>
  countsOf(['approved', 'rejected', 'expired', 'unknown', 'pending'], counts);

export function costOf(amounts: Map<string, number> | undefined, exchange: Exchange | null): Figures['cost'] {
  const cost = new Map<string, number>();
  for (const [currency, amount] of amounts ?? []) {
    const { currency: into, rate } = comparedAs(currency, exchange ?? { rates: {} });
    cost.set(into, (cost.get(into) ?? 0) + amount * rate);
  }
  // Ten digits drop the noise of adding binary fractions.
  return Object.fromEntries(Array.from(cost, ([currency, amount]) => [currency, Number(amount.toPrecision(10))]));
}

/** A part in which nothing happened has no row. */
export function figuresOf(row: Partial<Measured<typeof FIGURES>>, { conversion, omitted, wholes }: Basis): Figures {
  const verdicts = countsOf(['allow', ...REFUSED], row.outcomes);
  const approvals = approvalsOf(row.answers);
  const { running, waiting, completed } = countsOf(['running', 'waiting', 'completed'], row.statuses);
  const turns = [...(row.statuses?.values() ?? [])].reduce((sum, count) => sum + count, 0);
  const intercepted = verdicts.deny + verdicts.escalate;
  const checks = intercepted + verdicts.allow + verdicts.would_block;
  const rates: Figures['rates'] = {
    interceptedChecks: { part: intercepted, whole: wholes?.checks ?? checks },
    interceptedTurns: { part: row.interceptedTurns ?? 0, whole: wholes?.turns ?? turns },
    autonomy: { part: row.autonomous ?? 0, whole: row.toolChecks ?? 0 },
    approval: { part: approvals.approved, whole: verdicts.escalate - approvals.pending - approvals.unknown },
    completion: { part: completed, whole: turns - running - waiting },
  };
  for (const key of Object.keys(rates) as (keyof typeof rates)[])
    if (omitted.includes(key)) rates[key] = { part: 0, whole: 0 };
  return {
    turns,
    checks,
    verdicts,
    approvals,
    rates,
    cost: costOf(row.amounts, conversion),
    unpricedCalls: row.unpricedCalls ?? 0,
    estimatedCalls: row.estimatedCalls ?? 0,
  };
}

export function waitOf({ wait }: Partial<Measured<typeof TIMED_FIGURES>>): PeriodFigures['waitMs'] {
  return wait ? { median: wait.median, p90: wait.p90 } : null;
}
