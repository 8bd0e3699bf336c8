import { compileExpression } from '../cel/compile-condition.ts';
import { BINARY, type Binary } from '../cel/operators.ts';
import type { Scope } from '../cel/run.ts';
import { Fault, Gap, gapOf, passOn, type Value, withoutUint } from '../cel/value.ts';
import { CALL_VARIABLES } from '../scope.ts';
import { type Amount, fromUnits, MAX_UNITS, readUnits, toUnits } from './amount.ts';

const NO_NUMBER = new Fault('the amount is not a number');
const NEGATIVE = new Fault('the amount is negative');
const TOO_LARGE = new Fault('the amount is a trillion or more');
const ONE = toUnits('1');

function exactly(calculate: (left: bigint, right: bigint) => bigint | Fault): Binary {
  return (left: Value, right: Value) => {
    if (left instanceof Gap || right instanceof Gap) return gapOf(left, right);
    const [first, second] = [readUnits(withoutUint(left)), readUnits(withoutUint(right))];
    const units = first === undefined || second === undefined ? NO_NUMBER : calculate(first, second);
    return units instanceof Fault ? units : Number(fromUnits(units));
  };
}

/** In a sum, `"900"` is a number, `+` never joins text, and `/` keeps its fraction. */
const OPERATORS = new Map([
  ...BINARY,
  ['_+_', exactly((left, right) => left + right)],
  ['_-_', exactly((left, right) => left - right)],
  ['_*_', exactly((left, right) => (left * right) / ONE)],
  ['_/_', exactly((left, right) => (right === 0n ? new Fault('a number is divided by zero') : (left * ONE) / right))],
]);

/** @throws {Error} as `compileExpression` does, and for a call of an application function */
export function compileSum(source: string): (scope: Scope) => Amount | Gap {
  const { run, functions } = compileExpression(source, {
    variables: CALL_VARIABLES,
    paths: new Map(),
    operators: OPERATORS,
  });
  if (functions.length > 0) throw new Error(`A sum cannot call the function "${functions[0]}"`);
  return (scope) => {
    const value = run(scope);
    if (value instanceof Gap) return passOn(value);
    const units = readUnits(withoutUint(value));
    if (units === undefined) return NO_NUMBER;
    return units < 0n ? NEGATIVE : units >= MAX_UNITS ? TOO_LARGE : fromUnits(units);
  };
}
