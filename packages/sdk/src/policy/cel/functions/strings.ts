import { type CelFunc, CelScalar, celFunc, celMethod, listType } from '@bufbuild/cel';
import { Refusal } from './refusal.ts';

const { DYN, INT, STRING } = CelScalar;
const LIST = listType(DYN);
const ESCAPED = '\x07\b\f\n\r\t\v\\"';
const ESCAPES = 'abfnrtv\\"';

/** Where a position falls in JavaScript's string. CEL counts code points, and an emoji is one of them but two units. */
function unitsBefore(text: string, position: bigint): number {
  const characters = [...text];
  if (position < 0 || position > characters.length) throw new Refusal('a position lies outside the text');
  return characters.slice(0, Number(position)).join('').length;
}

function positionOf(text: string, units: number): bigint {
  return units < 0 ? -1n : BigInt([...text.slice(0, units)].length);
}

/** At most `limit` pieces, of which the last keeps the rest. A negative limit is none. */
function atMost(limit: bigint, pieces: string[], separator: string): string[] {
  if (limit === 0n) return [];
  if (limit < 0 || limit >= pieces.length) return pieces;
  const last = Number(limit) - 1;
  return [...pieces.slice(0, last), pieces.slice(last).join(separator)];
}

function charAt(this: string, position: bigint): string {
  const [character = ''] = this.slice(unitsBefore(this, position));
  return character;
}

function indexOf(this: string, part: string, from?: bigint): bigint {
  return positionOf(this, this.indexOf(part, from === undefined ? 0 : unitsBefore(this, from)));
}

function lastIndexOf(this: string, part: string, from?: bigint): bigint {
  return positionOf(this, this.lastIndexOf(part, from === undefined ? this.length : unitsBefore(this, from)));
}

function substring(this: string, start: bigint, end?: bigint): string {
  if (end !== undefined && end < start) throw new Refusal('a substring cannot end before it starts');
  return this.slice(unitsBefore(this, start), end === undefined ? this.length : unitsBefore(this, end));
}

function split(this: string, separator: string, limit = -1n): string[] {
  return atMost(limit, separator ? this.split(separator) : [...this], separator);
}

function replace(this: string, part: string, replacement: string, count = -1n): string {
  const pieces = part ? this.split(part) : ['', ...this, ''];
  return atMost(count < 0 ? count : count + 1n, pieces, part).join(replacement);
}

function reverse(this: string): string {
  return [...this].reverse().join('');
}

function quote(text: string): string {
  const escaped = [...text].map((char) => (ESCAPED.includes(char) ? `\\${ESCAPES[ESCAPED.indexOf(char)]}` : char));
  return `"${escaped.join('')}"`;
}

export const STRINGS: CelFunc[] = [
  celMethod('charAt', STRING, [INT], STRING, charAt),
  celMethod('indexOf', STRING, [STRING], INT, indexOf),
  celMethod('indexOf', STRING, [STRING, INT], INT, indexOf),
  celMethod('lastIndexOf', STRING, [STRING], INT, lastIndexOf),
  celMethod('lastIndexOf', STRING, [STRING, INT], INT, lastIndexOf),
  celMethod('substring', STRING, [INT], STRING, substring),
  celMethod('substring', STRING, [INT, INT], STRING, substring),
  celMethod('split', STRING, [STRING], LIST, split),
  celMethod('split', STRING, [STRING, INT], LIST, split),
  celMethod('replace', STRING, [STRING, STRING], STRING, replace),
  celMethod('replace', STRING, [STRING, STRING, INT], STRING, replace),
  celMethod('reverse', STRING, [], STRING, reverse),
  celFunc('strings.quote', [STRING], STRING, quote),
];
