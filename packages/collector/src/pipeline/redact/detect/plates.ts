import { eachMatch, endOf, type Finding } from './finding.ts';
import { isReference } from './references.ts';

const PROVINCE = '[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼滬雲遼魯蘇贛晉陝閩貴粵寧瓊]';
const SIGN = '[A-HJ-NP-Z\\d]';
/** Five places, or six for a new-energy vehicle, whose letter for its drive comes first or last. */
const SERIAL = `(?:[A-HJK]${SIGN}\\d{4}|\\d{5}[A-HJK]|${SIGN}{4}[挂学警港澳]|${SIGN}{5})`;
const CHINESE_PLATE = new RegExp(`${PROVINCE} ?[A-HJ-Z][ ·•.-]?(${SERIAL})(?![A-Z\\d]|[._-][A-Z\\d])`, 'gi');
/** Some provinces' characters end words that stand before the number of a model or a flight: 全新A2890X, 南京CA1234. */
const ENDS_WORD =
  /^(?:[全最更崭翻刷创]新|[里讯为度有]云|[色空夜耀]黑|[收隐]藏|[昂尊珍]贵|(?:[北南东]京|天津|[四银]川|[南西]宁)[A-Z]{2})/;
const MAX_LETTERS = 2;

/** A plate of any country, for a place where a key or a cue says that one begins. */
export const CUED_PLATE = new RegExp(
  `(?:${PROVINCE} ?)?(?:[A-Z\\d]{1,8}(?:[ ·•-][A-Z\\d]{1,6}){0,3}|[a-z]{0,4}-?\\d[a-z\\d]{2,7})[挂学警港澳]?(?![\\w:]|\\.\\d)`,
  'y',
);

export const fitsPlate = (value: string): boolean =>
  /^\p{Script=Han}?[A-ZÄÖÜa-z\d ·•.-]{4,13}\p{Script=Han}?$/u.test(value) && /\d|^[A-Z]{5,8}$/.test(value);

/** Finds the plates of mainland China by their shape. */
export function findPlates(text: string, found: Finding[]): void {
  eachMatch(CHINESE_PLATE, text, (match) => {
    const [start, end] = [match.index, endOf(match)];
    const letters = match[1]?.match(/[a-z]/gi)?.length ?? 0;
    if (letters > MAX_LETTERS || ENDS_WORD.test(text.slice(Math.max(0, start - 1), end))) return;
    if (!isReference(text, start, end)) found.push({ kind: 'plate', start, end });
  });
}
