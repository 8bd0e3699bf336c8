/** Chinese and other scripts that put no spaces between words count as ideographs: a value may begin or end at any one. */
export const [LETTER, DIGIT, IDEOGRAPH, MARK] = [1, 2, 3, 4];

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Filled as characters are met, since most never are. */
const table = new Uint32Array(2 ** 16);

function describe(code: number): number {
  const written = String.fromCharCode(code);
  const plain = written.normalize('NFKC').toLowerCase();
  const char = /\s/.test(written) ? ' ' : /[\p{Pd}−]/u.test(written) ? '-' : plain.length === 1 ? plain : written;
  const isLetter = /[\p{L}\p{M}\p{N}]/u.test(char);
  const kind = /\d/.test(char) ? DIGIT : !isLetter ? MARK : UNSPACED.test(char) ? IDEOGRAPH : LETTER;
  return (kind << 16) | char.charCodeAt(0);
}

/** The character at an index with no letter case or width, and its kind in the high bits. Zero past either end. */
export function charAt(text: string, index: number): number {
  if (index < 0 || index >= text.length) return 0;
  const code = text.charCodeAt(index);
  table[code] ||= describe(code);
  return table[code] as number;
}

export const kindOf = (char: number): number => char >>> 16;
export const isMark = (char: number): boolean => char >>> 16 === MARK;
export const isLetterOrDigit = (char: number): boolean => kindOf(char) === LETTER || kindOf(char) === DIGIT;

/** A run of marks as it is compared: each in its plain form, and white space as one space. */
export function marksBetween(text: string, start: number, end: number): string {
  let marks = '';
  let last = '';
  for (let index = start; index < end; index++) {
    const mark = String.fromCharCode(charAt(text, index));
    if (mark !== ' ' || last !== ' ') marks += mark;
    last = mark;
  }
  return marks;
}
