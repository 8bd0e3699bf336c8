import { before } from '../detect/finding.ts';
import type { Hit } from '../marking.ts';
import { Splicer } from './splicer.ts';

/** Each one costs a pass over the text. */
const MAX_ECHOES = 64;
const JSON_SCALARS = /^(?:[\d\s.,eE+[\]-]|true|false|null)+$/;
const NONE: Hit[] = [];

/** Whether a value is particular enough that the same text elsewhere is surely the same thing. */
export function isDistinctive(kind: string, value: string): boolean {
  if (value.length > 200 || /["\\\p{Cc}]/u.test(value)) return false;
  if (kind === 'name') return /^\p{Script=Han}{2}|\S \S/u.test(value);
  return value.length >= 6 && /\d|[!@#$%^&*]/.test(value);
}

/** The hidden values that are worth looking for elsewhere, longest first so that none leaves part of another behind. */
export function echoesOf(hits: Hit[]): Hit[] {
  let echoes: Map<string, Hit> | undefined;
  for (const hit of hits) {
    if (!hit.echoes) continue;
    echoes ??= new Map();
    if (echoes.size < MAX_ECHOES) echoes.set(hit.value, hit);
  }
  return echoes ? [...echoes.values()].sort((a, b) => b.value.length - a.value.length) : NONE;
}

function standsAlone(text: string, start: number, spelling: string): boolean {
  const left = before(text, start, 40);
  const right = text.slice(start + spelling.length, start + spelling.length + 40);
  if (left.endsWith('\\')) return false;
  if (/^\w/.test(spelling) && /[A-Za-z\d]$/.test(left) && !/\\(?:[nrt]|u[\da-f]{4})$/i.test(left)) return false;
  if (/\w$/.test(spelling) && !spelling.includes('\\') && /^[A-Za-z\d]/.test(right)) return false;
  // A marker in the place of a JSON number would not be JSON.
  return !(JSON_SCALARS.test(spelling) && /(?:[:,[.+-]|\\[nrt])\s*$|^\s+$/.test(left) && /^\s*[,\]}.\\]/.test(right));
}

function replaceSpelling(text: string, spelling: string, hit: Hit, hits: Hit[]): string {
  const output = new Splicer(text);
  for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length)) {
    if (!standsAlone(text, at, spelling)) continue;
    output.replace(at, at + spelling.length, hit.marker);
    hits.push(hit);
  }
  return output.toString();
}

/** Hides the other places where redacted text still holds a value that a key or cue gave away. */
export function hideEchoes(redacted: string, echoes: Hit[], hits: Hit[]): string {
  let text = redacted;
  const hasEscapes = echoes.length > 0 && text.includes('\\u');
  for (const hit of echoes) {
    text = replaceSpelling(text, hit.value, hit, hits);
    if (!hasEscapes || !/[^ -~]/.test(hit.value)) continue;
    for (const backslashes of ['\\', '\\\\', '\\\\\\\\']) {
      const escaped = hit.value.replace(
        /[^ -~]/g,
        (char) => `${backslashes}u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
      text = replaceSpelling(text, escaped, hit, hits);
    }
  }
  return text;
}
