import { charAt, DIGIT, IDEOGRAPH, isLetterOrDigit, isMark, kindOf, LETTER, marksBetween } from './characters.ts';
import { GROUPED_DIGITS, LOOSE_MARKS, type Spelling } from './wanted.ts';

/** Where a text holds a value. */
export interface Match {
  start: number;
  end: number;
}

/** Shorter codes must be spaced as they are, or `A1` would be found in "a 1 hour delay". */
const RESPACED_CHARS = 5;
const DIGIT_MARKS = /^[ \-_()]*$/;
const COUNTRY_CODE = /(?<![a-z\d])(?:\+\d{1,3}|00\d{1,3})[ -]?$/i;

const OTHER_CODE = { international: /\+\d{1,3}[ (-]{0,2}$/, national: /[\d+][ (-]{0,2}$/ };

const isSlash = (char: number): boolean => '/\\'.includes(String.fromCharCode(char));

function marksAgree({ chars, marks, isExact, isDigits }: Spelling, at: number, written: string): boolean {
  const own = marks[at] as string;
  if (written === own) return true;
  if (isExact) return false;
  const kinds = [kindOf(chars[at - 1] as number), kindOf(chars[at] as number)];
  if (kinds.every((kind) => kind === DIGIT)) {
    // A dot in a phone number groups it, and in an amount it does not.
    const groups = (run: string): boolean =>
      DIGIT_MARKS.test(run) || (run === '.' && isDigits && chars.length - at > 3);
    return groups(own) && groups(written) && (chars.length >= GROUPED_DIGITS || (own !== '' && written !== ''));
  }
  const mayRespace = chars.length >= RESPACED_CHARS || kinds.includes(IDEOGRAPH) || (own !== '' && written !== '');
  return mayRespace && LOOSE_MARKS.test(written);
}

/** Whether what lies beyond one end of a match makes it part of a longer value. `step` points outward. */
function goesOn({ isExact, chars, marks }: Spelling, text: string, edge: number, step: 1 | -1): boolean {
  const [own, next, beyond] = [charAt(text, edge), charAt(text, edge + step), charAt(text, edge + 2 * step)];
  // A path goes on after its last slash too.
  if (!isLetterOrDigit(own)) return step === 1 && isSlash(own) && isLetterOrDigit(next);
  if (!isMark(next)) return isLetterOrDigit(next);
  if (!isLetterOrDigit(beyond)) return false;
  const mark = String.fromCharCode(next);
  if (mark === '-') return isExact || kindOf(beyond) === DIGIT || chars.some((char) => kindOf(char) !== LETTER);
  if (mark === '.') return isExact || (kindOf(own) === DIGIT && kindOf(beyond) === DIGIT);
  if (isSlash(next)) return step === 1 && marks.some((run) => /[/\\]/.test(run)) && isExact;
  return mark === '_' || mark === '@' || (mark === '+' && isExact);
}

function isWhole(spelling: Spelling, text: string, { start, end }: Match): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  const isLongNumber = spelling.isDigits && spelling.chars.length >= GROUPED_DIGITS;
  const hasPrefix = isLongNumber ? COUNTRY_CODE.test(before) : spelling.isExact && /\bwww\.$/i.test(before);
  if (spelling.phone && !text.startsWith('0)', start) && OTHER_CODE[spelling.phone].test(before)) return false;
  if ((!hasPrefix && goesOn(spelling, text, start, -1)) || goesOn(spelling, text, end - 1, 1)) return false;
  // Some groups of a card or an account are not all of it.
  const isInGroups = /\d \d{4}$/.test(text.slice(Math.max(start, end - 6), end));
  return !isInGroups || !(/(?:^|\D)\d{4} $/.test(before) || /^ \d{4}(?!\S*\d)/.test(text.slice(end, end + 7)));
}

/** An exact value's own marks at its ends, such as the brackets of a marker or the slash that begins a path. */
function withEnds({ marks, isExact }: Spelling, text: string, match: Match): Match | undefined {
  if (!isExact) return match;
  const [first = '', last = ''] = [marks[0], marks.at(-1)];
  const [start, end] = [match.start - first.length, match.end + last.length];
  const agrees = marksBetween(text, start, match.start) === first && marksBetween(text, match.end, end) === last;
  const continuesPath = /^[/\\]/.test(first) && isLetterOrDigit(charAt(text, start - 1));
  return agrees && !continuesPath ? { start, end } : undefined;
}

function indexOf(char: number, text: string, from: number, to: number): number {
  let index = from;
  while (index < to && charAt(text, index) !== char) index++;
  return index;
}

/** The places between `from` and `to` at which a whole value begins. `effort` bounds the work on text that repeats itself. */
export function* matchSpelling(
  spelling: Spelling,
  text: string,
  from: number,
  to: number,
  effort: { left: number },
): Generator<Match> {
  const { chars, marks } = spelling;
  const first = chars[0] as number;
  for (
    let start = indexOf(first, text, from, to);
    start < to && effort.left > 0;
    start = indexOf(first, text, start + 1, to)
  ) {
    let end = start + 1;
    let at = 1;
    for (; at < chars.length; at++, end++) {
      const gap = end;
      while (isMark(charAt(text, end))) end++;
      if (charAt(text, end) !== chars[at]) break;
      if ((end > gap || marks[at]) && !marksAgree(spelling, at, marksBetween(text, gap, end))) break;
    }
    effort.left -= end - start;
    const match = at === chars.length ? withEnds(spelling, text, { start, end }) : undefined;
    if (match && isWhole(spelling, text, match)) yield match;
  }
}
