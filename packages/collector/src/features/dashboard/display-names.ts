import { DIMENSIONS, DISPLAY_NAMED } from '../../model/dimensions.ts';
import type { Dashboard } from './api.ts';
import type { DashboardConfig } from './config.ts';

/** A name given in one language serves for both. */
export function displayNamesOf(config: DashboardConfig): Dashboard['names'] {
  return DISPLAY_NAMED.flatMap((label) =>
    Object.entries(config[DIMENSIONS[label].displayNames]).map(([value, name]) => {
      const { en, zh } = typeof name === 'string' ? { en: name, zh: name } : name;
      return { label, value, en: en ?? zh ?? value, zh: zh ?? en ?? value };
    }),
  );
}
