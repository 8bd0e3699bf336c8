export interface FoundDate {
  start: number;
  end: number;
  /** The days that it could mean, as `YYYY-MM-DD`, the likeliest first. */
  forms: string[];
}

const anyOf = (...sources: string[]): string => `(?:${sources.join('|')})`;

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const ORDINALS = (
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth ' +
  'fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'
).split(' ');
const CHINESE_DIGITS = '〇一二三四五六七八九';
/** A year of two digits up to this one is more likely of this century. It is fixed, so that markers never change. */
const LAST_RECENT_YEAR = 30;

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\\.?';
const DAY = `(?:\\d\\d?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[ -])?(?:${ORDINALS.join('|')})|thirtieth)`;
const YEAR = '(?:19|20)\\d\\d';
const GAP = '(?:, ?|[ /.-])';
const CHINESE_YEAR = `(?:${YEAR}|\\d\\d|[${CHINESE_DIGITS}零○]{4})`;
const CHINESE_COUNT = '(?:\\d\\d?|[一二三四五六七八九十]{1,3})';

/** Each spelling has three groups, and these are the orders in which they may hold the year, month and day. */
const SPELLINGS: [source: string, orders: string[]][] = [
  [`(${YEAR})[ /.-](\\d\\d?)[ /.-](\\d\\d?)`, ['ymd']],
  [`(${YEAR})(\\d\\d)(\\d\\d)(?![a-su-z])`, ['ymd']],
  [`(\\d\\d?)\\.(\\d\\d?)\\.(${YEAR})`, ['dmy', 'mdy']],
  [`(\\d\\d?)[ /-](\\d\\d?)[ /-](${YEAR})`, ['mdy', 'dmy']],
  ['(\\d\\d?)/(\\d\\d?)/(\\d\\d)', ['mdy', 'dmy']],
  ['(\\d\\d)[.-](\\d\\d)[.-](\\d\\d)', ['dmy', 'mdy', 'ymd']],
  [`(${MONTH})[ /-]?(?:the )?(${DAY})(?:${GAP}| of )(${YEAR}|['’]\\d\\d)`, ['mdy']],
  [`(${DAY})(?: of |\\. |${GAP})?(${MONTH})${GAP}?(${YEAR}|['’]?\\d\\d(?!:\\d))`, ['dmy']],
  [`(${YEAR})${GAP}(${MONTH})${GAP}(${DAY})`, ['ymd']],
  [`(${CHINESE_YEAR}) ?年 ?(${CHINESE_COUNT}) ?月 ?(${CHINESE_COUNT})(?: ?[日号號])?`, ['ymd']],
];
const WHOLE_DATE = `(?<![a-z\\d]|\\d[./])${anyOf(...SPELLINGS.map(([source]) => source))}(?!(?<=\\d)(?:\\d|[./]\\d))`;
const ANYWHERE = new RegExp(WHOLE_DATE, 'gi');
const MAY_HOLD_DATE = /\d\d|年/;
/** A whole date, or as much of one as people give for a birthday. */
const DATE_OR_PART = new RegExp(
  anyOf(
    WHOLE_DATE,
    `(?:${MONTH} (?:the )?(?:${YEAR}|${DAY})|${DAY} (?:of )?${MONTH}(?<!\\.)|\\d\\d?/(?:${YEAR}|\\d\\d?)|${YEAR}[/.-]\\d\\d?)(?!\\w|[/.-]\\d)`,
    `${CHINESE_YEAR}年${CHINESE_COUNT}月|${CHINESE_COUNT}月初?${CHINESE_COUNT}[日号號]?`,
  ),
  'iy',
);
const DAY_OF_YEAR = new RegExp(
  `\\b(?:(${MONTH}) (?:the )?(${DAY})|(${DAY}) (?:of )?(${MONTH}))(?!\\w)|(?<!\\d)(${CHINESE_COUNT}) ?月 ?(${CHINESE_COUNT}) ?[日号號]?`,
  'gi',
);
const LEAP_YEAR = '2000';

function numberOf(part: string): number {
  const digits = /\d+/.exec(part)?.[0];
  if (digits) return Number(digits);
  const word = part.toLowerCase();
  if (!/[a-z]/.test(word)) {
    const spelled = word.replace(/^十/, '一十').replace(/十$/, '〇').replace('十', '');
    return Number([...spelled].map((char) => Math.max(0, CHINESE_DIGITS.indexOf(char))).join(''));
  }
  const tens = /^twenty/.test(word) ? 20 : /^thirt[yi]/.test(word) ? 30 : 0;
  return MONTHS.indexOf(word.slice(0, 3)) + 1 || tens + ORDINALS.indexOf(word.replace(/^\w+[ -]/, '')) + 1;
}

function daysOf(parts: string[], order: string): string[] {
  const [year = 0, month = 0, day = 0] = [...'ymd'].map((unit) => numberOf(parts[order.indexOf(unit)] ?? ''));
  const years = year > 99 ? [year] : year > LAST_RECENT_YEAR ? [1900 + year] : [2000 + year, 1900 + year];
  return years
    .map((full) => new Date(Date.UTC(full, month - 1, day)))
    .filter((date) => date.getUTCMonth() === month - 1 && date.getUTCDate() === day)
    .map((date) => date.toISOString().slice(0, 10));
}

/** Every whole date in a text, in the common English, numeric and Chinese spellings. */
export function findDates(text: string): FoundDate[] {
  const dates: FoundDate[] = [];
  if (!MAY_HOLD_DATE.test(text)) return dates;
  ANYWHERE.lastIndex = 0;
  for (let match = ANYWHERE.exec(text); match; match = ANYWHERE.exec(text)) {
    const first = match.findIndex((group, index) => index > 0 && group !== undefined);
    const orders = SPELLINGS[(first - 1) / 3]?.[1] ?? [];
    const forms = [...new Set(orders.flatMap((order) => daysOf(match.slice(first, first + 3), order)))];
    if (forms.length > 0) dates.push({ start: match.index, end: ANYWHERE.lastIndex, forms });
    else ANYWHERE.lastIndex = match.index + 1;
  }
  return dates;
}

/** The date that begins at `index`, even if it lacks its year or its day, or empty text. */
export function dateAt(text: string, index: number): string {
  DATE_OR_PART.lastIndex = index;
  return DATE_OR_PART.exec(text)?.[0] ?? '';
}

/** Every day that is named by its month alone, as `MM-DD`. Some are part of a whole date. */
export function findDaysOfYear(text: string): FoundDate[] {
  return [...text.matchAll(DAY_OF_YEAR)].map((match) => {
    const [first = '', second = ''] = match.slice(1).filter(Boolean);
    const [day] = daysOf([LEAP_YEAR, first, second], match[3] ? 'ydm' : 'ymd');
    return { start: match.index, end: match.index + match[0].length, forms: day ? [day.slice(5)] : [] };
  });
}
