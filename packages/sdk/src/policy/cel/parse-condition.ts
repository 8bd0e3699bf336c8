import { parse } from '@bufbuild/cel';
import { lookalikeProblem } from '../pasted-text.ts';

const QUOTES = `'''|"""|'|"`;
const COMMENT = String.raw`//[^\r\n]*`;
const RAW_LITERAL = String.raw`r(?<raw>${QUOTES}).*?\k<raw>`;
const LITERAL = String.raw`b?(?<quote>${QUOTES})(?:\\.|[^\\])*?\k<quote>`;
/** In `a--1` the first minus subtracts. */
const DOUBLED_SIGN = String.raw`!!|(?<![\w)\]}'"]\s*)--`;
const NOT_ASCII = String.raw`[\u0080-\uffff]`;
const TOKEN = new RegExp([COMMENT, RAW_LITERAL, LITERAL, DOUBLED_SIGN, NOT_ASCII].join('|'), 'gis');

const ESCAPE = /^\\(?:[abfnrtv\\?"'`]|[0-3][0-7]{2}|[xX][\da-fA-F]{2})/;
const UNICODE_ESCAPE = /^\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8})/;

export const HAS_TAKES_A_FIELD = "has takes a field, as in has(args.coupon). For any other key write 'a-b' in args";

/**
 * Parses with the library, and refuses what that would read as something else.
 *
 * @throws {Error} on bad syntax
 */
export function parseCondition(source: string): ReturnType<typeof parse> {
  const parsed = parse(source.replace(TOKEN, (token, _raw, _quote, at) => vet(token, source, at)));
  for (const { exprKind: macro } of Object.values(parsed.sourceInfo?.macroCalls ?? {})) {
    // `has(has(a.b))` would become `has(a.b)`.
    const isHas = macro.case === 'callExpr' && macro.value.function === 'has';
    if (isHas && macro.value.args[0]?.exprKind.case !== 'selectExpr') throw new Error(HAS_TAKES_A_FIELD);
  }
  return parsed;
}

/** What to tell the writer of an expression that did not compile. */
export function problemOf(error: unknown, what: 'condition' | 'expression'): string {
  return (error as Error).message.replace(/^<input>:\d+:(\d+): /, `Bad ${what} at column $1: `);
}

function vet(token: string, source: string, at: number): string {
  // The library would blame the operator before it.
  const lookalike = token.length === 1 && lookalikeProblem(token);
  if (lookalike) throw new Error(`<input>:1:${at - source.lastIndexOf('\n', at)}: ${lookalike}`);
  // The library fails on a comment that ends the text or follows another. Spaces keep the columns of its errors.
  if (token.startsWith('//')) return ' '.repeat(token.length);
  // It drops both signs, and with them the error that an operand of the wrong type must give.
  if (token === '!!' || token === '--') throw new Error(`${token} converts nothing in CEL. Leave it out`);
  if (!/^r/i.test(token)) checkEscapes(token);
  return token;
}

/** The library keeps the backslash of an unknown escape, so in one pattern `\s` would work and `\b` would not. */
function checkEscapes(literal: string): void {
  const isBytes = /^b/i.test(literal);
  for (const { 0: written, index } of literal.matchAll(/\\./gsu)) {
    const rest = literal.slice(index);
    if (ESCAPE.test(rest) || (!isBytes && UNICODE_ESCAPE.test(rest))) continue;
    throw new Error(`${written} is not a valid escape. To keep backslashes, as in a pattern, write a raw string: r'…'`);
  }
}
