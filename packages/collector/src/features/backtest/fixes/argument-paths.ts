import { MARKER_PATTERN } from '../../../model/marker.ts';

/** Keys of maps, and places in lists. */
export type Route = (string | number)[];

export interface Argument {
  /** As findings and origins write it, which two routes may share. */
  path: string;
  route: Route;
  value: unknown;
}

const NAME = /^[A-Za-z_]\w*$/;
const RESERVED = new Set(
  'as break const continue else false for function if import in let loop namespace null package return true var void while'.split(
    ' ',
  ),
);

/** The single values of a call's arguments that a condition can name. */
export function* argumentsOf(value: unknown, route: Route = [], path = ''): Generator<Argument> {
  if (typeof value !== 'object' || value === null) yield { path, route, value };
  else if (Array.isArray(value))
    for (const [index, item] of value.entries()) yield* argumentsOf(item, [...route, index], `${path}[${index}]`);
  else
    for (const [key, item] of Object.entries(value)) {
      // The guard sees the key itself, of which the record has only a marker.
      if (key.search(MARKER_PATTERN) < 0 && key.isWellFormed())
        yield* argumentsOf(item, [...route, key], path ? `${path}.${key}` : key);
    }
}

/** A CEL string in which every character can be seen. */
export const celText = (text: string): string =>
  JSON.stringify(text).replace(/(?! )[\p{C}\p{Z}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code > 0xffff ? `\\U${code.toString(16).padStart(8, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
  });

const isName = (key: string): boolean => NAME.test(key) && !RESERVED.has(key);
const fieldOf = (of: string, key: string): string => (isName(key) ? `${of}.${key}` : `${of}[${celText(key)}]`);

/** The expression for a value that is in no list. */
export const expressionAt = (keys: string[]): string => keys.reduce(fieldOf, 'args');

/** A condition that holds if `test` does for a value on this route, at any place in its lists. An absent one fails it. */
export function conditionAt(route: Route, test: (value: string) => string, of = 'args', depth = 1): string {
  const [step, ...rest] = route;
  if (step === undefined) return test(of);
  const guard = of === 'args' ? '' : `${of} != null && `;
  if (typeof step === 'number') {
    const item = depth > 1 ? `item${depth}` : 'item';
    return `${guard}${of}.exists(${item}, ${conditionAt(rest, test, item, depth + 1)})`;
  }
  const field = fieldOf(of, step);
  const isThere = isName(step) ? `has(${field})` : `${celText(step)} in ${of}`;
  return `${guard}${isThere} && ${conditionAt(rest, test, field, depth)}`;
}
