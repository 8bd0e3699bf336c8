import { findDates } from '@navlog/sdk/origins';
import type { DecodedText } from './decoded-text.ts';
import { FIELDS, type Field } from './fields.ts';
import { eachMatch, endOf, type Finding, HAS_HAN, matchAt } from './finding.ts';
import { LONG_VALUE, readValue } from './value-reader.ts';

interface Phrase {
  field: Field;
  english: string;
  chinese: string;
}

const IS = "(?: (?:for|of|to|on) [\\w .@-]{1,30}?)?(?: is now| is| was| to|'s)";
const NUMBER_IS = '(?:[.,]? (?:the|its|new|number|num|no\\.?|#|is|was|me|us|him|her|them|back|at|on|to)){0,4}';
const CHINESE_IS = '(?:号码?)?(?:就?是|为|[改换设][成为]了?|设置[成为]|重置为)?';

const phrase = (field: Field, english: string, chinese: string): Phrase => ({ field, english, chinese });

const PHRASES = [
  phrase(
    FIELDS.password,
    `pass(?:word|code|phrase)${IS}|(?<=--)pass(?:word)?|(?:password|passwd|pwd)(?= (?:["'\`]|[a-z]{0,30}[\\d!@#$%^&*]))`,
    '密码|密碼|口令',
  ),
  phrase(
    FIELDS.code,
    '(?:pin|cvv2?|cvc|otp|(?:security|verification|one-time|sms|2fa) code)(?: code| number)?(?: is| was)?',
    '验证码|安全码',
  ),
  phrase(
    FIELDS.apiKey,
    `(?:api[ _-]?key|secret(?: key)?|access key)(?:${IS}|(?= \\w{0,30}\\d))`,
    '密钥|秘钥|[Kk]ey(?=[是为])',
  ),
  phrase(FIELDS.token, `token(?:${IS}|(?=[是为])${CHINESE_IS}|(?= [\\w-]{20}))|(?<=--)token`, '令牌'),
  phrase(
    FIELDS.phone,
    `(?:(?:tele|cell)?phone|mobile|cell|tel\\.?|fax|whatsapp|(?:call|text|ring|reach|contact)(?= me| us| him| her| them| back)|dial|my number)${NUMBER_IS}`,
    '电话|電話|手机|手機|座机|传真|拨打|致电|回电|联系方式',
  ),
  phrase(FIELDS.ssn, `(?:ssn|social security|social(?= is))${NUMBER_IS}`, ''),
  phrase(FIELDS.cnId, `id card${NUMBER_IS}`, '身份证|身份号码'),
  phrase(FIELDS.passport, `passport${NUMBER_IS}`, '护照|護照'),
  phrase(FIELDS.idNumber, `(?:driver'?s licen[cs]e|national id|tax id)${NUMBER_IS}`, '证件|驾驶证|通行证'),
  phrase(FIELDS.iban, `iban${NUMBER_IS}`, ''),
  phrase(FIELDS.card, `(?:card|cc|visa|mastercard|amex)${NUMBER_IS}`, '卡|[账帐]号|[账帐]户'),
  phrase(FIELDS.account, `(?:bank account|account (?:number|no\\.?))${NUMBER_IS}`, ''),
  phrase(
    FIELDS.birthDate,
    `(?:born(?: on| in)?|(?:date of birth|birth ?da(?:te|y)|dob|d\\.o\\.b\\.?)(?: \\([a-z/. -]{8,10}\\):|,? (?:which|it) is|${IS}(?: on)?| on| as| of| from| -| ?\\((?=\\w)|,)?)(?: the)?`,
    '(?<![发产诞發產誕])生[于於]|出生(?:日期|年月日?|在)?|生日在?',
  ),
  phrase(
    FIELDS.plate,
    `(?:(?:licen[cs]e|number|registration|my|with|vehicle|car) plates?|plate(?= number| no\\b| is)|(?:vehicle|car) reg(?:istration)?)${NUMBER_IS}`,
    '车牌|車牌(?:號碼?)?|牌照',
  ),
  phrase(
    FIELDS.address,
    'address(?: is| to| with)|(?:live|lives|living|reside|resides) (?:at|on)|(?:ship|shipped|deliver|delivered|send|sent|mail|moved)(?: it| them)? to',
    '地址|住址|住在|家住|[送寄][到至往]',
  ),
];
// Each phrase has a group of its own, which tells the one that matched.
const ENGLISH = new RegExp(`\\b(?:${PHRASES.map(({ english }) => `(${english})`).join('|')})(?![a-z])`, 'gi');
const CHINESE = new RegExp(`(?:${PHRASES.map(({ chinese }) => `(${chinese || '(?!)'})`).join('|')})${CHINESE_IS}`, 'g');
const GAP = /(?<=is|was|to|at|on|[是为成]) ?[:：]\s{0,2}| \*\*| ?#? ?/y;
const BORN_AFTER = /出生|生人?(?![\u4e00-\u9fff])|生的/;

function findAfter(pattern: RegExp, decoded: DecodedText, found: Finding[]): void {
  eachMatch(pattern, decoded.text, (match) => {
    const field = PHRASES.find((_, index) => match[index + 1] !== undefined)?.field;
    const gap = matchAt(GAP, decoded.text, endOf(match));
    const start = endOf(match) + gap.length;
    const first = decoded.text.charAt(start);
    // A bare cue before a colon or a closing quote is a label, which is read as one.
    if (!field || /[:=>|/,;)*]/.test(first) || (!gap && /["']/.test(first) && !/[是为成]$/.test(match[0]))) return;
    if (!gap && /[A-Za-z]$/.test(match[0]) && field !== FIELDS.phone) return;
    const end = readValue(decoded, start, field, 'phrase', found);
    if (end - start > LONG_VALUE) pattern.lastIndex = end;
  });
}

/** Finds the values that a phrase announces: "my password is …", 卡号…. */
export function findAnnouncedValues(decoded: DecodedText, found: Finding[]): void {
  findAfter(ENGLISH, decoded, found);
  if (!HAS_HAN.test(decoded.text)) return;
  findAfter(CHINESE, decoded, found);
  if (!BORN_AFTER.test(decoded.text)) return;
  for (const { start, end } of findDates(decoded.text))
    if (decoded.text.slice(end, end + 3).search(BORN_AFTER) === 0)
      found.push({ kind: 'birth_date', start, end, cued: true });
}
