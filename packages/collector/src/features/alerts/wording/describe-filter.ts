import { DIMENSION_KEYS, DIMENSIONS, type Dimension, type DimensionKey } from '../../../model/dimensions.ts';
import type { Language } from '../../../model/wording.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { displayNamesOf } from '../../dashboard/display-names.ts';
import { PHRASES } from './phrases.ts';

/** A part such as `Rule: Large refund` for each value, under its display name where the dashboard has one. */
export function describeFilter(
  values: Partial<Record<DimensionKey, string | string[] | null>>,
  config: DashboardConfig,
  language: Language,
): string[] {
  const names = displayNamesOf(config);
  return DIMENSION_KEYS.flatMap((key) => {
    const { name, choices = {} }: Dimension = DIMENSIONS[key];
    return [values[key] || []].flat().map((value) => {
      const shown = Object.hasOwn(choices, value)
        ? choices[value]
        : names.find((it) => it.label === key && it.value === value);
      return PHRASES[language].labelled(name[language], shown?.[language] ?? value);
    });
  });
}
