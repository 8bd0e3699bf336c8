/** Told of each number or day in a text, with where it is written. */
export type Found = (value: number, start: number, end: number) => void;

/** A longer run of digits is an id, which a double would round. */
const MAX_DIGITS = 15;

const CURRENCY = 'usd|rmb|cny|eur|gbp|jpy|hkd|twd|cad|aud|sgd|inr';
const DIGIT_RUN = /\d+(?:[.,]\d+)*/g;
/** Part of a word, an id, a date or a time. */
const JOINED_BEFORE = new RegExp(`(?<=[a-z](?<!\\b(?:${CURRENCY}))|[a-z\\d][-_]|\\d[/:])`, 'iy');
const JOINED_AFTER = new RegExp(`(?!(?:${CURRENCY}|yuan|k|w|kg|g|km|ml|[mg]b|pcs)\\b)[a-z]|[-_/:]\\d|_[a-z]`, 'iy');
/** One group of a card's or a phone's digits. */
const IN_GROUPS = /(?<=\d{3} \d{4} )\d{4}(?!\d)|(?<=\d{3} )\d{4} \d{3}|\d{4} \d{4} \d{3}/y;
const UNIT_OF_MONEY = `(?: ?(?:[元块\\p{Sc}]|(?:${CURRENCY}|yuan)\\b))`;
/** Amounts whose digits do not stand alone, and which their currency gives away: `1 200 EUR`, `100-200元`, `$.99`. */
const BY_CURRENCY = new RegExp(
  `(?<![\\w.,-]|\\d )(?:(\\d{1,3}(?: \\d{3}){1,4}(?:[.,]\\d\\d)?)|(\\d{1,9})-(\\d{1,9}))(?=${UNIT_OF_MONEY})|(?<=\\p{Sc})(\\.\\d\\d)(?!\\d)`,
  'dgiu',
);
const MAY_NEED_CURRENCY = /\d[ -]\d{1,9}(?:[.,]\d\d)? ?[^\d\s"',.:T-]|[$€£¥]\./;
/** The tenths in `99块5`. */
const TENTHS = /块([1-9一二三四五六七八九])(?![\d十百千万个件张])/y;
const MULTIPLIER = /[kw]\b|[ -](?:thousand|million|billion)\b| ?(?=[百千万萬亿億](?![克米瓦分]))/iy;
const GROUPED = /^\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/;
const WITH_DECIMAL_COMMA = /^\d{1,3}(?:\.\d{3})+,\d+$|^\d+,\d\d$/;

const SMALL = 'one two three four five six seven eight nine'.split(' ');
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const COUNTS = new Map<string, number>([
  ...[...SMALL, ...TEENS].map((word, index) => [word, index + 1] as const),
  ...TENS.map((word, index) => [word, 10 * index + 20] as const),
  ...[...'零一二三四五六七八九'].map((digit, index) => [digit, index] as const),
  ...[...'壹贰叁肆伍陆柒捌玖'].map((digit, index) => [digit, index + 1] as const),
  ['两', 2],
  ['兩', 2],
]);
const UNITS = new Map<string, number>(
  Object.entries({ 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1e3, 仟: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 }).concat(
    Object.entries({ hundred: 100, k: 1e3, w: 1e4, thousand: 1e3, million: 1e6, billion: 1e9 }),
  ),
);
const LARGE = [...TEENS, ...TENS, 'hundred', 'thousand', 'million', 'billion'].join('|');
const IN_WORDS = new RegExp(
  `\\b(?:(?:${SMALL.join('|')})[ -](?=hundred|thousand|[mb]illion))?(?:${LARGE})\\b(?:(?:[ -]|(?<=red|sand|lion),? and )(?:${LARGE}|${SMALL.join('|')})\\b){0,12}` +
    '|(?:[一二两兩三四五六七八九][百千万萬亿億]|[一二三四五六七八九]十|十(?!分(?!钟)))[零一二两兩三四五六七八九十百千万萬亿億]{0,20}' +
    '|[壹贰叁肆伍陆柒捌玖][拾佰仟万萬亿億][零壹贰叁肆伍陆柒捌玖拾佰仟万萬亿億]{0,20}',
  'gi',
);
const CHINESE_TAIL = /[\d零一二两兩三四五六七八九十百千万萬亿億]{1,20}/y;

function endAt(pattern: RegExp, text: string, index: number): number | undefined {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** The value of counts and units in a row, as in `two hundred fifty`, `1.2k` and `三万五`. */
function valueInWords(words: string): number {
  const parts = words.toLowerCase().match(/[\d.]+|[a-z]+|[^\s,-]/g) ?? [];
  const terms: number[] = [];
  for (const part of parts) {
    const unit = UNITS.get(part);
    if (!unit) terms.push(COUNTS.get(part) ?? (Number(part) || 0));
    else {
      let count = 0;
      while (terms.length > 0 && (terms.at(-1) as number) < unit) count += terms.pop() as number;
      terms.push((count || 1) * unit);
    }
  }
  // In Chinese a last digit with no unit takes the one below that before it.
  const [before = '', last = ''] = parts.slice(-2);
  if (last.length === 1 && !UNITS.has(last) && UNITS.has(before))
    terms.push(((terms.pop() as number) * (UNITS.get(before) as number)) / 10);
  return Number(terms.reduce((sum, term) => sum + term, 0).toPrecision(MAX_DIGITS));
}

function readDigits(text: string, start: number, digits: string, found: Found): void {
  const end = start + digits.length;
  const tell = (plain: string, from: number, to: number): void => {
    if (plain.length > MAX_DIGITS + 1 || /^0\d/.test(plain) || Number.isNaN(Number(plain))) return;
    found(Number(plain), from, to);
    if (text[from - 1] === '-') found(-Number(plain), from - 1, to);
  };
  const scaled = endAt(MULTIPLIER, text, end);
  if (scaled !== undefined) {
    const last = endAt(CHINESE_TAIL, text, scaled) ?? scaled;
    found(valueInWords(digits.replaceAll(',', '') + text.slice(end, last)), start, last);
    DIGIT_RUN.lastIndex = last;
    return;
  }
  if (!digits.includes(',')) return void tell(digits, start, end);
  // `[100,200]` is a list, and in a row of CSV it may be either.
  const isGrouped = text[start - 1] !== '[' && GROUPED.test(digits);
  if (isGrouped) tell(digits.replaceAll(',', ''), start, end);
  else if (WITH_DECIMAL_COMMA.test(digits)) tell(digits.replaceAll('.', '').replace(',', '.'), start, end);
  if (isGrouped && text[start - 1] !== ',') return;
  let from = start;
  for (const item of digits.split(',')) {
    tell(item, from, from + item.length);
    from += item.length + 1;
  }
}

/** Every number that stands by itself in a text, in digits or in English or Chinese words. */
export function findNumbers(text: string, tell: Found): void {
  const found: Found = (value, start, end) => {
    tell(value, start, end);
    if (text[end] !== '块' || endAt(TENTHS, text, end) === undefined) return;
    tell(Number(`${value}.${valueInWords(text.charAt(end + 1))}`), start, end + 2);
  };
  DIGIT_RUN.lastIndex = 0;
  for (let run = DIGIT_RUN.exec(text); run; run = DIGIT_RUN.exec(text)) {
    if (endAt(JOINED_BEFORE, text, run.index) !== undefined) continue;
    if (run[0].length === 4 && endAt(IN_GROUPS, text, run.index) !== undefined) continue;
    if (endAt(JOINED_AFTER, text, DIGIT_RUN.lastIndex) === undefined) readDigits(text, run.index, run[0], found);
  }
  for (const { indices } of MAY_NEED_CURRENCY.test(text) ? text.matchAll(BY_CURRENCY) : [])
    for (const [start, end] of indices?.slice(1).filter((group) => group !== undefined) ?? [])
      tell(Number(text.slice(start, end).replaceAll(' ', '').replace(',', '.')), start, end);
  for (const { 0: words, index } of text.matchAll(IN_WORDS))
    if (!/\d[ -]?$/.test(text.slice(Math.max(0, index - 2), index)))
      found(valueInWords(words), index, index + words.length);
}

const AROUND_NUMBER = new RegExp(`^(?:\\s|\\p{Sc}|${CURRENCY}|人民币|美元|元|块|整)*$`, 'iu');

/** The number that a whole value is, with or without its currency. */
export function numberOf(value: string): number | undefined {
  let whole: number | undefined;
  if (value.length > 40) return undefined;
  findNumbers(value, (number, start, end) => {
    if (AROUND_NUMBER.test(value.slice(0, start) + value.slice(end))) whole ??= number;
  });
  return whole;
}
