import type { DecodedText } from '../detect/decoded-text.ts';
import { before } from '../detect/finding.ts';

const NEAR_CHARS = 200;

/** Keeps JSON whole, however deeply it lies in strings, when a marker takes the place of a number. Ask from left to right. */
export class JsonNumbers {
  readonly #decoded: DecodedText;
  /** The strings that are open: how many characters spell their quote, and where they begin. */
  readonly #open = [{ width: 0, start: 0 }];
  #read = 0;

  constructor(decoded: DecodedText) {
    this.#decoded = decoded;
  }

  /** What to write for this stretch of the decoded text. A negative number is another number, and stays. */
  spell(start: number, end: number, marker: string): string | undefined {
    const { text } = this.#decoded;
    const left = before(text, start, NEAR_CHARS);
    const isNumber = /^\d[\d.]*$/.test(text.slice(start, end)) && /^\s*[,\]}]/.test(text.slice(end, end + NEAR_CHARS));
    if (!isNumber || !/[:,[]\s*-?$/.test(left)) return marker;
    const around = this.#stringAround(start);
    if (!/"\s*:\s*-?$/.test(left) && !/^\s*[[{]/.test(text.slice(around.start, around.start + NEAR_CHARS)))
      return marker;
    const quote = `${'\\'.repeat(Math.max(0, 2 * around.width - 1))}"`;
    return left.endsWith('-') ? undefined : quote + marker + quote;
  }

  #stringAround(index: number): { width: number; start: number } {
    const decoded = this.#decoded;
    const open = this.#open;
    for (; this.#read < index; this.#read++) {
      const at = this.#read;
      if (decoded.text[at] !== '"' || decoded.source[decoded.sourceIndex(at + 1) - 1] !== '"') continue;
      // Backslashes that end a string widen its quote, by a multiple of what its depth needs.
      const width = decoded.width(at) & -decoded.width(at);
      const closed = open.findIndex((string) => string.width === width);
      if (closed > 0) open.length = closed;
      else open.push({ width, start: at + 1 });
    }
    return open.at(-1) ?? { width: 0, start: 0 };
  }
}
