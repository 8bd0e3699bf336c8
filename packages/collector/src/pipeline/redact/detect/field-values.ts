import { dateAt, findDates } from '@navlog/sdk/origins';
import { decodeBase64 } from './base64.ts';
import type { Field, Reading } from './fields.ts';
import { digitsOf, eachMatch, endOf, FILLER, type Finding } from './finding.ts';
import { looksLikeName } from './names.ts';
import { fitsPlate } from './plates.ts';

const PLACEHOLDER =
  /^(?:null|nil|none|undefined|true|false|n\/a|unknown|string|str|x{3,}|\W?(?:redacted|hidden|masked|filtered)\W?|<[\w -]+>|\$\{[\w.:-]+\}|\$[A-Z_]+|\{\{[\w. ]+\}\}|无|未知|未填写|未设置)$/i;
const SCHEME = /^(?:bearer|basic|token|digest|negotiate|ntlm|api-?key|bot|oauth|aws4-hmac-sha256)[ +]+/i;
const COOKIE = /(?<=^|;) *([^=;\s]{1,200})=([^;]+)/g;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;
export const DATE = /^(?:(?:19|20)\d\d[-./][01]?\d[-./][0-3]?\d|[0-3]?\d[-./][0-3]?\d[-./](?:19|20)\d\d)(?!\d)/;

const hasDigits = (value: string, min: number, max: number): boolean => {
  const count = value.length > 60 ? 0 : digitsOf(value).length;
  return count >= min && count <= max;
};

/** A key is only a hint: `address` may hold a host, and `token` a word. These say whether a value fits its key. */
const FITS: Record<Reading, (value: string) => boolean> = {
  anything: () => true,
  password: () => true,
  cookie: (value) => value.length >= 8 && !/\s/.test(value),
  code: (value) => /^(?=.*\d)[A-Za-z\d]{3,10}$/.test(value),
  secret: (value) =>
    value.length >= 6 && !/[^!-~\r\n]/.test(value) && (/\d|[a-z][A-Z]|[!@#$%^&*+=]/.test(value) || value.length >= 12),
  random: (value) =>
    value.length >= 24 && !/[^A-Za-z\d+/=]/.test(value) && [/\d/, /[a-z]/, /[A-Z]/].every((sort) => sort.test(value)),
  authorization: (value) =>
    !/[^!-~]/.test(value) && ((value.length >= 12 && /\d/.test(value)) || /^\S+:./.test(decodeBase64(value) ?? '')),
  phone: (value) =>
    hasDigits(value, 7, 17) && /^[\d\s().+/（）-]+(?:(?:x|ext\.?|转) ?\d+)?$/i.test(value) && !DATE.test(value),
  card: (value) => hasDigits(value, 12, 19) && /^\d[\d .+-]+$/.test(value),
  account: (value) => hasDigits(value, 6, 30) && /^\d[\d .+-]+$/.test(value),
  document: (value) => hasDigits(value, 5, 32) && /^[A-Za-z\d ().+-]+$/.test(value) && !DATE.test(value),
  name: (value) => value.length <= 80 && /^[\p{L}\p{M} .,'’·•+-]+$/u.test(value) && !/^\p{Script=Han}{7}/u.test(value),
  maybe_name: looksLikeName,
  address: (value) =>
    value.length >= 4 &&
    value.length <= 300 &&
    /[\p{L}.,][\s+]|[\s+]\p{L}|\p{Script=Han}/u.test(value) &&
    !/:\/\/|@/.test(value),
  // A part of a date, a year or a count of seconds is as telling under such a key.
  date: (value) => /^-?\d{1,13}$/.test(value) || dateAt(value, 0) === value,
  plate: fitsPlate,
  thing: () => false,
  label: () => false,
  approver: () => false,
  content: () => false,
  reference: () => false,
  amount: () => false,
  identifier: () => false,
};

const isBlank = (value: string): boolean =>
  !/[\p{L}\p{N}]/u.test(value) || (value.length < 80 && PLACEHOLDER.test(value));

/** Adds what is sensitive in `text` from `from` to `to`, which is the whole value of a key. Returns whether it fits the key. */
export function findInField(
  { kind, reading }: Field,
  text: string,
  from: number,
  to: number,
  found: Finding[],
  keyed = false,
): boolean {
  const padded = text.slice(from, to);
  const value = padded.trim();
  const start = to - padded.trimStart().length;
  const add = (offset: number, part: string): boolean => {
    // A password may be all symbols, but not a row of stars or a marker.
    const isSymbols = reading === 'password' && /^[!-/:-@[-`{-~]{6,}$/.test(part) && new Set(part).size > 2;
    if (isBlank(part) && !isSymbols) return false;
    found.push({ kind, start: start + offset, end: start + offset + part.length, cued: true, keyed });
    return true;
  };
  if (reading === 'cookie' && /=[^=]/.test(value)) {
    eachMatch(COOKIE, value, (match) => {
      const [, name = '', content = ''] = match;
      if (!COOKIE_ATTRIBUTE.test(name)) add(endOf(match) - content.length, content);
    });
    return true;
  }
  const dates = reading === 'date' ? findDates(value) : [];
  for (const date of dates) add(date.start, value.slice(date.start, date.end));
  if (dates.length > 0) return true;
  const scheme = kind === 'token' || kind === 'api_key' ? SCHEME.exec(value)?.[0] : undefined;
  if (scheme) return add(scheme.length, value.slice(scheme.length));
  if (reading === 'address' && value.includes(FILLER) && !/\d/.test(value)) return false;
  return FITS[reading](value) && add(0, value);
}
