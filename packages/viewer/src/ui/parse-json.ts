/** A number as it was written, so that a 19-digit id keeps every digit. */
export class JsonNumber {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type JsonBranch = Json[] | { [key: string]: Json };
export type Json = string | boolean | null | JsonNumber | JsonBranch;

export function isBranch(value: Json): value is JsonBranch {
  return typeof value === 'object' && value !== null && !(value instanceof JsonNumber);
}

function keepDigits(_key: string, value: unknown, context?: { source: string }): unknown {
  if (typeof value !== 'number') return value;
  if (!context) throw new Error('This browser would round long numbers');
  return new JsonNumber(context.source);
}

function countKeys(tree: JsonBranch): number {
  let count = 0;
  const branches = [tree];
  for (const branch of branches) {
    const members = Object.values(branch);
    if (!Array.isArray(branch)) count += members.length;
    for (const member of members) if (isBranch(member)) branches.push(member);
  }
  return count;
}

/** Whether the tree of a text lost a value, because an object gave its key twice. Each key has the one colon outside a string. */
export const repeatsKey = (text: string, tree: JsonBranch): boolean =>
  text.replace(/\\./g, '').replace(/"[^"]*"|[^":]+/g, '').length > countKeys(tree);

/** The object or array that `text` spells. Undefined for anything else, which is best shown as it stands. */
export function parseJson(text: string): JsonBranch | undefined {
  try {
    const value: Json = JSON.parse(text, keepDigits);
    return isBranch(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
