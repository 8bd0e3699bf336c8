import { before, eachMatch, type Finding, matchAt } from '../finding.ts';
import { DOUBLE_SURNAMES } from './chinese-surnames.ts';
import { LEXICON } from './lexicon.ts';
import { COST_STEPS, entryOf, FIRST_HAN, HAN_COUNT, MAX_CHINESE_WORD_LENGTH } from './lexicon-format.ts';

// Chinese has no capitals and no spaces. So a surname and the characters after it are a name where the sentence is
// likelier with that name than with the dictionary's words alone. All costs are negative logarithms of probabilities.
const NAME_COST = 5;
const DOUBLE_SURNAME_COST = 5;
const UNKNOWN_CHARACTER_COST = 18;
/** No reading of the sentence makes a name of characters that cost more than this. */
const MAX_COST = { oneGiven: 16, twoGiven: 25 };
const TYPICAL_COST_PER_CHARACTER = 6.5;
/** Characters that cost less than this each, as words, are everyday words. */
const EVERYDAY_COST_PER_CHARACTER = 7.6;
/** By how much the name must beat the words. Two characters meet by chance far more often than three. */
const MARGIN = { oneGiven: 3, twoGiven: 1.5 };
/** What each sign of a person nearby is worth. */
const CONTEXT = 3;
const WINDOW = MAX_CHINESE_WORD_LENGTH;

const DOUBLE_SURNAME = new RegExp(DOUBLE_SURNAMES, 'y');
const startsDoubleSurname = new Uint8Array(HAN_COUNT);
for (const surname of DOUBLE_SURNAMES.split('|')) startsDoubleSurname[surname.charCodeAt(0) - FIRST_HAN] = 1;
const PERSON_BEFORE =
  /(?:我是|叫|联系|通知|告诉|转告|感谢|[问找给帮跟替让@]|转账?[到至]|问一下|问了|客户|顾客|用户|患者|乘客|员工|同事|朋友|经理|主任|医生|老师|律师|记者|[\u4e00-\u9fff]人员?[:：]?)$/;
const PERSON_AFTER =
  /先生|女士|小姐|同学|老师|医生|经理|主任|教授|律师|师傅|同志|本人|说|表示|认为|住在|已经|负责|[的 ，,]?(?:电话|手机|微信|邮箱|身份|证件|护照|银行卡|地址|卡号|[账帐][户号]|号码|联系)|的[号卡]|[ ，,:：/(（]{0,2}(?:1[3-9]\d[ -]?\d{4}|\d{17}|[\w.]{1,30}@)/y;
const THING_AFTER =
  /[省市县区镇乡村](?![长民场])|[东西南北中]?(?:路(?![过上])|街|大道)|大[学厦桥楼酒]|[中小]学|学院|医院|公[司园寓]|集团|银行(?![卡账])|国际|机场|广场|酒店|科技|电[器子]|牌|旗舰|专卖|[门分]?店(?!长)|运动鞋|麻辣烫|火锅|纪念|故居|定[理律]|算法/y;
const SELF_BEFORE = /(?:你是|你叫|你的名字[是叫]|品牌[:：是为]?)$/;
const NOT_GIVEN = /^(?:[请暂无未不没待必需您你我]|同上|成人|儿童|本人)/;
/** Two surnames are also words for counting: 这张卡, 每周. */
const COUNTED = /(?<=[这那哪每一两三四五几半多\d])张|(?<=[这那每本两几\d])周/y;
const DOTTED = /[\u4e00-\u9fff][·•・‧][\u4e00-\u9fff]/g;
const MAX_TRANSCRIBED_LENGTH = 7;

const isHan = (code: number): boolean => code >= FIRST_HAN && code < FIRST_HAN + HAN_COUNT;

const costIn = (table: Uint8Array, text: string, index: number): number =>
  (table[text.charCodeAt(index) - FIRST_HAN] || Number.POSITIVE_INFINITY) / COST_STEPS;

const isTranscribing = (text: string, index: number): boolean =>
  LEXICON.transcribes[text.charCodeAt(index) - FIRST_HAN] === 1;

/** The text in simplified characters, each in the place of its traditional form. */
function simplify(text: string): string {
  const simple = (code: number): number => LEXICON.simplified[code - FIRST_HAN] ?? code;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (isHan(code) && simple(code) !== code)
      return text.replace(/[\u4e00-\u9fff]/g, (char) => String.fromCharCode(simple(char.charCodeAt(0))));
  }
  return text;
}

const cheapestUpTo = new Float64Array(4 * WINDOW);

/** The cost of the likeliest division of a short stretch into words. */
function costAsWords(text: string, from: number, to: number): number {
  for (let length = 1; length <= to - from; length++) {
    let cheapest = Number.POSITIVE_INFINITY;
    for (let size = 1; size <= Math.min(length, MAX_CHINESE_WORD_LENGTH); size++) {
      const cost = entryOf(LEXICON.slots, text, from + length - size, from + length) / COST_STEPS;
      if (cost || size === 1)
        cheapest = Math.min(cheapest, (cheapestUpTo[length - size] ?? 0) + (cost || UNKNOWN_CHARACTER_COST));
    }
    cheapestUpTo[length] = cheapest;
  }
  return cheapestUpTo[to - from] ?? 0;
}

const surnameLength = (text: string, start: number): number =>
  startsDoubleSurname[text.charCodeAt(start) - FIRST_HAN] && matchAt(DOUBLE_SURNAME, text, start) ? 2 : 1;

/** The cost of a surname and a given name of one or two characters, or infinity if they make no name. */
function costAsName(text: string, start: number, given: number, end: number): number {
  const { surname, givenFirst, givenLast } = LEXICON;
  const cost =
    (given - start === 2 ? DOUBLE_SURNAME_COST : costIn(surname, text, start)) +
    (end - given === 2 ? costIn(givenFirst, text, given) : 0) +
    costIn(givenLast, text, end - 1);
  return cost > MAX_COST[end - given === 2 ? 'twoGiven' : 'oneGiven'] ? Number.POSITIVE_INFINITY : NAME_COST + cost;
}

/** Where the name that begins at `start` ends, if one does. `from` is where its phrase, or the last name, ended. */
function nameEnd(text: string, start: number, from: number): number | undefined {
  const given = start + surnameLength(text, start);
  const left = Math.max(from, start - WINDOW);
  let right = given;
  while (right < given + 2 + WINDOW && right < text.length && isHan(text.charCodeAt(right))) right++;
  let best: { end: number; odds: number } | undefined;
  for (let end = given + 1; end <= Math.min(right, given + 2); end++) {
    const cost = costAsName(text, start, given, end);
    if (cost === Number.POSITIVE_INFINITY) continue;
    const margin = MARGIN[end - given === 2 ? 'twoGiven' : 'oneGiven'];
    // The characters around can only make the words likelier, so most candidates fail before those are read.
    const bestLead = costAsWords(text, start, end) - cost;
    if (bestLead + 2 * CONTEXT < margin) continue;
    const signs = Number(matchAt(PERSON_AFTER, text, end) !== '') + Number(PERSON_BEFORE.test(before(text, start, 4)));
    if (bestLead + signs * CONTEXT < margin) continue;
    // A word of the dictionary, however rare, is a name only with a sign.
    if (signs === 0 && entryOf(LEXICON.slots, text, start, end)) continue;
    const withName = costAsWords(text, left, start) + cost + costAsWords(text, end, right);
    const odds = costAsWords(text, left, right) - withName + signs * CONTEXT;
    if (odds >= margin && (!best || odds > best.odds)) best = { end, odds };
  }
  return best?.end;
}

/** Foreign names, and those of some of China's peoples, have a dot between their parts: 约翰·史密斯. */
function findDottedNames(text: string, found: Finding[]): void {
  const reach = (dot: number, step: number): number => {
    let length = 0;
    while (length < MAX_TRANSCRIBED_LENGTH && isTranscribing(text, dot + step * (length + 1))) length++;
    return length;
  };
  eachMatch(DOTTED, text, ({ index }) => {
    const [left, right] = [reach(index + 1, -1), reach(index + 1, 1)];
    const [start, end] = [index + 1 - left, index + 2 + right];
    if (left > 1 && right > 1 && !matchAt(THING_AFTER, text, end)) found.push({ kind: 'name', start, end });
  });
}

/** Finds names in simplified or traditional Chinese with no cue. */
export function findChineseNames(written: string, found: Finding[]): void {
  const text = simplify(written);
  let from = 0;
  for (let start = 0; start < text.length; start++) {
    const code = text.charCodeAt(start);
    if (!isHan(code)) from = start + 1;
    else if (LEXICON.surname[code - FIRST_HAN] || startsDoubleSurname[code - FIRST_HAN]) {
      const end = nameEnd(text, start, from);
      if (end === undefined || matchAt(COUNTED, text, start)) continue;
      if (!matchAt(THING_AFTER, text, end) && !SELF_BEFORE.test(before(text, start, 5)))
        found.push({ kind: 'name', start, end });
      from = end;
      start = end - 1;
    }
  }
  findDottedNames(text, found);
}

/** Whether Chinese characters that stand where a name could are ordinary words instead: 请填写, 谢谢, 高铁票. */
export function isChineseWording(written: string): boolean {
  const text = simplify(written);
  const { length } = text;
  if (length > WINDOW || (length > 2 && [...text].every((_, index) => isTranscribing(text, index)))) return false;
  if (NOT_GIVEN.test(text)) return true;
  const given = surnameLength(text, 0);
  const asWhole =
    length > given && length <= given + 2 ? costAsName(text, 0, given, length) - NAME_COST : Number.POSITIVE_INFINITY;
  const asGiven = length === 2 ? costIn(LEXICON.givenFirst, text, 0) + costIn(LEXICON.givenLast, text, 1) + 2 : asWhole;
  if (Math.min(asWhole, asGiven) < TYPICAL_COST_PER_CHARACTER * length) return false;
  return costAsWords(text, 0, length) < EVERYDAY_COST_PER_CHARACTER * length;
}
