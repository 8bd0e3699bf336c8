import { charAt, DIGIT, IDEOGRAPH, isMark, kindOf, marksBetween } from './characters.ts';
import { daysOf } from './days.ts';
import { numberOf } from './numbers.ts';
import { plainText } from './plain-text.ts';
import { hashesOf } from './sieve.ts';

/** A value's letters and digits, and what stands between them. */
export interface Spelling {
  chars: number[];
  /** The marks before each character, and then those after the last. */
  marks: string[];
  /** Its marks are part of it, as in an email address, a URL, a path or a command. */
  isExact: boolean;
  isDigits: boolean;
  /** Of a phone number that named its country, so that no other country's code may stand before it. */
  phone?: 'international' | 'national';
  hashes: number[];
}

/** The ways in which a text may hold one value. */
export interface Wanted {
  spellings: Spelling[];
  numbers: number[];
  days: number[];
}

/** From this length, digits may be written in groups, as phones and accounts are. */
export const GROUPED_DIGITS = 7;
/** Marks that people put in and leave out at will. */
export const LOOSE_MARKS = /^[ \-_(),.;:#'’*、。!?·]*$/;

const COMMON_WORDS = /^(?:true|false|yes|none|null|n\/a)$/i;
const SMALLEST_TRACED = 10;

function spell(text: string): Spelling {
  const chars: number[] = [];
  const marks: string[] = [];
  let from = 0;
  for (let index = 0; index <= text.length; index++) {
    const char = charAt(text, index);
    if (isMark(char)) continue;
    marks.push(marksBetween(text, from, index));
    if (index < text.length) chars.push(char);
    from = index + 1;
  }
  const isDigits = chars.every((char) => kindOf(char) === DIGIT);
  const isExact =
    /^[-.*]|\*$/.test(text) ||
    !marks.every((run) => LOOSE_MARKS.test(run)) ||
    (!/\s/.test(text) && /\.[a-z]/i.test(text));
  return { chars, marks, isExact, isDigits, hashes: hashesOf(chars) };
}

function isCommon({ chars }: Spelling): boolean {
  const [first = 0, second = 0] = chars.map(kindOf);
  return chars.length < 2 || (chars.length === 2 && first === second && first !== IDEOGRAPH);
}

function spellingsOf(text: string): Spelling[] {
  if (/^\+\d[\d ().-]{8,}$/.test(text)) {
    // Which digits are the country's code is not known, nor whether a zero takes their place at home.
    const digits = text.replace(/\(0\)|\D/g, '');
    const national = [1, 2, 3].flatMap((skipped) => [digits.slice(skipped), `0${digits.slice(skipped)}`]);
    return [digits, ...national].map((each) => ({
      ...spell(each),
      phone: each === digits ? 'international' : 'national',
    }));
  }
  const url = /^https?:\/\/(?:www\.)?(.+?)\/?$|^www\.(.+?)\/?$/i.exec(text);
  return [spell(url?.[1] ?? url?.[2] ?? text)].filter((spelling) => !isCommon(spelling));
}

/** What to look for. Undefined for a value that is too common to trace. */
export function wantedOf(value: unknown): Wanted | undefined {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return undefined;
  const text = plainText(String(value)).trim();
  if (COMMON_WORDS.test(text)) return undefined;
  const number = numberOf(text);
  if (number !== undefined) {
    if (Number.isInteger(number) && Math.abs(number) < SMALLEST_TRACED) return undefined;
    const isLong = /^\d+$/.test(text) && text.length >= GROUPED_DIGITS;
    return { spellings: isLong ? [spell(text)] : [], numbers: [number], days: [] };
  }
  const wanted = { spellings: spellingsOf(text), numbers: [], days: daysOf(text) };
  return wanted.spellings.length > 0 ? wanted : undefined;
}
