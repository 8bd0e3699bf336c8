// Splits text into search terms. It runs over every turn at ingest, so it writes code units into one buffer and makes
// no string for each word.
import { scratchBuffer } from '../../model/scratch.ts';

const UNKNOWN = 0;
const BREAK = 1;
const LETTER = 2;
const DIGIT = 3;
/** A script written without spaces, such as Chinese. */
const UNSPACED = 4;
const EMOJI = 5;

const SPACE = 0x20;
const DOT = 0x2e;
const [HIGH_SURROGATE, LOW_SURROGATE, SURROGATE_MASK] = [0xd800, 0xdc00, 0xfc00];
const MAX_WORD_UNITS = 48;
/** Just enough stemming that "refund" finds "refunds", "refunded" and "refunding". */
const SUFFIXES = ['ing', 'ed', 'es', 'e', 's'];
const MIN_STEM_UNITS = 3;

const kinds = new Uint8Array(0x20000);

function classify(character: string): number {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u.test(character)) return UNSPACED;
  if (/\p{Nd}/u.test(character)) return DIGIT;
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(character)) return EMOJI;
  // The marks that style an emoji are no part of the word after it.
  return /[\p{L}\p{Mn}\p{Mc}]/u.test(character) && !/\p{Variation_Selector}/u.test(character) ? LETTER : BREAK;
}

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

  constructor(text: string, isQuery: boolean) {
    // Two spaces stand after the text, so that looking ahead stays in bounds.
    const copy = textBuffer(2 * (text.length + 2));
    copy.write(text, 'utf16le');
    this.#text = unitsOf(copy).fill(SPACE, text.length, text.length + 2);
    this.#textLength = text.length;
    // At worst a character is written alone and in two pairs.
    this.#bytes = termBuffer(2 * (5 * text.length + 1));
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
    const point = this.#pointAt(index);
    // Beyond the second plane there is little but rare Chinese characters.
    if (point >= kinds.length) return point < 0x40000 ? UNSPACED : BREAK;
    if (kinds[point] === UNKNOWN) kinds[point] = classify(String.fromCodePoint(point));
    return kinds[point] as number;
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
   * "ord123" is two terms, so that its number finds it. Hex is one, since it would be many useless ones. An amount or a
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
    if (changes === 1) this.#writeWord(start, changedAt);
    this.#writeWord(changes === 1 ? changedAt : start, index);
    if (hasDots && !this.#isQuery) for (let part = start; part < index; ) part = this.#writeSpaced(part, false) + 1;
    return index;
  }
}
