import { parseExactJson, stringifyExactJson } from '../support/exact-json.ts';

/** Undefined for text that is no JSON. A whole number that a double would round is read as a bigint. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // Looking through the value is several times faster than looking through the text.
    return holdsRoundedNumber(value) ? parseExactJson(text) : value;
  } catch {
    return undefined;
  }
}

export function writeJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // It holds a bigint.
    return stringifyExactJson(value) ?? '';
  }
}

function holdsRoundedNumber(value: unknown): boolean {
  const due = [value];
  while (due.length > 0) {
    const item = due.pop();
    if (typeof item === 'number' && Math.abs(item) > Number.MAX_SAFE_INTEGER) return true;
    if (typeof item !== 'object' || item === null) continue;
    if (Array.isArray(item)) for (const each of item) due.push(each);
    else for (const key in item) due.push(item[key as keyof object]);
  }
  return false;
}
