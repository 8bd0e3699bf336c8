// Chunks of 0.1.0 left out the start of a value that repeated instructions, or the history of the call before.
import { shareAttributes } from '../../model/history/fold-attributes.ts';
import type { Attributes } from '../../model/records.ts';
import type { BlockReader } from './blocks.ts';

/**
 * For each shortened attribute, what to put back in front of it: the text with this digest, or this many characters of
 * the last long value that the chunk had under the same key.
 */
export type Prefixes = [key: string, source: string | number][];

const LONG_CHARS = 300;

/** The result takes attributes in the order in which they were stored. */
export function prefixJoiner(reader: BlockReader): (stored: Attributes, prefixes: Prefixes) => Attributes {
  const last = new Map<string, string>();
  return (stored, prefixes) => {
    // The chunk's own object outlives this call, and must not keep a whole history.
    const attributes = { ...stored };
    for (const [key, source] of prefixes) {
      const prefix = typeof source === 'string' ? reader.text(source) : last.get(key)?.slice(0, source);
      attributes[key] = `${prefix}${attributes[key]}`;
    }
    for (const key in attributes) {
      const value = attributes[key];
      if (typeof value === 'string' && value.length >= LONG_CHARS) last.set(key, value);
    }
    return shareAttributes(attributes, reader.pool);
  };
}
