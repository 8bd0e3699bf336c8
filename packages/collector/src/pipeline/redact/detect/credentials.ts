import { findInField } from './field-values.ts';
import { FIELDS } from './fields.ts';
import { anyOf, eachMatch, endOf, type Finding, matchAt } from './finding.ts';

/** Prefixes that vendors give their keys so that scanners can find them. */
export const VENDOR_KEY = new RegExp(
  `(?<![A-Za-z\\d])${anyOf(
    /sk-[\w-]{20}[\w-]*/,
    /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|gsk|hf|r8|npm|dop_v1|shp(?:at|ss|ca)|lin_api|ntn|sbp|sb_secret|lsv2_(?:pt|sk)|pcsk|sntry[su])_[A-Za-z\d]{16}\w*/,
    /(?:xox[abeprs]|xapp|glpat|gldt|glrt|xai|pplx|tvly|nvapi|pypi|GOCSPX|sq0atp|sq0csp)-[\w-]{16}[\w-]*/,
    /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/,
    /(?:LTAI|AKID|AKLT)[A-Za-z\d]{12}[A-Za-z\d]*/,
    /(?:AIza|ya29\.|hvs\.)[\w-]{24}[\w-]*/,
    /SG\.[\w-]{16,32}\.[\w-]{32,64}/,
    /(?:SK|dapi|key-)[\da-f]{32}(?![A-Za-z\d])/,
  )}`,
  'g',
);
const JWT = /(?<![\w-])eyJ[\w-]{8}[\w-]*\.[\w-]*\.[\w-]*(?:\.[\w-]+\.[\w-]+)?/g;
const BOT_TOKEN = /(?<!\d)\d{8,10}:AA[\w-]{32,34}/g;
const BEARER = /\b(?:Bearer|bearer|Basic)[ +]([\w.~+/-]{12}[\w.~+/=-]*)/g;
const WEBHOOK =
  /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks|\/open-apis\/bot\/v2\/hook)\/([\w/-]{20,200})/g;
const PEM_START = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const PEM_END = /-----END [A-Z\d ]{0,30}-----/g;
const MAX_PEM_LENGTH = 16_384;
/** What is left of a key whose end was cut off. */
const PEM_BODY = /(?:\s{1,16}[A-Za-z\d+/=]{16,4096}){0,256}(?:\r?\n[A-Za-z\d+/=]{1,15}(?![ \w]))?/y;
/** A password in a URL may hold an unescaped `@`, so it runs to the last one before the host. */
const URL_LOGIN =
  /:\/\/[^\s/:@"'<>]{0,100}(?:@[\w.-]{1,60})?:(?!\d{1,5}[/?,])([^\s/"<>]{1,200}|[^\s@"<>]{1,200})(?=@[\w[])|:\/\/([\w-]{24,200})(?=@)/g;
const COMMAND = new RegExp(
  anyOf(
    /\bcurl\b.{0,200}? (?:-u|--user) ?["']?[^\s:]{1,100}:([^\s"']{1,200})/,
    /\b(?:mysql\w{0,5}\b.{0,100}? -p|sshpass -p ?|redis-cli\b.{0,100}? -a |docker login\b.{0,100}? -p )["']?([^\s"']{1,200})/,
    /\b(?:IDENTIFIED BY|identified by|PASSWORD) '([^'\n]{1,200})/,
    /(?<![\w:/])[\w.-]{1,60}:([^\s@]{1,200})(?=@tcp\()/,
  ),
  'g',
);
const MAY_HOLD_COMMAND = / -[upa-]|BY '|by '|WORD '|@tcp/;
const MAY_HOLD_TOKEN = /eyJ|:AA|earer|Basic|hook/;

const captured = (match: RegExpExecArray): string => match.findLast((group) => group !== undefined) ?? '';

function findPrivateKeys(text: string, found: Finding[]): void {
  eachMatch(PEM_START, text, (match) => {
    const body = endOf(match);
    const next = text.indexOf('-----BEGIN', body) >>> 0;
    PEM_END.lastIndex = 0;
    const footer = PEM_END.exec(text.slice(body, Math.min(next, body + MAX_PEM_LENGTH)));
    const length = footer ? endOf(footer) : matchAt(PEM_BODY, text, body).length;
    if (length > 0) found.push({ kind: 'private_key', start: match.index, end: body + length });
  });
}

/** Finds credentials by their shape, or by their place in a URL, header or command. */
export function findCredentials(text: string, found: Finding[]): void {
  const add = (kind: string, match: RegExpExecArray): void => {
    const value = captured(match);
    // Words joined by hyphens, such as the name of a package, are no key.
    if (/\d|[a-z][A-Z]|^[A-Z]{20}/.test(value) && !/^sk(?:-[a-z\d]{1,12}){3,}$/.test(value.slice(0, 200))) {
      found.push({ kind, start: endOf(match) - value.length, end: endOf(match) });
    }
  };
  const addPassword = (match: RegExpExecArray): boolean =>
    findInField(FIELDS.password, text, endOf(match) - captured(match).length, endOf(match), found);
  eachMatch(VENDOR_KEY, text, (match) => add('api_key', match));
  if (MAY_HOLD_TOKEN.test(text)) {
    for (const pattern of [JWT, BOT_TOKEN, BEARER, WEBHOOK]) eachMatch(pattern, text, (match) => add('token', match));
  }
  if (text.includes('PRIVATE KEY')) findPrivateKeys(text, found);
  if (text.includes('://')) eachMatch(URL_LOGIN, text, addPassword);
  if (MAY_HOLD_COMMAND.test(text)) eachMatch(COMMAND, text, addPassword);
}
