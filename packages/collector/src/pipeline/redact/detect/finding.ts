/** A stretch of decoded text that holds a sensitive value. */
export interface Finding {
  kind: string;
  start: number;
  end: number;
  /** Known only from a key or a cue, so nothing would find it where it stands alone. */
  cued?: true;
  /** Given away by a key, which is sure enough to hide the value throughout a session. */
  keyed?: boolean;
}

/** The kind of a finding that protects a reference number: findings of exactly that stretch are dropped. */
export const KEEP = '';

/** Stands in the decoded text for each character of a marker or note, so that no detector reads those. */
export const FILLER = '\u0001';

export const HAS_HAN = /[\u4e00-\u9fff]/;

/** Like `matchAll` for a global pattern that never matches empty text, without its cost of copying the pattern. */
export function eachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

/** What a sticky pattern matches at `index`, or empty text. */
export function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

export const before = (text: string, index: number, length: number): string =>
  text.slice(Math.max(0, index - length), index);

export const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** Joins regular expressions or their sources as alternatives. */
export const anyOf = (...parts: (RegExp | string)[]): string =>
  `(?:${parts.map((part) => (typeof part === 'string' ? part : part.source)).join('|')})`;
