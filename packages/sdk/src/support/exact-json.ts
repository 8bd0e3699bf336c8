const MAY_HOLD_LONG_INTEGER = /\d{16}/;
const INTEGER = /^-?\d+$/;

// Node 22 has both of these, and TypeScript's library does not describe them yet.
const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
type Reviver = (key: string, value: unknown, context?: { source?: string }) => unknown;

/** Reads JSON, with a bigint for each whole number that a double would round. */
export function parseExactJson(text: string): unknown {
  const revive: Reviver = (_, value, context) =>
    isUnsafeInteger(value) && INTEGER.test(context?.source ?? '') ? BigInt(context?.source ?? '') : value;
  return MAY_HOLD_LONG_INTEGER.test(text) ? JSON.parse(text, revive) : JSON.parse(text);
}

/**
 * Writes JSON that `parseExactJson` reads back as it was: a bigint in full, and a double that may already have been
 * rounded with an exponent, so that it never passes for an exact id.
 */
export function stringifyExactJson(value: unknown): string | undefined {
  return JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === 'bigint') return rawJSON(String(item));
    if (item instanceof Map) return Object.fromEntries(item);
    if (item instanceof Set) return [...item];
    return isUnsafeInteger(item) ? rawJSON(item.toExponential()) : item;
  });
}

function isUnsafeInteger(value: unknown): value is number {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}
