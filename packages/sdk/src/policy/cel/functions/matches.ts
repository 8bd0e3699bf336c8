import { type CelFunc, CelScalar, celFunc, celMethod } from '@bufbuild/cel';
import { RE2JS } from 're2js';
import { Refusal } from './refusal.ts';

const { BOOL, STRING } = CelScalar;

/** @throws {Error} for a pattern that is not RE2, or that was surely meant to have a word boundary */
export function regexOf(pattern: string): RE2JS {
  if (pattern.includes('\b')) {
    throw new Refusal(
      "The pattern holds a backspace, which is what \\b means in a plain string. For a word boundary write r'…\\b…', " +
        'and keep it out of double quotes in YAML',
    );
  }
  return RE2JS.compile(pattern);
}

export const MATCHES: CelFunc[] = [
  celFunc('matches', [STRING, STRING], BOOL, (text, pattern) => regexOf(pattern).test(text)),
  celMethod('matches', STRING, [STRING], BOOL, function (pattern) {
    return regexOf(pattern).test(this);
  }),
];
