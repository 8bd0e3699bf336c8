import { isCollection, isMap, isNode, isScalar, isSeq, type Pair, parseDocument, stringify } from 'yaml';

/** A text after an edit, and where the new part stands. */
export interface Edited {
  source: string;
  start: number;
  end: number;
}

type Data = Record<string, unknown>;

const parse = (source: string) => parseDocument(source, { merge: true });
const isJson = (source: string): boolean => /^\s*\{\s*"/.test(source);
const columnOf = (source: string, at: number): string => ' '.repeat(at - source.lastIndexOf('\n', at - 1) - 1);
const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;

/** A value over as few lines as it takes, with no line break inside a text. */
export const yamlOf = (value: unknown): string =>
  stringify(value, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, defaultStringType: 'PLAIN' }).trimEnd();

const indented = (value: unknown, indent: string): string => yamlOf(value).replaceAll('\n', `\n${indent}`);

function inBrackets(value: unknown, source: string): string {
  if (isJson(source) || typeof value !== 'object' || value === null) return JSON.stringify(value);
  return stringify(value, { lineWidth: 0, collectionStyle: 'flow', doubleQuotedAsJSON: true }).trimEnd();
}

const withoutBrackets = (value: unknown, source: string): string => inBrackets(value, source).slice(1, -1).trim();

/** What a text says. Undefined where it is no YAML map. */
export function dataOf(source: string): Data | undefined {
  try {
    const document = parse(source);
    const data: unknown = document.errors.length > 0 ? undefined : (document.toJS() ?? {});
    return typeof data === 'object' && !Array.isArray(data) ? (data as Data) : undefined;
  } catch {
    return undefined;
  }
}

/** Keys are respelt by the policy's reader, though the names of tools are not. */
export const keyIn = (data: object, key: string): string =>
  Object.hasOwn(data, key) ? key : (Object.keys(data).find((written) => written.toLowerCase() === key) ?? key);

function pairIn(map: unknown, key: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key) : undefined;
}

function splice(source: string, start: number, text: string, end = start): Edited {
  const written = source.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  return { source: source.slice(0, start) + written + source.slice(end), start, end: start + written.length };
}

/** Adds an entry to a map or an item to a list: first in a list, and last in a map. `part` holds it alone. */
function addTo(source: string, node: unknown, part: object): Edited | undefined {
  if (!isCollection(node) || !node.range) return undefined;
  const [start, end] = node.range;
  if (node.flow) {
    const text = withoutBrackets(part, source);
    if (isSeq(node) || node.items.length === 0)
      return splice(source, start + 1, node.items.length > 0 ? `${text}, ` : text);
    const before = source.slice(0, end - 1).trimEnd();
    return splice(source, before.length, `${before.endsWith(',') ? '' : ','} ${text}`);
  }
  const indent = columnOf(source, start);
  const lines = `${indent}${indented(part, indent)}\n`;
  if (isSeq(node)) {
    // A comment over the first item stays with it.
    const comments = /(?<=\n)(?:[ \t]*#.*\r?\n)*$/.exec(source.slice(0, start - indent.length))?.[0] ?? '';
    return splice(source, start - indent.length - comments.length, lines);
  }
  const lineEnd = source.indexOf('\n', end - 1);
  return lineEnd < 0 ? splice(source, source.length, `\n${lines}`) : splice(source, lineEnd + 1, lines);
}

/** Gives a key, which is absent or has no value or an alias, the value that it is to have. */
function fill(source: string, map: unknown, key: string, value: unknown): Edited | undefined {
  const pair = pairIn(map, key);
  if (!pair) {
    if (isMap(map)) return addTo(source, map, { [key]: value });
    return splice(source, source.length, `${/^$|\n$/.test(source) ? '' : '\n'}${yamlOf({ [key]: value })}\n`);
  }
  const [start = 0, end = 0] = (isNode(pair.value) && pair.value.range) || [];
  if (end > start || (isMap(map) && map.flow)) return splice(source, start, inBrackets(value, source), end);
  const indent = `${columnOf(source, startOf(pair.key))}  `;
  const lineEnd = source.slice(startOf(pair.key)).search(/\r?\n|$/) + startOf(pair.key);
  return splice(source, lineEnd, `\n${indent}${indented(value, indent)}`);
}

const sorted = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value) ? Object.entries(value).sort() : value;

function withValue(data: unknown, [key, ...rest]: string[], change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(data);
  const old = (data ?? {}) as Data;
  return { ...old, [key]: withValue(Object.hasOwn(old, key) ? old[key] : undefined, rest, change) };
}

/** Undefined unless the text then says what was meant and nothing else, which an anchor, say, may prevent. */
function edit(
  source: string,
  path: string[],
  change: (old: unknown) => unknown,
  inPlace: (node: unknown) => Edited | undefined,
): Edited | undefined {
  const data = dataOf(source);
  if (!data) return undefined;
  const meant = withValue(data, path, change);
  let [node, value]: unknown[] = [parse(source).contents, meant];
  let edited: Edited | undefined;
  for (const [depth, key] of path.entries()) {
    const below = pairIn(node, key)?.value;
    value = (value as Data)[key];
    edited = depth === path.length - 1 ? inPlace(below) : undefined;
    if (!edited && !isCollection(below)) edited = fill(source, node, key, value);
    if (edited) break;
    node = below;
  }
  return edited && JSON.stringify(dataOf(edited.source), sorted) === JSON.stringify(meant, sorted) ? edited : undefined;
}

/** Puts an item at the top of a list, leaving all else as it was written. */
export function addItem(source: string, key: string, item: object): Edited | undefined {
  const prepend = (old: unknown): unknown[] => [item, ...(Array.isArray(old) ? old : [])];
  const data = dataOf(source) ?? {};
  const written = keyIn(data, key);
  if (!Array.isArray(data[written] ?? [])) return undefined;
  return edit(source, [written], prepend, (list) => addTo(source, list, [item]));
}

/** Sets one value, leaving all else as it was written. */
export const setValue = (source: string, path: string[], value: unknown): Edited | undefined =>
  edit(
    source,
    path,
    () => value,
    () => undefined,
  );
