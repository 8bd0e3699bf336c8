// Splits text into search terms. It runs over every turn at ingest, so it writes code units into one buffer and makes
// no string for each word.
import { detach } from '../../model/detach.ts';
import { MARKER_PATTERN } from '../../model/marker.ts';
import { undoEscapes } from './undo-escapes.ts';

const UNKNOWN = 0;
const BREAK = 1;
const LETTER = 2;
const DIGIT = 3;
/** A script written without spaces, such as Chinese. */
const UNSPACED = 4;

const SPACE = 0x20;
const DOT = 0x2e;
const SHORT_CHARS = 2 ** 20;
const MAX_WORD_UNITS = 48;
/** Just enough stemming that "refund" finds "refunds", "refunded" and "refunding". */
const SUFFIXES = ['ing', 'ed', 'es', 'e', 's'];
const MIN_STEM_UNITS = 3;

const kinds = new Uint8Array(0x20000);

function classify(character: string): number {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u.test(character)) return UNSPACED;
  if (/\p{Nd}/u.test(character)) return DIGIT;
  return /[\p{L}\p{M}]/u.test(character) ? LETTER : BREAK;
}

function kindAt(text: string, index: number): number {
  const point = text.codePointAt(index) ?? SPACE;
  // Beyond the second plane there is little but rare Chinese characters.
  if (point >= kinds.length) return point < 0x40000 ? UNSPACED : BREAK;
  if (kinds[point] === UNKNOWN) kinds[point] = classify(String.fromCodePoint(point));
  return kinds[point] as number;
}

const nextIndex = (text: string, index: number): number => index + ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);

class TermWriter {
  readonly #text: string;
  readonly #units: Uint16Array;
  #length = 0;

  constructor(text: string) {
    this.#text = text;
    // At worst a character is written alone and in two pairs.
    const bytes = Buffer.allocUnsafe(2 * (5 * text.length + 1));
    this.#units = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  }

  write(start: number, end: number): void {
    for (let index = start; index < end; index++) this.#units[this.#length++] = this.#text.charCodeAt(index);
    this.#units[this.#length++] = SPACE;
  }

  writeWord(start: number, end: number): void {
    const text = this.#text;
    let stemEnd = end;
    if (end - start > MIN_STEM_UNITS && 'gdse'.includes(text.charAt(end - 1)) && !text.endsWith('ss', end)) {
      const suffix = SUFFIXES.find(
        (ending) => end - start - ending.length >= MIN_STEM_UNITS && text.endsWith(ending, end),
      );
      stemEnd -= suffix?.length ?? 0;
    }
    this.write(start, Math.min(stemEnd, start + MAX_WORD_UNITS));
  }

  toString(): string {
    const { buffer, byteOffset } = this.#units;
    return Buffer.from(buffer, byteOffset, 2 * Math.max(0, this.#length - 1))
      .toString('utf16le')
      .toWellFormed();
  }
}

/** Indexed by characters and their pairs. A query needs only the pairs, unless it is one character long. */
function writeUnspaced(text: string, start: number, writer: TermWriter, isQuery: boolean): number {
  let index = start;
  for (let previous = -1; kindAt(text, index) === UNSPACED; ) {
    const next = nextIndex(text, index);
    if (previous !== -1) writer.write(previous, next);
    if (!isQuery || (previous === -1 && kindAt(text, next) !== UNSPACED)) writer.write(index, next);
    previous = index;
    index = next;
  }
  return index;
}

/** "ord123" is two terms, so that its number finds it. An amount is one, and so is hex, which would be many useless ones. */
function writeSpaced(text: string, start: number, writer: TermWriter): number {
  let index = start;
  let changes = 0;
  let changedAt = start;
  for (let previous = kindAt(text, start); ; index = nextIndex(text, index)) {
    const kind = kindAt(text, index);
    if (kind === previous) continue;
    if (previous === DIGIT && text.charCodeAt(index) === DOT && kindAt(text, index + 1) === DIGIT) continue;
    if (kind !== LETTER && kind !== DIGIT) break;
    changes++;
    changedAt = index;
    previous = kind;
  }
  if (changes === 1) writer.writeWord(start, changedAt);
  writer.writeWord(changes === 1 ? changedAt : start, index);
  return index;
}

function termsOf(texts: string[], isQuery: boolean): string {
  const text = texts.map(undoEscapes).join(' ').normalize('NFKC').toLowerCase();
  const writer = new TermWriter(text);
  for (let index = 0; index < text.length; ) {
    const kind = kindAt(text, index);
    if (kind === BREAK) index = nextIndex(text, index);
    else index = kind === UNSPACED ? writeUnspaced(text, index, writer, isQuery) : writeSpaced(text, index, writer);
  }
  return writer.toString();
}

/** A marker is one term, its hash, so that a value is found whatever kind it was taken for. */
export function markerTerms(text: string): string[] {
  return [...new Set(text.match(MARKER_PATTERN))].map((marker) => `¤${marker.slice(marker.indexOf(':') + 1, -1)}`);
}

/** Terms with spaces between them. In a short text repeats are left in, since the index drops those faster. */
export function documentTerms(texts: string[]): string {
  if (texts.reduce((sum, text) => sum + text.length, 0) < SHORT_CHARS) return termsOf(texts, false);
  const terms = new Set<string>();
  for (const text of texts)
    for (const term of termsOf([text], false).split(' ')) if (!terms.has(term)) terms.add(detach(term));
  return [...terms].join(' ');
}

export function queryTerms(query: string): string[] {
  const words = termsOf([query.replace(MARKER_PATTERN, ' ')], true).split(' ');
  return [...new Set([...markerTerms(query), ...words])].filter((term) => term !== '');
}
