import { Fault } from './value.ts';

const ROUNDED = new Fault('a number is too long to compare exactly; pass long ids as strings or as BigInt');

/** Below, at or above zero, or NaN if either is. Two numbers that may be equal only through rounding give a fault. */
export function compareNumbers(left: number | bigint, right: number | bigint): number | Fault {
  if (typeof left === 'bigint' && typeof right === 'bigint') return Number(left - right);
  const rounded = Number(left);
  if (rounded !== Number(right)) return rounded - Number(right);
  return Math.abs(rounded) > Number.MAX_SAFE_INTEGER && Number.isFinite(rounded) ? ROUNDED : 0;
}

/** By code point. JavaScript's `<` goes by UTF-16 unit, which puts an emoji before a full-width letter. */
export function compareText(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}
