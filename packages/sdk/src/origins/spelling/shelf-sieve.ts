import { charAt, isMark } from './characters.ts';
import { findDays } from './days.ts';
import { findNumbers } from './numbers.ts';
import type { Wanted } from './wanted.ts';

/** Many texts have every shorter run of digits between them. */
const RUN_CHARS = 6;
const BITS_PER_CHAR = 8;
const MAX_SIFTED_CHARS = 64;

/** Five bits for each of the last `RUN_CHARS` characters. */
const roll = (run: number, char: number): number => ((run << 5) | (char & 31)) & (2 ** (5 * RUN_CHARS) - 1);
const mix = (run: number): number => Math.imul(run ^ (run >>> 15), 0x85ebca6b);

function readAll(texts: readonly string[], find: typeof findNumbers): Set<number> {
  const values = new Set<number>();
  for (const text of texts) find(text, (value) => values.add(value));
  return values;
}

/** Rules out many plain texts at once, by their runs of letters or digits, their numbers and their days. */
export class ShelfSieve {
  readonly #texts: readonly string[];
  readonly #bits: Int32Array;
  readonly #shift: number;
  #numbers: Set<number> | undefined;
  #days: Set<number> | undefined;

  constructor(texts: readonly string[]) {
    this.#texts = texts;
    const chars = texts.reduce((sum, text) => sum + text.length, 4);
    const power = Math.min(30, Math.ceil(Math.log2(chars * BITS_PER_CHAR)));
    this.#bits = new Int32Array(2 ** (power - 5));
    this.#shift = 32 - power;
    for (const text of texts) {
      for (let index = 0, run = 0; index < text.length; index++) {
        const char = charAt(text, index);
        if (isMark(char)) continue;
        run = roll(run, char);
        const bit = mix(run) >>> this.#shift;
        (this.#bits[bit >>> 5] as number) |= 1 << bit;
      }
    }
  }

  mayHold({ spellings, numbers, days }: Wanted): boolean {
    if (numbers.length > 0) this.#numbers ??= readAll(this.#texts, findNumbers);
    if (days.length > 0) this.#days ??= readAll(this.#texts, findDays);
    return (
      spellings.some(({ chars }) => this.#hasRuns(chars)) ||
      numbers.some((number) => this.#numbers?.has(number)) ||
      days.some((day) => this.#days?.has(day))
    );
  }

  #hasRuns(chars: readonly number[]): boolean {
    for (let index = 0, run = 0; index < Math.min(chars.length, MAX_SIFTED_CHARS); index++) {
      run = roll(run, chars[index] as number);
      const bit = mix(run) >>> this.#shift;
      if (index >= RUN_CHARS - 1 && !((this.#bits[bit >>> 5] as number) & (1 << bit))) return false;
    }
    return true;
  }
}
