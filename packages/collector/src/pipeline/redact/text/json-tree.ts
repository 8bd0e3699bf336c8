import { matchAt } from '../detect/finding.ts';

/** A JSON value and where it stands in its text. Unlike `JSON.parse`, this keeps digits, spacing and repeated keys. */
export interface JsonNode {
  type: 'object' | 'array' | 'string' | 'number' | 'literal';
  start: number;
  end: number;
  /** A string's decoded text, or a number's or literal's spelling. */
  value: string;
  /** The name under which an object holds this value. */
  key: JsonNode | undefined;
  children: JsonNode[];
}

const MAX_DEPTH = 500;
const NO_CHILDREN: JsonNode[] = [];
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
// Python writes the last three, and what it writes should still be read by its keys.
const LITERAL = /true|false|null|NaN|-?Infinity/y;
const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];

/** Reads JSON values out of a text. After a failure `position` is where it stopped, so a caller never reads a stretch twice. */
export class JsonReader {
  position = 0;
  readonly #text: string;
  #nextBackslash = -1;

  constructor(text: string) {
    this.#text = text;
  }

  /** The whole text as one value. */
  document(): JsonNode | undefined {
    const node = this.valueAt(this.#text[0] === '\ufeff' ? 1 : 0);
    return node && Number.isNaN(this.#peek()) ? node : undefined;
  }

  valueAt(index: number): JsonNode | undefined {
    this.position = index;
    return this.#value(0);
  }

  #peek(): number {
    for (; this.position < this.#text.length; this.position++) {
      const code = this.#text.charCodeAt(this.position);
      if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09) return code;
    }
    return Number.NaN;
  }

  #take(code: number): boolean {
    if (this.#peek() !== code) return false;
    this.position++;
    return true;
  }

  #node(type: JsonNode['type'], start: number, value: string, children = NO_CHILDREN): JsonNode {
    return { type, start, end: this.position, value, key: undefined, children };
  }

  #value(depth: number): JsonNode | undefined {
    const code = this.#peek();
    if (code === QUOTE) return this.#string();
    if (code === 0x7b) return this.#container('object', 0x7d, depth);
    if (code === 0x5b) return this.#container('array', 0x5d, depth);
    const start = this.position;
    const number = matchAt(NUMBER, this.#text, start);
    const spelling = number || matchAt(LITERAL, this.#text, start);
    this.position += spelling.length;
    return spelling ? this.#node(number ? 'number' : 'literal', start, spelling) : undefined;
  }

  #container(type: 'object' | 'array', closer: number, depth: number): JsonNode | undefined {
    if (depth >= MAX_DEPTH) return undefined;
    const start = this.position++;
    const children: JsonNode[] = [];
    if (this.#take(closer)) return this.#node(type, start, '');
    do {
      const key = type === 'object' && this.#peek() === QUOTE ? this.#string() : undefined;
      if (type === 'object' && !(key && this.#take(COLON))) return undefined;
      const child = this.#value(depth + 1);
      if (!child) return undefined;
      child.key = key;
      children.push(child);
    } while (this.#take(COMMA));
    return this.#take(closer) ? this.#node(type, start, '', children) : undefined;
  }

  #string(): JsonNode | undefined {
    const text = this.#text;
    const start = this.position;
    let close = text.indexOf('"', start + 1);
    if (this.#nextBackslash < start) this.#nextBackslash = text.indexOf('\\', start) >>> 0;
    const hasEscapes = this.#nextBackslash < close;
    while (hasEscapes && close >= 0 && this.#isEscaped(close)) close = text.indexOf('"', close + 1);
    this.position = close < 0 ? text.length : close + 1;
    if (close < 0) return undefined;
    if (!hasEscapes) return this.#node('string', start, text.slice(start + 1, close));
    try {
      return this.#node('string', start, JSON.parse(text.slice(start, close + 1)));
    } catch {
      return undefined;
    }
  }

  #isEscaped(index: number): boolean {
    let first = index;
    while (this.#text.charCodeAt(first - 1) === BACKSLASH) first--;
    return (index - first) % 2 === 1;
  }
}

/** The value that an object holds under the first key that matches. */
export const member = (object: JsonNode, key: RegExp): JsonNode | undefined =>
  object.children.find((child) => child.key && key.test(child.key.value));
