import type { Attributes } from '../../model/records.ts';
import type { Cost } from '../../model/step.ts';

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const NO_FIELDS: Fields = Object.freeze({});

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

/** A name or an id. Empty text counts as absent. */
export function label(value: unknown): string | null {
  if (typeof value === 'string') return value === '' ? null : value;
  return typeof value === 'number' ? String(value) : null;
}

export function firstLabel(attributes: Attributes, keys: readonly string[]): string | null {
  for (const key of keys) {
    const value = attributes[key];
    const found = value === undefined ? null : label(value);
    if (found !== null) return found;
  }
  return null;
}

/** Producers write booleans as text too, and Python capitalises them. */
export function flag(value: unknown): boolean | null {
  if (typeof value === 'boolean') return value;
  const word = typeof value === 'string' ? value.toLowerCase() : '';
  return word === 'true' ? true : word === 'false' ? false : null;
}

/** A number from zero up to `max`, or text that spells one. Anything else is unknown. */
export function quantity(value: unknown, max: number): number | null {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number <= max ? number : null;
}

export function oneOf<Word extends string>(words: readonly Word[], value: unknown): Word | null {
  if (typeof value !== 'string') return null;
  const wanted = value.trim().toLowerCase();
  return words.find((word) => word === wanted) ?? null;
}

const MAX_COST = 1e12;

export function reportedCost(amount: unknown, currency?: unknown): Cost | null {
  const known = quantity(amount, MAX_COST);
  if (known === null) return null;
  return { amount: known, currency: label(currency)?.trim().toUpperCase() || 'USD', source: 'reported' };
}

/** A name or an id that is too plain to hold anything that was said. */
export const word = (text: unknown): string | null =>
  typeof text === 'string' && /^[\w.:/-]{1,100}$/.test(text) ? text : null;
