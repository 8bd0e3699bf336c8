import { signal } from '@preact/signals';
import { language } from '../i18n/language.ts';
import type { DisplayNames } from './api-types.ts';

export const displayNames = signal<DisplayNames['names']>([]);

/** What the config calls a value. Undefined where the value is its own name, and until `useDisplayNames` has loaded them. */
export function displayName(key: string, value: string): string | undefined {
  const label = key === 'calledTool' ? 'tool' : key;
  return displayNames.value.find((name) => name.label === label && name.value === value)?.[language.value];
}
