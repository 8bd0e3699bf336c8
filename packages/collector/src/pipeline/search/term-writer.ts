// Splits text into search terms. It runs over every turn at ingest, so it writes code units into one buffer and makes
// no string for each word.
import { scratchBuffer } from '../../model/scratch.ts';
import { BREAK, DIGIT, EMOJI, kindOf, LETTER, UNSPACED } from './character-kinds.ts';
import { JOINT } from './joints.ts';

const SPACE = 0x20;
const [DOT, HYPHEN, UNDERSCORE, JOINT_UNIT] = [0x2e, 0x2d, 0x5f, JOINT.charCodeAt(0)];
const [HIGH_SURROGATE, LOW_SURROGATE, SURROGATE_MASK] = [0xd800, 0xdc00, 0xfc00];
const MAX_WORD_UNITS = 48;
/** Just enough stemming that "refund" finds "refunds", "refunded" and "refunding". */
const SUFFIXES = ['ing', 'ed', 'es', 'e', 's'];
const MIN_STEM_UNITS = 3;

const textBuffer = scratchBuffer();
const termBuffer = scratchBuffer();
const unitsOf = ({ buffer, length }: Buffer): Uint16Array => new Uint16Array(buffer, 0, length >> 1);

/** Reads a copy of the text's code units, since a string is slow to index when it may be in any of V8's several forms. */
export class TermWriter {
  readonly #text: Uint16Array;
  readonly #textLength: number;
  readonly #bytes: Buffer;
  readonly #terms: Uint16Array;
  readonly #isQuery: boolean;
  #length = 0;
  /** The last run of letters or of digits. */
  #partStart = 0;
  #partEnd = -2;

  constructor(text: string, isQuery: boolean) {
    // Two spaces stand after the text, so that looking ahead stays in bounds.
    const copy = textBuffer(2 * (text.length + 2));
    copy.write(text, 'utf16le');
    this.#text = unitsOf(copy).fill(SPACE, text.length, text.length + 2);
    this.#textLength = text.length;
    // At worst a character is written alone and in two pairs or joints.
    this.#bytes = termBuffer(2 * (6 * text.length + 1));
    this.#terms = unitsOf(this.#bytes);
    this.#isQuery = isQuery;
  }

  writeAll(): string {
    for (let index = 0; index < this.#textLength; ) {
      const kind = this.#kindAt(index);
      if (kind === BREAK) index = this.#after(index);
      else if (kind === EMOJI) index = this.#write(index, this.#after(index));
      else index = kind === UNSPACED ? this.#writeUnspaced(index) : this.#writeSpaced(index, true);
    }
    return this.#bytes.toString('utf16le', 0, 2 * Math.max(0, this.#length - 1)).toWellFormed();
  }

  #pointAt(index: number): number {
    const unit = this.#text[index] as number;
    if ((unit & SURROGATE_MASK) !== HIGH_SURROGATE) return unit;
    const low = (this.#text[index + 1] as number) ^ LOW_SURROGATE;
    return low & SURROGATE_MASK ? unit : 0x10000 + ((unit ^ HIGH_SURROGATE) << 10) + low;
  }

  #kindAt(index: number): number {
    return kindOf(this.#pointAt(index));
  }

  #after(index: number): number {
    return index + (this.#pointAt(index) > 0xffff ? 2 : 1);
  }

  #write(start: number, end: number): number {
    for (let index = start; index < end; index++) this.#terms[this.#length++] = this.#text[index] as number;
    this.#terms[this.#length++] = SPACE;
    return end;
  }

  #endsWith(ending: string, end: number): boolean {
    for (let back = 1; back <= ending.length; back++)
      if (this.#text[end - back] !== ending.charCodeAt(ending.length - back)) return false;
    return true;
  }

  #stemEnd(start: number, end: number): number {
    if (end - start <= MIN_STEM_UNITS || this.#endsWith('ss', end)) return end;
    for (const suffix of SUFFIXES)
      if (end - start - suffix.length >= MIN_STEM_UNITS && this.#endsWith(suffix, end)) return end - suffix.length;
    return end;
  }

  #writeWord(start: number, end: number): void {
    this.#write(start, Math.min(this.#stemEnd(start, end), start + MAX_WORD_UNITS));
  }

  /** Two words are no id, and nor are the numbers of a date, whose joints would be most of all. */
  #makesId(start: number, end: number): boolean {
    const kind = this.#kindAt(start);
    return kind !== this.#kindAt(this.#partStart) || (kind === DIGIT && end - start > 2);
  }

  /** Notes a run of letters or of digits, and joins it to the one that it touches. */
  #join(start: number, end: number): void {
    const gap = start - this.#partEnd;
    const touches =
      gap === 0 || (gap === 1 && (this.#text[start - 1] === HYPHEN || this.#text[start - 1] === UNDERSCORE));
    if (touches && this.#makesId(start, end)) {
      this.#writeWord(this.#partStart, this.#partEnd);
      this.#terms[this.#length - 1] = JOINT_UNIT;
      this.#writeWord(start, end);
    }
    this.#partStart = start;
    this.#partEnd = end;
  }

  /** Indexed by characters and their pairs. A query needs only the pairs, unless it is one character long. */
  #writeUnspaced(start: number): number {
    let index = start;
    for (let previous = -1; this.#kindAt(index) === UNSPACED; ) {
      const next = this.#after(index);
      if (previous !== -1) this.#write(previous, next);
      if (!this.#isQuery || (previous === -1 && this.#kindAt(next) !== UNSPACED)) this.#write(index, next);
      previous = index;
      index = next;
    }
    return index;
  }

  /**
   * "ord123" is two terms and their joint, so that its number finds it. Hex is one, since it would be many useless ones. An amount or a
   * version is one as well, and is also indexed by what stands between its dots.
   */
  #writeSpaced(start: number, spansDots: boolean): number {
    let index = start;
    let hasDots = false;
    let changes = 0;
    let changedAt = start;
    for (let previous = this.#kindAt(start); ; index = this.#after(index)) {
      const kind = this.#kindAt(index);
      if (kind === previous) continue;
      if (spansDots && previous === DIGIT && this.#text[index] === DOT && this.#kindAt(index + 1) === DIGIT) {
        hasDots = true;
        continue;
      }
      if (kind !== LETTER && kind !== DIGIT) break;
      changes++;
      changedAt = index;
      previous = kind;
    }
    if (spansDots || !this.#isQuery) {
      if (changes === 1) this.#writeWord(start, changedAt);
      this.#writeWord(changes === 1 ? changedAt : start, index);
    }
    if (hasDots) for (let part = start; part < index; ) part = this.#writeSpaced(part, false) + 1;
    else if (changes <= 1) {
      if (changes === 1) this.#join(start, changedAt);
      this.#join(changedAt, index);
    }
    return index;
  }
}
