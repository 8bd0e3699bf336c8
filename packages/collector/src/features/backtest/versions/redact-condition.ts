import type { Redactor } from '../../../pipeline/redact/redactor.ts';

const PATH = String.raw`\b(?:args|user|tags)(?:\.\w+|\[\d+\]|\[['"][^'"\]]{1,200}['"]\]){1,20}`;
const LITERAL = String.raw`'[^']*'|"[^"]*"|\b\d+\b`;
const LIST = String.raw`\[\s*(?:${LITERAL})(?:\s*,\s*(?:${LITERAL}))*`;
const COMPARISON = new RegExp(
  String.raw`(${PATH})\s*(?:[=!]=|in\b|\.(?:contains|startsWith|endsWith)\()\s*(?:${LITERAL}|${LIST})|(?:${LITERAL})\s*[=!]=\s*(${PATH})`,
  'g',
);
const PARTS = new RegExp(`${PATH}|(${LITERAL})`, 'g');

/**
 * Any text of a policy, redacted. Some values, such as a bare phone number, are known only by their key, and in a
 * condition that is the field which they are compared with.
 */
export function redactCondition(text: string, redactor: Redactor): string {
  return redactor.uncutText(text).replace(COMPARISON, (comparison, left?: string, right?: string) => {
    const field = (left ?? right ?? '').replace(/\[['"]?|['"]?\]/g, (bracket) => (bracket[0] === '[' ? '.' : ''));
    return comparison.replace(PARTS, (part, literal?: string) => {
      const value = literal?.replace(/^['"]|['"]$/g, '');
      const hidden = value && redactor.attribute(field, value);
      return hidden === value ? part : `'${hidden}'`;
    });
  });
}
