import {
  DIMENSIONS,
  DISPLAY_NAMED,
  type Dimension,
  type DimensionKey,
  NO_VALUE,
  unnamedOf,
} from '../../model/dimensions.ts';
import type { Language, Wording } from '../../model/wording.ts';
import type { Dashboard } from './api.ts';
import { BUILT_IN_NAMES } from './built-in-names.ts';
import type { DashboardConfig } from './config.ts';

/** A name that the config gives in one language serves for both. */
export function nameInBoth(name: string | Partial<Wording>, fallback: string): Wording {
  const { en, zh } = typeof name === 'string' ? { en: name, zh: name } : name;
  return { en: en ?? zh ?? fallback, zh: zh ?? en ?? fallback };
}

/** The config's names, and the built-in ones that it does not replace. */
export function displayNamesOf(config: DashboardConfig): Dashboard['names'] {
  const configured = DISPLAY_NAMED.flatMap((label) =>
    Object.entries(config[DIMENSIONS[label].displayNames]).map(([value, name]) => ({
      label,
      value,
      ...nameInBoth(name, value),
    })),
  );
  const builtIn = (['rule', 'category'] as const).flatMap((label) =>
    Object.entries(BUILT_IN_NAMES[label])
      .filter(([value]) => !Object.hasOwn(config[DIMENSIONS[label].displayNames], value))
      .map(([value, name]) => ({ label, value, ...name })),
  );
  return [...builtIn, ...configured];
}

/** What to call a value, or the lack of one. Undefined where the value is its own name. */
export type NameOf = (key: DimensionKey, value: string | null) => string | undefined;

export function namesIn(names: Dashboard['names'], language: Language): NameOf {
  const known = new Map(names.map((name) => [`${name.label} ${name.value}`, name[language]]));
  return (key, value) => {
    if (value === null || value === NO_VALUE) return unnamedOf(key)[language];
    const { choices = {} }: Dimension = DIMENSIONS[key];
    if (Object.hasOwn(choices, value)) return choices[value]?.[language];
    return known.get(`${key === 'calledTool' ? 'tool' : key} ${value}`);
  };
}
