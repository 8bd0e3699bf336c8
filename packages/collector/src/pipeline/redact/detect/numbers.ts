import { getCountrySpecifications, isValidIBAN } from 'ibantools';
import { isPossiblePhoneNumber } from 'libphonenumber-js/min';
import { callingCodeOf } from '../normal-form.ts';
import { DATE } from './field-values.ts';
import { anyOf, before, digitsOf, eachMatch, endOf, type Finding } from './finding.ts';
import { isReference } from './references.ts';

interface Shape {
  kind: string;
  pattern: RegExp;
  confirm?: (value: string) => boolean;
  /** People type these straight after a word, as in `wx13912345678`. */
  mayTouchWords?: true;
}

const LONG_NUMBER = /\d(?:[ ().+/）-]{0,3}\d){8}/;
/** Nothing else is written like this, whatever word stands before it. */
const PUNCTUATED_PHONE = /^\+\d+[ (-]|^\(|^(?:1[ .-])?[1-9]\d\d[ .-]\d{3,4}[ .-]\d{4}$/;
const CARD_BRAND =
  /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14,17}|(?:4\d{3}|60\d\d|9558|9559)\d{15})$/;

export function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let index = 0; index < digits.length; index++) {
    const product = Number(digits[digits.length - 1 - index]) * (1 + (index % 2));
    sum += product > 9 ? product - 9 : product;
  }
  return sum % 10 === 0;
}

function isCard(value: string): boolean {
  const digits = digitsOf(value);
  // Written in a card's groups, a number needs only one of the two signs.
  if (digits !== value) return CARD_BRAND.test(digits) || (/^[3-69]/.test(digits) && passesLuhn(digits));
  // Most 19-digit numbers that begin with 4 are ids.
  return CARD_BRAND.test(digits) && passesLuhn(digits) && !/^4\d{18}/.test(digits);
}

const shape = (...parts: (RegExp | string)[]): RegExp => new RegExp(`(?<!\\d)${anyOf(...parts)}(?!\\d)`, 'g');

const SHAPES: Shape[] = [
  {
    // A province and a date of birth. The check digit is not asked for, since a mistyped id gives as much away.
    kind: 'cn_id',
    pattern: shape(
      /(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{4}[ -]?(?:19\d\d|20[0-3]\d)[ -]?(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])[ -]?\d{3}[\dXx]/,
    ),
    mayTouchWords: true,
  },
  {
    kind: 'card',
    pattern: shape(/\d{14,19}/, /\d{4}([ .+-]| {2}| - )(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})/, /62\d{4} \d{10,13}/),
    confirm: isCard,
  },
  {
    kind: 'card',
    pattern: shape(/\d{4}([ +-])\d{4}\1\d{4}\1\d{4}\1\d{1,3}/),
    confirm: (value) => isCard(value) && (passesLuhn(digitsOf(value)) || /^62.*\D\d{3}$/.test(value)),
  },
  {
    kind: 'phone',
    pattern: shape(/(?:(?:\(\+?86\)|(?:\+|00)?86)[ -]?)?1[3-9]\d(?:[ .+-]?\d{4}){2}/, /1[3-9]\d\d \d{3,4} \d{3,4}/),
    confirm: (value) => digitsOf(value).length >= 11 && !/^\d{4} \d{4} \d{4}$/.test(value),
    mayTouchWords: true,
  },
  {
    kind: 'phone',
    pattern: shape(
      /(?:1[ .-]?)?\(\d{3}\)[ .+-]?\d{3}[ .-]?\d{4}/,
      /(?:1[ .-]|001-)?[2-9]\d\d[ .-]\d{3}[ .-]\d{4}/,
      /[48]00-\d{4}-\d{3}/,
    ),
  },
  {
    // National numbers begin with a trunk zero, which no quantity does.
    kind: 'phone',
    pattern: shape(
      /[(（]0\d{1,4}[)）] ?\d{3,9}(?:[ -]\d{3,4})?/,
      /0[1-9]\d{0,4}[ /-]\d{3,8}(?:[ -]\d{3,5})?/,
      /(?<!\b[\da-f]{2} [\da-f]{2} )0[1-9](?:[ .-]\d\d){4}(?! [\da-f]{2} [\da-f]{2}\b)/,
      /0(?:10|2\d)[2-8]\d{7}|07\d{9}/,
    ),
    confirm: (value) =>
      digitsOf(value).length >= 10 &&
      digitsOf(value).length <= 15 &&
      !DATE.test(value) &&
      !/^\d{5}-\d{4,5}$/.test(value),
  },
  {
    kind: 'phone',
    pattern: shape(
      /\d{9,12}(?= ?[(（-]? ?(?:[Mm]obile|[Cc]ell|[Ff]ax|[Oo]ffice|[Hh]ome|[Ww]ork|[Dd]esk)(?![ a-z]{2}))/,
    ),
  },
  { kind: 'us_ssn', pattern: shape(/(?!000|666)\d{3}([ -])(?!00)\d\d\1(?!0000)\d{4}/) },
];

const PASSPORT = /(?<![\w-])(?:[EG]\d{8}|E[A-HJ-NP-Z]\d{7})(?![\w-])/g;
const INTERNATIONAL = /(?<![\d+])\(?\+ ?[1-9]\d{0,14}(?:(?:[ .-]|[ -]?\(|\)[ -]?)\d{1,12}){0,7}(?!\d)/g;
const IBAN = /[A-Z]{2}\d\d(?:[ +-]?[A-Z\d]){11,30}/gi;
const IBAN_SPECS = getCountrySpecifications();

/** Whether the digits are a number of their own, and not part of a hash, an id or a decimal. */
function standsAlone(text: string, match: RegExpExecArray, mayTouchWords = false): boolean {
  const left = before(text, match.index, 16);
  const right = text.slice(endOf(match), endOf(match) + 16);
  const isListed = mayTouchWords && /(?:^|[^\w.-])[1-9]\.$/.test(left) && text.length > match[0].length + 2;
  if ((/\d\.$/.test(left) && !isListed) || /^\.\d/.test(right)) return false;
  if (/\d\D+\d/.test(match[0]) && (/[\dA-Z]-$|[\da-f]{4}-$/.test(left) || /^-[\dA-Za-z]{5}|^-\d{1,4}-/.test(right)))
    return false;
  // `call_4539…` is an id with a prefix.
  if (!mayTouchWords && /(?<!card|cc|ssn|phone|tel)_$/i.test(left) && !/\D/.test(match[0])) return false;
  const touching = (/[A-Za-z\d]*$/.exec(left)?.[0] ?? '') + (/^[A-Za-z\d]*/.exec(right)?.[0] ?? '');
  if (!touching || /^(?:x|ext)\d{1,5}$/.test(touching)) return true;
  return mayTouchWords && /^[A-Za-z]+$/.test(touching) && /[g-z]/.test(touching);
}

function findInternational(text: string, match: RegExpExecArray, found: Finding[]): void {
  if (/^\+\d+\.\d{1,2}$/.test(match[0]) || DATE.test(match[0].slice(1)) || !callingCodeOf(digitsOf(match[0]))) return;
  // Another number may follow after a space, so try the longest reading first.
  const words = match[0].split(' ');
  const readings = words
    .map((_, dropped) => words.slice(0, words.length - dropped).join(' '))
    .filter((reading) => /^\d{8,16}$/.test(digitsOf(reading)));
  const phone =
    readings.length > 1
      ? (readings.find((reading) => isPossiblePhoneNumber(reading.replace(/[()]/g, ''))) ?? readings[0])
      : readings[0];
  if (!phone || (digitsOf(phone).length < 11 && !isPossiblePhoneNumber(phone.replace(/[()]/g, '')))) return;
  const start = match.index + (phone[0] === '(' && !/^\(\+[\d ]+\)/.test(phone) ? 1 : 0);
  const end = match.index + phone.length;
  if (PUNCTUATED_PHONE.test(phone) || !isReference(text, start, end)) found.push({ kind: 'phone', start, end });
}

function findIban(match: RegExpExecArray, found: Finding[]): void {
  IBAN.lastIndex = match.index + 4;
  const length = IBAN_SPECS[match[0].slice(0, 2).toUpperCase()]?.chars;
  if (!length) return;
  let end = 0;
  for (let count = 0; count < length && end < match[0].length; end++) if (/\w/.test(match[0].charAt(end))) count++;
  if (/\d/.test(match[0].charAt(end)) || !isValidIBAN(match[0].slice(0, end).replace(/\W/g, '').toUpperCase())) return;
  found.push({ kind: 'iban', start: match.index, end: match.index + end });
}

/** Finds numbers that their shape or checksum gives away, unless the words around them say what else they are. */
export function findNumbers(text: string, found: Finding[]): void {
  const add = (kind: string, match: RegExpExecArray): void => {
    const isSure = kind === 'phone' && PUNCTUATED_PHONE.test(match[0]);
    if (isSure || !isReference(text, match.index, endOf(match)))
      found.push({ kind, start: match.index, end: endOf(match) });
  };
  eachMatch(PASSPORT, text, (match) => add('passport', match));
  if (text.length >= 15) eachMatch(IBAN, text, (match) => findIban(match, found));
  if (!LONG_NUMBER.test(text)) return;
  eachMatch(INTERNATIONAL, text, (match) => findInternational(text, match, found));
  for (const { kind, pattern, confirm, mayTouchWords } of SHAPES) {
    eachMatch(pattern, text, (match) => {
      if ((confirm?.(match[0]) ?? true) && standsAlone(text, match, mayTouchWords)) add(kind, match);
      // A false start, such as a year before a card number, must not use up the real one's digits.
      else pattern.lastIndex = match.index + 1;
    });
  }
}
