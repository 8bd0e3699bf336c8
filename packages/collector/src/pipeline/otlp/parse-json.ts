import { isObject } from './json-fields.ts';

/** A 64-bit integer as a bare number, or a key as the .proto files spell it. Quotes inside a string are escaped, so no text matches. */
const NEEDS_REVIVER = /(?:[Vv]alue|Nano)"\s*:\s*-?\d{16}|_(?:spans|logs|metrics|records|points|id|nano|value)"\s*:/;

const camelCase = (key: string): string =>
  key.replace(/(?<=[a-z])_([a-z])/g, (_, first: string) => first.toUpperCase());

/** An attribute's name is a value in OTLP/JSON, so every key is a field. */
function revive(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value === 'number') return /^-?\d{16,}$/.test(context?.source ?? '') ? context?.source : value;
  if (!isObject(value) || !Object.keys(value).some((key) => key.includes('_'))) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [camelCase(key), member]));
}

/** Gives long integers as their digits, and keys in camel case. A reviver is too slow to use always. */
export function parseJson(body: Buffer): unknown {
  const json = new TextDecoder().decode(body);
  return NEEDS_REVIVER.test(json) ? JSON.parse(json, revive) : JSON.parse(json);
}
