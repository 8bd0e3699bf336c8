import { FILLER } from '../detect/finding.ts';

/** A probe covers at most this many letters, from the end of a value. */
export const PROBED_LETTERS = 8;
const MULTIPLIER = 0x01000193;
const POWERS = [1];
while (POWERS.length <= PROBED_LETTERS) POWERS.push(Math.imul(POWERS.at(-1) as number, MULTIPLIER));

/** Scripts that put no space between words, or none before a particle. */
export const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;
const SORT = { unknown: 0, gap: 1, accent: 2, spaced: 3, unspaced: 4 };
const sorts = new Uint8Array(2 ** 16);
const lowerCase = new Uint16Array(2 ** 16);

function sortOf(code: number): number {
  if (sorts[code] === SORT.unknown) {
    const char = String.fromCharCode(code);
    const isHalfOfRareHan = (code >= 0xd840 && code <= 0xd8bf) || (code >= 0xdc00 && code <= 0xdfff);
    lowerCase[code] = char.normalize('NFD').toUpperCase().toLowerCase().charCodeAt(0);
    if (/\p{M}/u.test(char)) sorts[code] = SORT.accent;
    else if (UNSPACED.test(char) || isHalfOfRareHan) sorts[code] = SORT.unspaced;
    else sorts[code] = char !== FILLER && /[\p{L}\p{N}]/u.test(char) ? SORT.spaced : SORT.gap;
  }
  return sorts[code] as number;
}

/** The letters and digits of a text, whatever their case and whatever stands between them. */
export class Letters {
  count = 0;
  /** Each by the index of a letter. */
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  /** 1 where a word may begin, and after the last letter. */
  breaks = new Uint8Array(0);
  /** The hash of all the letters before this one. */
  #sums = new Int32Array(0);

  read(text: string): this {
    // The room is used again, unless a rare long text has made it large.
    if (text.length >= this.starts.length || this.starts.length > 2 ** 16) {
      const room = Math.max(text.length + 1, 2 ** 12);
      [this.starts, this.ends, this.#sums] = [new Int32Array(room), new Int32Array(room), new Int32Array(room)];
      this.breaks = new Uint8Array(room);
    }
    const { starts, ends, breaks } = this;
    const sums = this.#sums;
    let count = 0;
    let last = SORT.gap;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const sort = sortOf(code);
      if (sort === SORT.accent) {
        if (last !== SORT.gap) ends[count - 1] = at + 1;
        continue;
      }
      if (sort !== SORT.gap) {
        breaks[count] = sort === SORT.spaced && last === SORT.spaced ? 0 : 1;
        starts[count] = at;
        ends[count] = at + 1;
        sums[count + 1] = Math.imul(sums[count] as number, MULTIPLIER) + (lowerCase[code] as number);
        count++;
      }
      last = sort;
    }
    breaks[count] = 1;
    this.count = count;
    return this;
  }

  /** 16 bits that stand for the `length` letters before `end`, of which only the last few count. */
  digest(end: number, length: number): number {
    const probed = Math.min(length, PROBED_LETTERS);
    const sum = (this.#sums[end] as number) - Math.imul(this.#sums[end - probed] as number, POWERS[probed] as number);
    return Math.imul(sum, 0x9e3779b1) >>> 16;
  }
}
