import type { BudgetUse } from '../../record/gate/budget-status.ts';
import type { Use } from './cost-meter.ts';

export const WARN_AT = 0.8;

export const ruleOf = ({ scope, name }: Use): string => `budget-${scope}-${name.replace('_', '-')}`;
export const withRemaining = (use: Use): BudgetUse => ({ ...use, remaining: Math.max(0, use.limit - use.used) });

/** A small limit such as 3 is never four fifths used, so the last unit of a count also warns. */
export function isNearlySpent({ name, used, limit }: Use): boolean {
  return used >= limit * WARN_AT || (name !== 'cost' && used > 0 && limit - used <= 1);
}

/** Whether what a call turned out to do has passed the limit. A count of calls is passed only by making one. */
export function isPassed({ name, used, limit }: Use): boolean {
  return !name.endsWith('_calls') && (name === 'cost' || name === 'tokens' ? used > limit : used >= limit);
}
