import { charAt, IDEOGRAPH, isMark, kindOf } from './characters.ts';

export const PIECE_CHARS = 1024;
const BITS_PER_CHAR = 8;
/** A value is sifted by its beginning, so a piece also knows this much of the next. */
const OVERLAP_CHARS = 64;

const hashOf = (first: number, second: number, third: number): number =>
  Math.imul(Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) ^ third, 0xc2b2ae35) >>> 16;

/** Only a pair that can be a value by itself, such as `A1` or `北京`. */
const isTelling = (first: number, second: number): boolean =>
  kindOf(first) !== kindOf(second) || kindOf(first) === IDEOGRAPH;

/** What a piece must have if a value with these characters begins in it. */
export function hashesOf(all: readonly number[]): number[] {
  const chars = all.slice(0, OVERLAP_CHARS);
  const triples = chars.slice(2).map((char, at) => hashOf(chars[at] as number, chars[at + 1] as number, char));
  // Ids and URLs begin alike, so their ends tell them apart soonest.
  return triples.length > 0 ? triples.reverse() : [hashOf(0, chars[0] as number, chars[1] as number)];
}

/** Notes which runs of three letters or digits each piece of a text has, so that a search reads few pieces. */
export class Sieve {
  readonly #bits: Int32Array;
  readonly #wordsPerPiece: number;

  constructor(text: string) {
    const chars = 2 ** Math.ceil(Math.log2(Math.min(PIECE_CHARS, Math.max(16, text.length))));
    this.#wordsPerPiece = (chars * BITS_PER_CHAR) / 32;
    this.#bits = new Int32Array(Math.ceil(text.length / PIECE_CHARS) * this.#wordsPerPiece);
    for (let piece = 0; piece * PIECE_CHARS < text.length; piece++) this.#fill(text, piece);
  }

  mayHold(piece: number, hashes: readonly number[]): boolean {
    const offset = piece * this.#wordsPerPiece;
    const mask = this.#wordsPerPiece - 1;
    for (const hash of hashes)
      if (!((this.#bits[offset + ((hash >>> 5) & mask)] as number) & (1 << hash))) return false;
    return true;
  }

  #fill(text: string, piece: number): void {
    const [bits, offset, mask] = [this.#bits, piece * this.#wordsPerPiece, this.#wordsPerPiece - 1];
    const note = (hash: number): void => {
      (bits[offset + ((hash >>> 5) & mask)] as number) |= 1 << hash;
    };
    const end = (piece + 1) * PIECE_CHARS;
    const last = Math.min(text.length, end + PIECE_CHARS);
    let [first, second, beyond] = [0, 0, 0];
    for (let index = piece * PIECE_CHARS; index < last && beyond < OVERLAP_CHARS; index++) {
      const char = charAt(text, index);
      if (isMark(char)) continue;
      note(hashOf(first, second, char));
      if (isTelling(second, char)) note(hashOf(0, second, char));
      first = second;
      second = char;
      if (index >= end) beyond++;
    }
  }
}
