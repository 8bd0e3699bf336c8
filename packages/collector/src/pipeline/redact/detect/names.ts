import { anyOf, eachMatch, endOf, type Finding, HAS_HAN } from './finding.ts';
import { CHINESE_ROLES } from './key-rules.ts';
import { isChineseWording } from './prose-names/chinese-names.ts';
import { DOUBLE_SURNAMES, OTHER_SURNAMES, PLAIN_SURNAMES } from './prose-names/chinese-surnames.ts';
import { isWording } from './prose-names/latin-words.ts';

const PLAIN_SURNAME = anyOf(DOUBLE_SURNAMES, `[${PLAIN_SURNAMES}]`);
const SURNAME = anyOf(PLAIN_SURNAME, `[${OTHER_SURNAMES}]`);
/** Words that follow a name, since nothing else shows where a Chinese name ends. */
const NEXT_WORD =
  '电话|手机|号码|邮箱|地址|身份|证件|护照|卡号|账[号户]|银行|先生|女士|小姐|老师|同学|医生|经理|师傅|联系|申请|订单|反馈|投诉|表示|' +
  '[今昨明][天年]|[的是在住要想请说和与及或已了吗呢吧啊呀把被给我你您他她们这那不没有就也都还再打发来收买问]';
const GIVEN = `(?:(?!${NEXT_WORD})[\\u4e00-\\u9fff])`;
const NAME_ENDS = `(?=[^\\u4e00-\\u9fff]|$|${NEXT_WORD})`;
const NOT_IN_WORD = '(?<![一二两三几这那每多各哪首该此\\d紧主纸扩夸行园森桂吉树桥])';

const MOBILE = '1[3-9]\\d[ -]?\\d{4}[ -]?\\d{4}(?!\\d)';
const CHINESE = new RegExp(
  anyOf(
    `(?:我叫|[他她]叫|名叫|本人叫|(?:姓名|(?<![客用租商])户名|名字|${CHINESE_ROLES})(?:改[成为]|[是为叫])? ?)(${SURNAME}${GIVEN}{1,2}${NAME_ENDS}|${PLAIN_SURNAME}${GIVEN}{1,2})`,
    `(?:我是|本人|客户|顾客|用户|患者|乘客|旅客|员工|联系|老婆|老公|妻子|丈夫|儿子|女儿|父亲|母亲|朋友|同事|[转寄发打交]给)[是为]?(${PLAIN_SURNAME}${GIVEN}{1,2})${NAME_ENDS}`,
    `${NOT_IN_WORD}(${PLAIN_SURNAME}${GIVEN}{1,2})(?=先生|女士|小姐|住在|的?(?:电话|手机(?:号|[是为]|\\d)|邮箱|身份证|证件号|护照号|卡号|住址|地址|联系方式)|[ ，,(（]?${MOBILE})`,
    `(?<![\\u4e00-\\u9fff])(${SURNAME}${GIVEN}{1,2})(?=[ ，,/(（]{1,2}${MOBILE})`,
  ),
  'g',
);

const WORD = "(?:[A-ZÀ-ÞĀ-Ž]['’]?[A-Za-zß-ž]{1,24}(?:-[A-Za-zÀ-ž]{2,24})?|[A-Z]\\.(?= [A-Z]))";
const NEXT = `(?: (?:van |von |der |de |del |da |di |la |bin |al-){0,2}(?!SSN|DOB|ID\\b|Phone|Email|Tel\\b|And\\b)${WORD})`;
export const LATIN_NAME = `${WORD}${NEXT}{0,3}`;
const LATIN = new RegExp(
  anyOf(
    `\\b(?:(?:[Mm]y|[Hh]is|[Hh]er|[Ff]ull|[Ff]irst|[Ll]ast|'s) name(?: is|'s|’s)|(?:Mrs?|Ms|Mx|Miss|Dr|Prof)\\.?|Dear) (?!(?:Mrs?|Ms|Dr)\\b)(${LATIN_NAME})`,
    `\\b(?:I am|I['’]m|[Tt]his is|[Cc]ustomer|[Pp]atient|[Pp]assenger|[Cc]ardholder|[Rr]ecipient|[Aa]ccount holder|name of|on behalf of|under the name|[Ss]igned by|(?:[Rr]egards|Sincerely|Thanks|Cheers),\\r?\\n) ?(?:is )?\\b(${WORD}${NEXT}{1,2})`,
    `\\b[Mm]y name is ([a-z]{2,20}(?: (?!and\\b|i\\b)[a-z]{2,20})?)(?=[,.!\\n]|$| and\\b)`,
  ),
  'g',
);
const SURE_CUE = /name(?: is|.s) |^(?:M\w{1,3}|Dr|Prof)\.? |叫|[名字][是为]/;
const NOT_A_PERSON =
  /\b(?:agent|assistant|bot|ai|support|service|services|team|customer|user|sir|madam|inc|llc|ltd|corp|gmbh|co|company|bank|store|shop|hotel|plan|pro|api|id|name|number|portal|account|center|centre|care|success|order|not|wrong|claude|chatgpt|gemini|error|test|default)\b/i;
const WHOLE_CHINESE = new RegExp(
  `^${SURNAME}[\\u4e00-\\u9fff]{1,2}$|^[\\u4e00-\\u9fff]{2,8}·[\\u4e00-\\u9fff·]{2,12}$`,
);
const WHOLE_LATIN = new RegExp(`^(?:(?:Mrs?|Ms|Dr)\\.? )?${LATIN_NAME}$`);
const WHOLE_PLAIN = new RegExp(`^${PLAIN_SURNAME}${GIVEN}{1,2}$`);

/** Whether a value under a doubtful key, such as `customer` or `name`, has the shape of a person's name. */
export const looksLikeName = (value: string): boolean =>
  value.length <= 60 &&
  (WHOLE_CHINESE.test(value) || (WHOLE_LATIN.test(value.replaceAll('+', ' ')) && !NOT_A_PERSON.test(value)));

const BUSINESS = /(?:店|公司|厅|馆|院|行|部|局|所|站|厂|中心|超市|客服|物流|快递)$/;

/** Beside a phone or an email, a name may be one that no list or shape would tell: rare, in lower case or in another script. */
export function mayNamePerson(value: string): boolean {
  if (HAS_HAN.test(value))
    return /^\p{Script=Han}{2,5}$/u.test(value) && !BUSINESS.test(value) && !isChineseWording(value);
  if (!/^[\p{L}\p{M}'’-]{2,24}(?: [\p{L}\p{M}'’-]{1,24}){0,3}$/u.test(value) || NOT_A_PERSON.test(value)) return false;
  return !/\p{Script=Latin}/u.test(value) || (value.includes(' ') && !isWording(value, false, true));
}

/** Whether a value is a person's name with no further sign of it. */
export const isSurelyName = (value: string): boolean => WHOLE_PLAIN.test(value);

/** Whether what stands after a label such as `Passengers:` is the start of a sentence or a heading, and not a name. */
export function isProse(text: string, start: number, end: number, isAsked = false): boolean {
  const value = text.slice(start, end);
  if (HAS_HAN.test(value)) return !value.includes('·') && isChineseWording(value);
  return isWording(value, /^ (?!and\b)[a-z]/.test(text.slice(end, end + 5)), isAsked);
}

/** Finds names that a phrase points at: "my name is …", 户名…, …先生. */
export function findNames(text: string, found: Finding[]): void {
  const add = (match: RegExpExecArray): void => {
    const name = match[1] ?? match[2] ?? match[3] ?? match[4] ?? '';
    const [start, end] = [endOf(match) - name.length, endOf(match)];
    // After "my name is", 我叫 or "Mr" any word is a name. After "this is" or 客户 most are not.
    if (NOT_A_PERSON.test(name) || (!SURE_CUE.test(match[0]) && isProse(text, start, end))) return;
    found.push({ kind: 'name', start, end, cued: true });
  };
  if (HAS_HAN.test(text)) eachMatch(CHINESE, text, add);
  eachMatch(LATIN, text, add);
}
