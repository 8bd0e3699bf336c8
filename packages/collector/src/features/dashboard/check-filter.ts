import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey } from '../../model/dimensions.ts';
import type { TurnFilter } from '../../model/filter.ts';
import type { Dashboard } from './api.ts';

const ON_CHECKS = DIMENSION_KEYS.filter((key) => DIMENSIONS[key].of === 'check');

export const filtersChecks = (filter: TurnFilter): boolean => ON_CHECKS.some((key) => filter[key] !== undefined);

/** The other filters. A rate is a share of what meets these, so a rule's is the same when the page shows only that rule. */
export function withoutChecks(filter: TurnFilter): TurnFilter {
  return Object.fromEntries(Object.entries(filter).filter(([key]) => !ON_CHECKS.includes(key as DimensionKey)));
}

/** The figures that would tell of the filter, and not of the agents: under `outcome=allow`, nothing is ever blocked. */
export function omittedBy({ outcome = 'checked', rule, category, approval, status }: TurnFilter): Dashboard['omitted'] {
  const hides = (...shownBy: string[]): boolean => outcome !== 'checked' && !shownBy.includes(outcome);
  const escalate = hides('escalate', 'intercepted');
  const intercepted = hides('deny', 'escalate', 'intercepted');
  const isOmitted: Record<Dashboard['omitted'][number], boolean> = {
    allow: hides('allow'),
    deny: hides('deny', 'intercepted'),
    escalate,
    would_block: hides('would_block'),
    wait: escalate,
    interceptedChecks: intercepted,
    interceptedTurns: intercepted,
    // A rule or a category is part of the verdict, whereas a tool or a risk is what was judged.
    autonomy: hides() || (rule ?? category ?? approval) !== undefined,
    approval: escalate || approval !== undefined,
    completion: status !== undefined,
  };
  return (Object.keys(isOmitted) as Dashboard['omitted']).filter((key) => isOmitted[key]);
}
