// A model call repeats its agent's instructions, and the whole history of the call before it. Neither is stored again.
import type { Attributes } from '../../model/records.ts';
import { type StandingText, standingLength, standingText } from './standing-text.ts';

/**
 * For each shortened attribute, what to put back in front of it: the standing text with this digest, or this many
 * characters of the last long value that the chunk had under the same key.
 */
export type Prefixes = [key: string, source: string | number][];

/** What counts as long. It is a part of the stored format. */
const MIN_CHARS = 300;
/** A longer history differs from the shorter only in how that one closes its list. */
const CLOSING_CHARS = 2;

export class PrefixSplitter {
  readonly texts = new Set<StandingText>();
  cutChars = 0;
  readonly #last = new Map<string, string>();

  split(attributes: Attributes): [Attributes, Prefixes] {
    let rest = attributes;
    const prefixes: Prefixes = [];
    for (const key in attributes) {
      const value = attributes[key];
      if (typeof value !== 'string' || value.length < MIN_CHARS) continue;
      const history = this.#last.get(key)?.slice(0, -CLOSING_CHARS);
      this.#last.set(key, value);
      const repeats = history !== undefined && value.slice(0, history.length) === history;
      const length = repeats ? history.length : standingLength(attributes, key, value);
      if (length === 0) continue;
      const text = repeats ? undefined : standingText(value.slice(0, length));
      if (text) this.texts.add(text);
      prefixes.push([key, text?.digest ?? length]);
      if (rest === attributes) rest = { ...attributes };
      rest[key] = value.slice(length);
      this.cutChars += length;
    }
    return [rest, prefixes];
  }
}

/** Takes attributes in the order in which they were split. */
export class PrefixJoiner {
  readonly #texts: ReadonlyMap<string, string>;
  readonly #last = new Map<string, string>();

  constructor(texts: ReadonlyMap<string, string>) {
    this.#texts = texts;
  }

  join(attributes: Attributes, prefixes: Prefixes): Attributes {
    for (const [key, source] of prefixes) {
      const prefix = typeof source === 'string' ? this.#texts.get(source) : this.#last.get(key)?.slice(0, source);
      attributes[key] = `${prefix}${attributes[key]}`;
    }
    for (const key in attributes) {
      const value = attributes[key];
      if (typeof value === 'string' && value.length >= MIN_CHARS) this.#last.set(key, value);
    }
    return attributes;
  }
}
