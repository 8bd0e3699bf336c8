import { NO_VALUE } from '@navlog/collector/dimensions';
import { type FilterKey, type FilterValues, withValue } from '../ui/turn-filter.ts';
import type { Query } from '../ui/urls.ts';

/** What one figure stands for. */
export type Conditions = Partial<Record<FilterKey, string>>;

/** What the lists of cost and time filter by. Their tools are those that were called, whichever were checked. */
export const WORKERS = { agent: 'agent', model: 'model', tool: 'calledTool' } as const;
export type Worker = keyof typeof WORKERS;

export const conditionOn = (key: FilterKey, name: string | null): Conditions => ({ [key]: name ?? NO_VALUE });

const BREADTH: Record<string, number> = { checked: 2, intercepted: 1 };

export const entriesOf = (conditions: Conditions): [FilterKey, string][] =>
  Object.entries(conditions) as [FilterKey, string][];

/** The filter of the sessions behind a figure: the page's, narrowed by the figure's own and never widened. */
export function drillFilter(page: FilterValues, figure: Conditions): Query {
  const widens = page.outcome && figure.outcome && (BREADTH[figure.outcome] ?? 0) > (BREADTH[page.outcome] ?? 0);
  const narrowed = Object.fromEntries(entriesOf(figure).map(([key, value]) => [key, withValue(page, key, value)]));
  return { ...page, ...narrowed, ...(widens && { outcome: page.outcome }) };
}
