import type { Host } from '../../host/host.ts';
import { byKey, DIMENSIONS, DISPLAY_NAMED } from '../../model/dimensions.ts';
import { READERS } from '../../model/field-values.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { storedTag } from '../../pipeline/redact/stored-filter.ts';
import { type AggregateOptions, groups, type Measure } from '../../store/aggregation.ts';
import type { Dashboard } from './api.ts';
import { BUILT_IN_NAMES } from './built-in-names.ts';
import type { WithDashboard } from './config.ts';
import { displayNamesOf } from './display-names.ts';

/** What to count in order to find every value of a dimension. */
export function holdersOf(key: keyof typeof READERS): Measure['of'][] {
  const { check, call } = READERS[key];
  return check || call ? [...(check ? ['checks' as const] : []), ...(call ? ['calls' as const] : [])] : ['turns'];
}

const isBuiltIn = ({ label, value }: Dashboard['names'][number]): boolean =>
  (label === 'rule' || label === 'category') && Object.hasOwn(BUILT_IN_NAMES[label], value);

/** The config names every team's agents, tools and rules, so a limited caller gets those that their turns of a period have. */
export async function shownNames(
  { config, redactor, traces, reach }: Pick<Host<WithDashboard>, 'config' | 'redactor' | 'traces' | 'reach'>,
  period: () => TurnFilter | Promise<TurnFilter>,
  options?: AggregateOptions,
): Promise<Dashboard['names']> {
  const names = displayNamesOf(config.dashboard).map((name) =>
    DIMENSIONS[name.label].repeats ? { ...name, value: storedTag(name.value, redactor) } : name,
  );
  if (!reach || names.every(isBuiltIn)) return names;
  const labels = DISPLAY_NAMED.filter((label) => names.some((name) => name.label === label && !isBuiltIn(name)));
  const asked = byKey(labels, (label) => {
    const only = { [label]: names.flatMap((name) => (name.label === label ? name.value : [])) };
    return groups(byKey(holdersOf(label), (of) => ({ of, take: 'count' as const, only, per: label })));
  });
  const found = await traces.aggregate(await period(), asked, options);
  return names.filter(
    (name) => isBuiltIn(name) || holdersOf(name.label).some((of) => found[name.label][0]?.[of].has(name.value)),
  );
}
