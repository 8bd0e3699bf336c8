import { type JsonNode, JsonReader } from './json-tree.ts';
import { Splicer } from './splicer.ts';

export const MAX_VALUE_BYTES = 2 ** 20;
const NOTE_BYTES = 32;
/** Strings are not cut shorter than this, so that ids, names and roles stay whole. */
const MIN_STRING_BYTES = 200;

/** The start of a text and a note of how much follows, within `maxBytes`. No character or marker is split. */
export function cutText(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - NOTE_BYTES));
  const kept = text.slice(0, read).replace(/\[[a-z0-9_:]{0,43}$/, '');
  return `${kept}[cut: ${Buffer.byteLength(text) - Buffer.byteLength(kept)} bytes]`;
}

function collectStrings(node: JsonNode, strings: JsonNode[]): JsonNode[] {
  if (node.type === 'string') strings.push(node);
  for (const child of node.children) collectStrings(child, strings);
  return strings;
}

/** The greatest size to which the longest strings can be cut so that `excess` bytes are saved. */
function sizeCap(sizes: number[], excess: number): number {
  const longestFirst = sizes.toSorted((a, b) => b - a);
  let total = 0;
  for (const [index, size] of longestFirst.entries()) {
    total += size;
    const cap = Math.floor((total - excess) / (index + 1));
    if (cap >= (longestFirst[index + 1] ?? 0)) return cap;
  }
  return 0;
}

function cutJson(text: string, root: JsonNode): string | undefined {
  const strings = collectStrings(root, []);
  const sizes = strings.map(({ start, end }) => Buffer.byteLength(text.slice(start, end)));
  const cap = sizeCap(sizes, Buffer.byteLength(text) - MAX_VALUE_BYTES);
  if (cap < MIN_STRING_BYTES) return undefined;
  const output = new Splicer(text);
  for (const [index, { start, end, value }] of strings.entries()) {
    let size = sizes[index] ?? 0;
    if (size <= cap) continue;
    let literal = '';
    // Escaping makes a string longer by an amount that is known only afterwards.
    for (let room = Math.min(cap - 2, Buffer.byteLength(value)); size > cap; room = Math.floor((room * cap) / size)) {
      literal = JSON.stringify(cutText(value, Math.max(room, NOTE_BYTES)));
      size = Buffer.byteLength(literal);
    }
    output.replace(start, end, literal);
  }
  return output.toString();
}

export const isOversized = (text: string): boolean =>
  text.length * 3 > MAX_VALUE_BYTES && Buffer.byteLength(text) > MAX_VALUE_BYTES;

/** Fits a value into the stored limit. JSON loses the ends of its longest strings, and stays JSON, where that is enough. */
export function cutToLimit(text: string): string {
  if (!isOversized(text)) return text;
  const root = new JsonReader(text).document();
  return (root && cutJson(text, root)) ?? cutText(text, MAX_VALUE_BYTES);
}
