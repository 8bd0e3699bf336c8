import { z } from 'zod';

const NUMBER =
  /^[+-]?(?:\d+|\d{1,3}(?:_\d{3})+|\d{1,3}(?:,\d{3}){2,}|\d{1,3},\d{3}(?=\.)|(?=\.))(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const ONE_COMMA = /^[1-9]\d{0,2},\d{3}$/;
const PERCENT = /^(\d+(?:\.\d+)?) ?%$/;

const WHOLE = 'Expected a whole number, such as 8000';
const SHARE = 'Expected a share, such as 0.05 or 5%';

/** What to say of a value that is no number. An issue does not name its schema, so this also tells the kind of number. */
export function expectedNumber(schema: unknown): string {
  if (schema instanceof z.ZodNumber && schema.isInt) return WHOLE;
  if (schema instanceof z.ZodNumber && schema.maxValue === 1) return SHARE;
  return 'Expected a plain number, such as 8000 or 0.5';
}

/** Each way to read a number as people write it. `1,500` has one where it must be whole, and otherwise two. Nobody writes 1 as `1,000`. */
export function readingsOfNumber(text: string, expected: string): number[] {
  if (NUMBER.test(text)) return [Number(text.replace(/[,_]/g, ''))];
  if (ONE_COMMA.test(text))
    return (expected === WHOLE || (expected !== SHARE && text.endsWith(',000')) ? [''] : ['', '.']).map((to) =>
      Number(text.replace(',', to)),
    );
  const [, percent] = PERCENT.exec(text) ?? [];
  return percent && expected === SHARE ? [Number(`${percent}e-2`)] : [];
}
