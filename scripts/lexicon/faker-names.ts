import type { LocaleDefinition } from '@faker-js/faker';

/** A locale's given names or surnames, of every sex. */
export const namesOf = (locale: LocaleDefinition, part: 'first_name' | 'last_name'): string[] =>
  Object.values(locale.person?.[part] ?? {}).flat();
