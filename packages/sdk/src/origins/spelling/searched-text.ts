import { findDays } from './days.ts';
import { type Match, matchSpelling } from './match-spelling.ts';
import { type Found, findNumbers } from './numbers.ts';
import { plainText } from './plain-text.ts';
import { PIECE_CHARS, Sieve } from './sieve.ts';
import type { Spelling, Wanted } from './wanted.ts';

/** Making a sieve costs about as much as this many searches without one. */
const SEARCHES_UNSIFTED = 3;
const EFFORT_PER_CHAR = 32;

/** The numbers or the days of a text. Each has its start and its end in `places`. */
interface Readings {
  values: number[];
  places: number[];
}

function read(text: string, find: (text: string, found: Found) => void): Readings {
  const readings: Readings = { values: [], places: [] };
  find(text, (value, start, end) => {
    readings.values.push(value);
    readings.places.push(start, end);
  });
  return readings;
}

function* placesOf({ values, places }: Readings, wanted: readonly number[]): Generator<Match> {
  for (const value of wanted)
    for (let at = values.indexOf(value); at >= 0; at = values.indexOf(value, at + 1))
      yield { start: places[2 * at] as number, end: places[2 * at + 1] as number };
}

/** A text in which values are looked for. It does no work until a search needs it. */
export class SearchedText {
  #text: string;
  #isPlain = false;
  #searches = 0;
  #sieve: Sieve | undefined;
  #numbers: Readings | undefined;
  #days: Readings | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** What matches refer to. */
  get plain(): string {
    if (!this.#isPlain) this.#text = plainText(this.#text);
    this.#isPlain = true;
    return this.#text;
  }

  /** Does now all that later searches could need. */
  prepare(): void {
    this.#sieve ??= new Sieve(this.plain);
    this.#numbers ??= read(this.plain, findNumbers);
    this.#days ??= read(this.plain, findDays);
  }

  holds(wanted: Wanted): boolean {
    return this.#mayHold(wanted) && !this.find(wanted).next().done;
  }

  *find({ spellings, numbers, days }: Wanted): Generator<Match> {
    for (const spelling of spellings) yield* this.#findSpelling(spelling);
    if (numbers.length > 0) {
      this.#numbers ??= read(this.plain, findNumbers);
      yield* placesOf(this.#numbers, numbers);
    }
    if (days.length > 0) {
      this.#days ??= read(this.plain, findDays);
      yield* placesOf(this.#days, days);
    }
  }

  /** Most texts of a session are ruled out here, at less cost than that of beginning a search. */
  #mayHold({ spellings, numbers, days }: Wanted): boolean {
    for (const number of numbers) if (this.#numbers?.values.includes(number) !== false) return true;
    for (const day of days) if (this.#days?.values.includes(day) !== false) return true;
    for (const { hashes } of spellings) {
      if (!this.#sieve) return true;
      for (let piece = 0; piece * PIECE_CHARS < this.#text.length; piece++)
        if (this.#sieve.mayHold(piece, hashes)) return true;
    }
    return false;
  }

  *#findSpelling(spelling: Spelling): Generator<Match> {
    const text = this.plain;
    if (spelling.chars.length > text.length) return;
    if (++this.#searches > SEARCHES_UNSIFTED) this.#sieve ??= new Sieve(text);
    const effort = { left: EFFORT_PER_CHAR * text.length };
    for (let from = 0; from < text.length; from += PIECE_CHARS) {
      if (this.#sieve?.mayHold(from / PIECE_CHARS, spelling.hashes) === false) continue;
      yield* matchSpelling(spelling, text, from, Math.min(text.length, from + PIECE_CHARS), effort);
    }
  }
}
