import { CHINESE_ROLES } from './fields.ts';
import { anyOf, eachMatch, endOf, type Finding } from './finding.ts';

/** Surnames that seldom begin an ordinary word, so a weak cue is enough. */
const PLAIN_SURNAME = anyOf(
  '欧阳|司马|上官|诸葛|慕容|皇甫|令狐|夏侯|司徒|尉迟|长孙|宇文|公孙|端木',
  '[王李张刘陈杨赵吴徐孙朱胡郭林罗郑梁宋唐韩冯邓曹彭肖萧董袁潘蒋蔡杜魏吕丁沈姚卢姜崔谭廖贾韦邹孟秦邱尹薛闫阎侯邵郝龚覃戴孔汤傅蒲裴岑聂倪葛詹阮翟俞鲍邢祁喻虞庞樊殷陳張劉楊趙吳孫鄭]',
);
const SURNAME = anyOf(
  PLAIN_SURNAME,
  '[黄周马何高谢许曾田于余叶程苏任钟陆汪范金石夏付方白熊江段雷龙黎史陶贺毛顾万钱严武莫向常温康施文牛洪安易颜乔伍庄章鲁岳申耿关兰焦左柳甘祝包宁尚符舒柯纪梅童凌毕单季霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙华齐房滕屈饶解牟艾尤阳穆卓古吉缪简项连褚娄窦戚景党费卫冷晏席柏宗瞿桂佟臧闵邬卞姬仇栾刁沙荣巫寇桑郎甄丛仲敖佘池麻苑迟邝黃馬謝許葉蘇]',
);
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

/** Whether a value is a person's name with no further sign of it. */
export const isSurelyName = (value: string): boolean => WHOLE_PLAIN.test(value);

/** Finds names that a phrase points at: "my name is …", 户名…, …先生. */
export function findNames(text: string, found: Finding[]): void {
  const add = (match: RegExpExecArray): void => {
    const name = match[1] ?? match[2] ?? match[3] ?? match[4] ?? '';
    if (!NOT_A_PERSON.test(name))
      found.push({ kind: 'name', start: endOf(match) - name.length, end: endOf(match), cued: true });
  };
  if (/[\u4e00-\u9fff]/.test(text)) eachMatch(CHINESE, text, add);
  eachMatch(LATIN, text, add);
}
