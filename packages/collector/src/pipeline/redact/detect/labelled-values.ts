import type { DecodedText } from './decoded-text.ts';
import type { Fields } from './fields.ts';
import { before, eachMatch, endOf, type Finding, matchAt } from './finding.ts';
import { LONG_VALUE, readValue } from './value-reader.ts';

const SEPARATOR = /(?<=[A-Za-z\u4e00-\u9fff]\d{0,2}["'*\]]{0,3} {0,16})(?:=>|:=|[:=：＝>])(?![:=]|\/\/)/g;
const GAP =
  /(?:\*\*(?=\s))?[ \t]{0,40}(?:\r?\n(?![^\r\n]{0,40}[:=：])[ \t]{0,40})?(?:<!\[CDATA\[|\[(?=["'])|[bu](?=')|\*\*)?/y;
const KEY_CHAR = /[\w\u4e00-\u9fff. -]/;
/** The key of `<input name="password" value=…>` and of `{'name': 'password', 'value': …}`. */
const NAMED_BEFORE = /\b(?:name|key)['"]? ?[:=] ?['"]([^'"]{1,60})['"][^<>{}()]*$/i;
const CLOSED_ELEMENT = /<!\[CDATA|[^<]{0,2000}(?:<\/|$)/y;
const NEAR_PERSON =
  /e?mail|phone|mobile|\b(?:tel|age|dob|ssn)\b|address|birth|gender|customer|patient|user|电话|手机|邮箱|地址|name\W{1,4}[\u4e00-\u9fff]/i;
const MAX_LABEL_LENGTH = 48;

function labelStart(text: string, end: number): number {
  let start = end;
  for (let spaces = 0; start > 0 && end - start < MAX_LABEL_LENGTH; start--) {
    const char = text.charAt(start - 1);
    if (!KEY_CHAR.test(char) || (char === ' ' && (++spaces === 3 || text[start - 2] === '.'))) break;
  }
  return start;
}

/** Finds the values of sensitive keys in text that is not JSON: headers, queries, logs, YAML, XML, Python, Markdown. */
export function findLabelledValues(decoded: DecodedText, fields: Fields, found: Finding[]): void {
  const { text } = decoded;
  eachMatch(SEPARATOR, text, (match) => {
    let end = match.index;
    while (` "'*]`.includes(text.charAt(end - 1))) end--;
    const start = labelStart(text, end);
    if (match[0] === '>' && !/<(?:\w+:)?$/.test(before(text, start, 12))) return;
    if (match[0] === '>' && !matchAt(CLOSED_ELEMENT, text, endOf(match))) return;
    // In `log('password:', value)` the quote after the colon closes the label.
    if (end === match.index && matchAt(/ ?["'][,)]/y, text, endOf(match))) return;
    // `//name:secret@host` is a URL's login, and ends at the host.
    if (before(text, start, 3) === '://') return;
    const label = text.slice(start, end);
    const { field } = fields.info(
      /(?:^| )value$/i.test(label) ? (NAMED_BEFORE.exec(before(text, end, 160))?.[1] ?? label) : label,
    );
    if (!field?.kind || (/^(?:OLD)?PWD$/.test(label) && text[endOf(match)] === '/')) return;
    // In code a bare `name` is mostly an agent's or a tool's, unless other facts of a person stand near.
    if (/^ *name$/.test(label) && !NEAR_PERSON.test(text.slice(Math.max(0, start - 100), end + 100))) return;
    const isQuery =
      match[0] === '=' &&
      (/[?&]/.test(text.charAt(start - 1)) || matchAt(/[^\s&"']{1,200}&\w+=/y, text, endOf(match)) !== '');
    const gap = matchAt(GAP, text, endOf(match));
    const isAssignment = /[=>]/.test(match[0]);
    // After `key=` with nothing, what follows is the next pair.
    if (isAssignment && match[0] !== '>' && gap.includes('\n')) return;
    const valueEnd = readValue(
      decoded,
      endOf(match) + gap.length,
      field,
      isAssignment ? 'assignment' : 'label',
      found,
      isQuery,
    );
    if (found.at(-1)?.end === valueEnd || valueEnd - match.index > LONG_VALUE)
      SEPARATOR.lastIndex = Math.max(valueEnd, endOf(match));
  });
}
