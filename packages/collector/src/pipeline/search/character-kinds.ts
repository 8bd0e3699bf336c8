const UNKNOWN = 0;
export const BREAK = 1;
export const LETTER = 2;
export const DIGIT = 3;
/** A script written without spaces, such as Chinese. */
export const UNSPACED = 4;
export const EMOJI = 5;

const kinds = new Uint8Array(0x20000);

function classify(character: string): number {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u.test(character)) return UNSPACED;
  if (/\p{Nd}/u.test(character)) return DIGIT;
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(character)) return EMOJI;
  // The marks that style an emoji are no part of the word after it.
  return /[\p{L}\p{Mn}\p{Mc}]/u.test(character) && !/\p{Variation_Selector}/u.test(character) ? LETTER : BREAK;
}

export function kindOf(point: number): number {
  // Beyond the second plane there is little but rare Chinese characters.
  if (point >= kinds.length) return point < 0x40000 ? UNSPACED : BREAK;
  if (kinds[point] === UNKNOWN) kinds[point] = classify(String.fromCodePoint(point));
  return kinds[point] as number;
}
