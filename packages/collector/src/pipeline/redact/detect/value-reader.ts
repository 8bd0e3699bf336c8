import { dateAt } from '@navlog/sdk/origins';
import { CUED_ADDRESS } from './addresses.ts';
import type { DecodedText } from './decoded-text.ts';
import { findInField } from './field-values.ts';
import type { Field, Reading } from './fields.ts';
import { anyOf, before, type Finding, matchAt } from './finding.ts';
import { isProse, LATIN_NAME, looksLikeName } from './names.ts';
import { CUED_PLATE } from './plates.ts';

/** How a value was pointed at: `key=value`, `key: value`, or a phrase such as "my password is". */
export type Pointer = 'assignment' | 'label' | 'phrase';

/** A value longer than this is not searched for more cues, which keeps the time linear. */
export const LONG_VALUE = 200;
const MAX_VALUE_LENGTH = 16_384;
const CLOSERS = new Map(Object.entries({ '"': '"', "'": "'", '`': '`', '“': '”', '‘': '’', '「': '」', '【': '】' }));
const NEXT_LABEL = '电话|手机|邮箱|邮编|地址|身份证|联系|收件人|收货人|姓名';
const NAME = new RegExp(
  anyOf(
    `${LATIN_NAME}(?![\\w:=])`,
    `(?:(?!${NEXT_LABEL})[\\u4e00-\\u9fff·]){2,4}(?=[^\\u4e00-\\u9fff]|$|${NEXT_LABEL})`,
    /[a-z]{2,20}(?: [a-z]{2,20})?(?=\r?\n|$)/,
  ),
  'y',
);
const LINE = /[^\r\n"'`]{1,8192}/y;
/** Only UnionPay cards have a fifth group. After another card it is the expiry date or the security code. */
const NUMBER = /(?:\d{12,19}|(?!62)\d{4}(?: \d{4}){3}|\d{3,6}(?:[ -]\d{3,7}){1,4}|\d{6,30})(?![\dA-Za-z])/y;

/** Where a value of each sort ends when no quote says so. Others end at a space. */
const EXTENTS: Partial<Record<Reading, RegExp>> = {
  phone: /(?:\+?\d{10,15}|[(（]?\+?\d{1,9}(?:(?:[ .-]|[ -]?\(|[)）][ -]?)\d{2,9}){0,5})(?![\dA-Za-wyz]|[.:]\d)/y,
  card: NUMBER,
  account: NUMBER,
  code: /[A-Z\d]{3,10}(?![\w-]|\.\d| ?[位个分秒次]| (?:digits|min|sec|times))/y,
  document:
    /(?:[A-Za-z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?|[A-Za-z]{0,5}\d[A-Za-z\d]{5,32}|[A-Z]{0,3}\d{2,6}(?:[ .-]\d{2,8}){1,3}[Xx]?)(?:\([\dA]\))?(?!\w)/y,
  plate: CUED_PLATE,
  name: NAME,
  maybe_name: NAME,
  cookie: /[^\s=;"']{1,200}=[^\s;"']{0,8192}(?:; ?[^\s=;"']{1,200}(?:=[^\s;"']{0,8192})?){0,200}/y,
  authorization: /(?:Digest|OAuth) [^\r\n]{1,2000}|AWS4[^\r\n"']{1,2000}|(?:[A-Za-z-]{3,10} )?[\w.~+/=:-]{1,8192}/y,
  anything: /[^\r\n,;&|<，。；、"')}]{1,2000}?(?=[\r\n,;&|<，。；、"')}]|$| [\w\u4e00-\u9fff-]{1,30}[:=：])/y,
};
const ADDRESS_LINE = new RegExp(
  `(?:(?![ ,，]*(?:${NEXT_LABEL})|[,;]? [A-Za-z_-]{2,20} ?[:=]|(?<=[a-z\\d]{4})\\. (?!Apt|Suite)|[ ,]+\\+?\\d{10})[^\\r\\n|<，。；;"}\\u0001]){4,200}`,
  'y',
);
const HAS_HOUSE = /^\W?\d|^\p{Lu}.*\b\d|\d.*\p{Script=Han}|[省市区县镇村路街]|^(?:flat|apt|unit) /u;
const SENTENCE =
  /^(?:Please|Enter|Provide|We|You|I|It|The|This|Not?|Must|Should|Use|Up|At|Same) [a-z]|^(?:请|需|必|您|不|未|暂|例如)/;
const ENDS_WORD = /[^!-~]|["`]/;
const ENDS_PAIR = /[&;,](?:[\w.%[\]-]{1,40} ?(?:\w{1,20})?=|\s|$)|<\/|'[)\]}]{0,9}(?:[\s,;:"]|$)|\]\]>/y;
const STATE =
  /^(?:\w+(?:ed|ing|ly|able|ive)|must|should|cannot|is|wrong|incorrect|invalid|valid|correct|empty|blank|weak|strong|too|not|the|a|an|reset|set|ok|fine|safe|secure|optional|short|long|lost|forgotten|case-\w+|yes|no|any|number)$/i;

function quotedEnd(decoded: DecodedText, open: number, closer: string): number | undefined {
  const stretch = decoded.text.slice(open, open + MAX_VALUE_LENGTH);
  for (let at = stretch.indexOf(closer, 1); at >= 0; at = stretch.indexOf(closer, at + 1)) {
    if (decoded.width(open + at) <= decoded.width(open)) return open + at;
  }
  return undefined;
}

function wordEnd(decoded: DecodedText, start: number): number {
  const { text } = decoded;
  const depth = decoded.percentDepth(start - 1);
  let end = start;
  for (; end < text.length && end - start < MAX_VALUE_LENGTH; end++) {
    // What is encoded more deeply than the separator belongs to the value: the `%26` of `password=a%26b`.
    if (decoded.percentDepth(end) > depth) continue;
    const char = text.charAt(end);
    const ending = "&;,<']".includes(char) ? matchAt(ENDS_PAIR, text, end) : '';
    if (ENDS_WORD.test(char) || (ending && decoded.percentDepth(end + ending.length - 1) <= depth)) break;
  }
  const isOpened = /[([{]/.test(text.slice(start, end));
  while (end > start && decoded.width(end - 1) === 1 && (isOpened ? '.,' : '.,)]}').includes(text.charAt(end - 1)))
    end--;
  return end;
}

/** Whether a bare word after "password" is part of the sentence, or of source code, and not the secret. */
function isWording(text: string, start: number, end: number, pointer: Pointer): boolean {
  const word = text.slice(start, end);
  if (
    /^(?:process\.env|os\.(?:environ|getenv)|(?:self|this|config|settings|req|args)\.[a-zA-Z_.]+$|https?:\/\/)/.test(
      word,
    )
  )
    return true;
  if (/^(?:await$|new$|[a-z]+(?:[_.][a-z]+|[A-Z][a-z]{2,})+\()/.test(word)) return true;
  if (text[start - 1] === ' ' && /^[a-z][\w.]*\((?:$|['{[])/i.test(word)) return true;
  if (pointer === 'assignment') return false;
  if (
    pointer === 'phrase' &&
    (word.length < 4 || (/^[\d-]{1,5}$/.test(word) && /^ ?[位个分秒次天a-z]/.test(text.slice(end, end + 2))))
  )
    return true;
  return (
    /^[A-Za-z][a-z_-]*[?!:]?$/.test(word) &&
    (STATE.test(word.replace(/\W$/, '')) || /^ [A-Za-z]/.test(text.slice(end, end + 2)))
  );
}

function bareEnd(decoded: DecodedText, start: number, { reading }: Field, pointer: Pointer, isQuery: boolean): number {
  const { text } = decoded;
  if (isQuery) return wordEnd(decoded, start);
  if (reading === 'address') {
    const line = pointer === 'phrase' ? '' : matchAt(ADDRESS_LINE, text, start).replace(/[ .,)]+$/, '');
    const isAddress =
      HAS_HOUSE.test(line) && !SENTENCE.test(line) && !/^[\w.-]+:\d|^[\d.]{7}|^0x|[`{[]|\w\(|\):/.test(line);
    return start + (isAddress ? line : matchAt(CUED_ADDRESS, text, start)).length;
  }
  if (reading === 'date') return start + dateAt(text, start).length;
  const extent = EXTENTS[reading];
  if (extent) {
    const end = start + matchAt(extent, text, start).length;
    return extent === NAME && isProse(text, start, end, reading === 'name') ? start : end;
  }
  const from = start + matchAt(/Bearer /y, text, start).length;
  const end = wordEnd(decoded, from);
  if (!isWording(text, from, end, pointer)) return end;
  // Words that fill a line of their own after `password:` are a passphrase.
  const isOwnLine = reading === 'password' && /(?:^|\n)[ \t-]*[\w.-]+: $/.test(before(text, start, 60));
  return isOwnLine && !STATE.test(text.slice(from, end))
    ? start + matchAt(/[A-Za-z ]{1,200}(?=\r?\n|$)/y, text, start).length
    : start;
}

/** Whether what follows a label with no quotes is surely a value, and not the start of a sentence. */
const isUnmistakable = ({ kind }: Field, value: string): boolean =>
  kind === 'name' ? /[ +]|\p{Script=Han}/u.test(value) && looksLikeName(value) : /\d/.test(value);

/** Reads the value that begins at `start` in free text and adds what is sensitive in it. Returns where it ends. */
export function readValue(
  decoded: DecodedText,
  start: number,
  field: Field,
  pointer: Pointer,
  found: Finding[],
  isQuery = false,
): number {
  const { text } = decoded;
  const closer = CLOSERS.get(text.charAt(start));
  const from = closer ? start + 1 : start;
  // A quote that is never closed belongs to a text that was cut short.
  const end = closer
    ? (quotedEnd(decoded, start, closer) ?? from + matchAt(LINE, text, from).length)
    : bareEnd(decoded, start, field, pointer, isQuery);
  const isKeyed = pointer !== 'phrase' && (closer !== undefined || isUnmistakable(field, text.slice(from, end)));
  findInField(field, text, from, end, found, isKeyed);
  return end;
}
