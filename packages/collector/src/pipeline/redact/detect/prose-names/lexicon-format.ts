// The tables that `scripts/lexicon` derives from word lists at build time, laid out so that loading parses nothing.

/** What the lists say of a word in Latin letters. */
export const IS = {
  given: 1,
  frequentGiven: 2,
  surname: 4,
  frequentSurname: 8,
  /** In an English dictionary. */
  word: 16,
  commonWord: 32,
  place: 64,
  /** Among the hundred or so surnames that are names first, even where they are words: Brown, King. */
  topSurname: 128,
} as const;

export const FIRST_HAN = 0x4e00;
export const HAN_COUNT = 0xa000 - FIRST_HAN;
export const MAX_CHINESE_WORD_LENGTH = 4;
/** A cost is the negative natural logarithm of a probability, stored in these steps to the unit. Zero means absent. */
export const COST_STEPS = 8;
const LETTERS = 27;
const TRIGRAM_BYTES = 20_000;

export interface Lexicon {
  /** By a character's distance from `FIRST_HAN`: its simplified form, and its cost in each place of a name. */
  simplified: Uint16Array;
  surname: Uint8Array;
  givenFirst: Uint8Array;
  givenLast: Uint8Array;
  /** Set for the characters that spell foreign names. */
  transcribes: Uint8Array;
  /** How much likelier three letters are in a name than in an English word, in steps of cost. */
  trigrams: Int8Array;
  /** A hash table. A slot holds 24 bits of a word's hash, then its `IS` flags or, for Chinese, its cost. */
  slots: Uint32Array;
}

export const FIXED_BYTES = 6 * HAN_COUNT + TRIGRAM_BYTES;

export const lexiconOver = (buffer: ArrayBufferLike): Lexicon => ({
  simplified: new Uint16Array(buffer, 0, HAN_COUNT),
  surname: new Uint8Array(buffer, 2 * HAN_COUNT, HAN_COUNT),
  givenFirst: new Uint8Array(buffer, 3 * HAN_COUNT, HAN_COUNT),
  givenLast: new Uint8Array(buffer, 4 * HAN_COUNT, HAN_COUNT),
  transcribes: new Uint8Array(buffer, 5 * HAN_COUNT, HAN_COUNT),
  trigrams: new Int8Array(buffer, 6 * HAN_COUNT, TRIGRAM_BYTES),
  slots: new Uint32Array(buffer, FIXED_BYTES),
});

/** What is stored for the stretch of a text, or zero. With a `value`, stores that first. */
export function entryOf(slots: Uint32Array, text: string, start = 0, end = text.length, value = 0): number {
  let place = 0;
  let check = 0x811c9dc5;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    place = Math.imul(place ^ (place >>> 15) ^ code, 0x9e3779b1);
    check = Math.imul(check ^ code, 0x01000193);
  }
  check &= 0xffffff;
  let slot = (place >>> 2) % slots.length;
  for (let held = slots[slot]; held && held >>> 8 !== check; held = slots[slot]) if (++slot === slots.length) slot = 0;
  if (value) slots[slot] = (check << 8) | value;
  return (slots[slot] ?? 0) & 0xff;
}

/** A word in Latin letters as the lexicon holds it: in lower case, with no accent, apostrophe or full stop. */
export function plainSpelling(word: string): string {
  const lower = word.toLowerCase();
  return /[^a-z -]/.test(lower) ? lower.normalize('NFD').replace(/[\u0300-\u036f'’.]/g, '') : lower;
}

/** The places in `trigrams` of each three letters of a plain spelling, with its two edges as a letter of their own. */
export function trigramsOf(word: string): number[] {
  const letter = (index: number): number => {
    const code = word.charCodeAt(index) - 96;
    return code > 0 && code < LETTERS ? code : 0;
  };
  return Array.from(word, (_, index) => (letter(index - 1) * LETTERS + letter(index)) * LETTERS + letter(index + 1));
}
