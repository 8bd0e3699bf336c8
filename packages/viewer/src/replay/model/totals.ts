import type { Step, Turn } from '../../ui/api-types.ts';

export interface Totals {
  inputTokens: number;
  outputTokens: number;
  /** By currency. */
  cost: Record<string, number>;
  unpricedCalls: number;
  /** Whether estimates are among the tokens, and among the costs. */
  tokensEstimated?: boolean;
  costEstimated?: boolean;
}

export const NO_TOTALS: Totals = { inputTokens: 0, outputTokens: 0, cost: {}, unpricedCalls: 0 };

function add(a: Totals, b: Totals): Totals {
  const cost = new Map(Object.entries(a.cost));
  for (const [currency, amount] of Object.entries(b.cost)) cost.set(currency, (cost.get(currency) ?? 0) + amount);
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cost: Object.fromEntries(cost),
    unpricedCalls: a.unpricedCalls + b.unpricedCalls,
    tokensEstimated: a.tokensEstimated || b.tokensEstimated,
    costEstimated: a.costEstimated || b.costEstimated,
  };
}

export function addStep(totals: Totals, step: Step): Totals {
  if (step.kind !== 'model' && !(step.kind === 'tool' && step.cost)) return totals;
  if (step.countedElsewhere) return totals;
  const usage = step.kind === 'model' ? step.usage : null;
  return add(totals, {
    inputTokens: usage?.inputTokens ?? 0,
    outputTokens: usage?.outputTokens ?? 0,
    cost: step.cost ? { [step.cost.currency]: step.cost.amount } : {},
    unpricedCalls: step.cost || step.running || step.error ? 0 : 1,
    tokensEstimated: usage?.estimated,
    costEstimated: step.cost?.estimated,
  });
}

export function addTurn(totals: Totals, { usage, cost, unpricedCalls, estimatedCalls }: Turn): Totals {
  return add(totals, {
    ...usage,
    cost,
    unpricedCalls,
    tokensEstimated: usage.estimated,
    costEstimated: estimatedCalls > 0 || undefined,
  });
}
