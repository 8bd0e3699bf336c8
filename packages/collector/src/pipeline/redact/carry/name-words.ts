import { before } from '../detect/finding.ts';
import { flagsOf } from '../detect/prose-names/latin-words.ts';
import { IS, plainSpelling } from '../detect/prose-names/lexicon-format.ts';
import { UNSPACED } from './letters.ts';

const TITLE = /^(?:mrs?|ms|mx|miss|dr|prof|sir|jr|sr|ii|iii|and|\p{L})$/iu;
const MONTH = /^(?:jan|january|mar|march|april|may|jun|june|july|august)$/i;
const MODAL = /^(?:will|may|can|do)$/i;
const SUBJECT = /^ (?:I|you|we|he|she|it|they|the|this|that|these|there|my|your|our|not|be)\b/i;
const ID_BEFORE = /(?:[_@#$]|[A-Za-z\d][./=-])$/;
const ID_AFTER = /^(?:[_@]|[./=-][A-Za-z\d])/;
/** Where a word is the key of some JSON, or names a role, a type or a tool. */
const STRUCTURE_BEFORE = /"(?:role|type|name|tool|toolName|id)": ?"$/;

export const isOrdinaryWord = (word: string): boolean =>
  /^[A-Za-z]+$/.test(word) && (word.length <= 2 || (flagsOf(plainSpelling(word)) & IS.word) !== 0);

/** What people call somebody by: each word of a name, or a Chinese name whole and without its surname. */
export function wordsOfName(name: string): string[] {
  if (!UNSPACED.test(name)) return name.split(/[\s+,.]+/).filter((word) => word && !TITLE.test(word));
  const joined = name.replace(/\s/g, '');
  if (/[·•]/.test(joined)) return joined.split(/[·•]/);
  return /^\p{Script=Han}{3,4}$/u.test(joined) ? [joined, joined.slice(-2)] : [joined];
}

/**
 * Whether a word of a known name means that person here. It does not in an id, a date or "Will you". In lower case an
 * ordinary word does only beside another word of a name.
 */
export function readsAsName(text: string, start: number, end: number): 'yes' | 'no' | 'beside a name' {
  const word = text.slice(start, end);
  if (UNSPACED.test(word)) return /^[\p{L}\p{M} ]+$/u.test(word) ? 'yes' : 'no';
  if (!/^[\p{L}\p{M}'’-]+(?: \p{Lu}[\p{L}\p{M}'’-]*)*$/u.test(word)) return 'no';
  const [left, right] = [before(text, start, 16), text.slice(end, end + 8)];
  if (left.endsWith('_') || /^(?:_|-\d)/.test(right)) return 'no';
  if (MONTH.test(word) && (/^[ .,/-]{1,2}\d/.test(right) || /(?:\d(?:st|nd|rd|th)?(?: of)?[ /-]|\bin )$/.test(left)))
    return 'no';
  if (word !== word.toLowerCase()) return MODAL.test(word) && SUBJECT.test(right) ? 'beside a name' : 'yes';
  if (ID_BEFORE.test(left) || ID_AFTER.test(right) || right.startsWith('":')) return 'no';
  if (right.startsWith('"') && STRUCTURE_BEFORE.test(left)) return 'no';
  return isOrdinaryWord(word) ? 'beside a name' : 'yes';
}
