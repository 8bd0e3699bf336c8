// Text that was stored before values were carried has only their markers. With no probe to say where such a value
// stands, every stretch that could be one is hashed, which is slow, and finds names and numbers only.
import { MARKER_PATTERN } from '../../../model/marker.ts';
import type { Fields } from '../detect/fields.ts';
import { eachMatch } from '../detect/finding.ts';
import { LEXICON } from '../detect/prose-names/lexicon.ts';
import { FIRST_HAN } from '../detect/prose-names/lexicon-format.ts';
import type { KnownValue } from './known-value.ts';

const WHOLE_MARKER = new RegExp(`^${MARKER_PATTERN.source}$`);
const UNDER_KEY = new RegExp(
  String.raw`([\p{L}\d_.-]{1,60})\\{0,7}["'] ?: ?\[?\\{0,7}["']${MARKER_PATTERN.source}\\{0,7}["']`,
  'gu',
);
const LATIN_WORD = /\p{Script=Latin}[\p{Script=Latin}\p{M}]{1,40}/gu;
const LONGER_NAME = /(?:['’-]\p{L}{1,40}| \p{Lu}\p{L}{0,40})/uy;
const MAX_NAME_PARTS = 4;
const HAN = /[\u4e00-\u9fff]/g;
const NUMBERS = [
  /(?<![\w.])\+?\(?\d[\d ().-]{4,30}\d(?!\w)/g,
  /(?<![\w!@#$%^&*-])(?=[\w!@#$%^&*-]{0,80}\d)[\w!@#$%^&*-]{6,80}/g,
];

export const isBare = (value: KnownValue): boolean => value.includes(':') && !value.includes(',');

/** The markers that are the whole value of a telling key. In `texts`, an attribute's value follows its key. */
export function bareMarkersIn(texts: Iterable<string>, fields: Fields): Set<KnownValue> {
  const found = new Set<KnownValue>();
  const add = ([, kind, hash]: (string | undefined)[], key = ''): void => {
    const { field, needsParent } = fields.info(key);
    if (field?.kind === kind || (needsParent && kind === 'name')) found.add(`${kind}:${hash}`);
  };
  let previous = '';
  for (const text of texts) {
    const whole = WHOLE_MARKER.exec(text);
    if (whole) add(whole, previous);
    else if (text.search(MARKER_PATTERN) >= 0) eachMatch(UNDER_KEY, text, ([, ...groups]) => add(groups, groups[0]));
    previous = text;
  }
  return found;
}

/** Calls `visit` for each stretch of decoded text that could be a value of this kind. */
export function eachCandidate(text: string, kind: string, visit: (start: number, end: number) => void): void {
  if (kind !== 'name') {
    for (const pattern of NUMBERS)
      eachMatch(pattern, text, ({ index, 0: found }) => visit(index, index + found.length));
    return;
  }
  eachMatch(LATIN_WORD, text, ({ index, 0: word }) => {
    LONGER_NAME.lastIndex = index + word.length;
    visit(index, LONGER_NAME.lastIndex);
    for (let parts = 1; parts < MAX_NAME_PARTS && LONGER_NAME.test(text); parts++) visit(index, LONGER_NAME.lastIndex);
  });
  eachMatch(HAN, text, ({ index }) => {
    const place = text.charCodeAt(index) - FIRST_HAN;
    if (!LEXICON.surname[(LEXICON.simplified[place] ?? 0) - FIRST_HAN]) return;
    for (let end = index + 2; end <= index + 4 && /[\u4e00-\u9fff]/.test(text.charAt(end - 1)); end++)
      visit(index, end);
  });
}
