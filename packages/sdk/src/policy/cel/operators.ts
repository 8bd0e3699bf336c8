import { isCelUint } from '@bufbuild/cel';
import { compareNumbers, compareText } from './compare.ts';
import { equals } from './equals.ts';
import { libraryFunction } from './library.ts';
import { isMap, lookUp } from './maps.ts';
import {
  Fault,
  Gap,
  gapOf,
  isNumeric,
  otherKeysOf,
  RedactedText,
  typeName,
  Unknown,
  type Value,
  withoutUint,
} from './value.ts';

export type Binary = (left: Value, right: Value) => Value;

const UNORDERED = new Fault('NaN is neither more nor less than a number');
const NO_DIVISOR = new Fault('a number is divided by zero');
const NO_REMAINDER = new Fault('% needs a whole number other than zero on its right');

function ordering(name: string, holds: (order: number) => boolean): [string, Binary] {
  const general = libraryFunction(name);
  const compare: Binary = (left, right) => {
    if (isNumeric(left) && isNumeric(right)) {
      const order = compareNumbers(left, right);
      if (typeof order !== 'number') return order;
      // CEL has `a <= b` agree with `!(a > b)`, which no answer for NaN does.
      return Number.isNaN(order) ? UNORDERED : holds(order);
    }
    if (typeof left === 'string' && typeof right === 'string') return holds(compareText(left, right));
    return isCelUint(left) || isCelUint(right)
      ? compare(withoutUint(left), withoutUint(right))
      : general([left, right]);
  };
  return [name, compare];
}

/** Every JSON number is a double, so plain CEL would refuse `args.amount * 2`. Here the two kinds of number mix. */
function arithmetic(name: string, calculate: (left: number, right: number) => number | Fault): [string, Binary] {
  const general = libraryFunction(name);
  return [
    name,
    (left, right) => {
      if (!isNumeric(left) || !isNumeric(right)) return general([left, right]);
      // Only a double's zero gives infinity or NaN. An int's is an error, whatever it divides.
      if (right === 0n && name === '_/_') return NO_DIVISOR;
      const hasDouble = typeof left === 'number' || typeof right === 'number';
      return hasDouble ? calculate(Number(left), Number(right)) : general([left, right]);
    },
  ];
}

function isIn(item: Value, container: Value): Value {
  if (item instanceof Fault || container instanceof Gap) return gapOf(item, container);
  if (isMap(container)) {
    if (item instanceof Gap) return gapOf(item, null);
    const found = lookUp(container, item);
    if (found instanceof Fault) return found;
    return found !== undefined || (otherKeysOf(container) ?? false);
  }
  if (!Array.isArray(container)) return new Fault(`in cannot look inside ${typeName(container)}`);
  let result: false | Gap = false;
  for (const member of container) {
    const same = equals(item, member);
    if (same === true) return true;
    result ||= same;
  }
  return result;
}

function index(container: Value, key: Value): Value {
  if (container instanceof Gap || key instanceof Gap) return gapOf(container, key);
  const position = withoutUint(key);
  let found: Value;
  if (isMap(container)) found = lookUp(container, key);
  else if (Array.isArray(container) && isNumeric(position)) found = container[Number(position)];
  else return new Fault(`${typeName(container)} cannot be indexed by ${typeName(key)}`);
  return found === undefined ? (otherKeysOf(container) ?? new Fault('an index finds nothing')) : found;
}

/** A test that holds for redacted text if it holds for a part that is still known. */
function textTest(
  name: string,
  test: (text: string, part: string) => boolean,
  known: [number, number?],
): [string, Binary] {
  const general = libraryFunction(name, true);
  return [
    name,
    (text, part) => {
      if (typeof part !== 'string') return general([text, part]);
      if (typeof text === 'string') return test(text, part);
      const holds = text instanceof RedactedText && text.pieces.slice(...known).some((piece) => test(piece, part));
      return holds || general([text, part]);
    },
  ];
}

/** The operators and methods of two operands that run here, for speed or to see through a gap. */
export const BINARY = new Map<string, Binary>([
  ['_==_', equals],
  ['_!=_', (left, right) => not(equals(left, right))],
  ordering('_<_', (order) => order < 0),
  ordering('_<=_', (order) => order <= 0),
  ordering('_>_', (order) => order > 0),
  ordering('_>=_', (order) => order >= 0),
  arithmetic('_+_', (left, right) => left + right),
  arithmetic('_-_', (left, right) => left - right),
  arithmetic('_*_', (left, right) => left * right),
  arithmetic('_/_', (left, right) => left / right),
  arithmetic('_%_', (left, right) => (Number.isInteger(right) && right !== 0 ? left % right : NO_REMAINDER)),
  ['@in', isIn],
  ['_[_]', index],
  textTest('contains', (text, part) => text.includes(part), [0]),
  textTest('startsWith', (text, part) => text.startsWith(part), [0, 1]),
  textTest('endsWith', (text, part) => text.endsWith(part), [-1]),
]);

export function not(value: Value): boolean | Gap {
  return typeof value === 'boolean' ? !value : asGap(value);
}

/** The gap that a value gives where a boolean is needed. */
export function asGap(value: Value): Gap {
  return value instanceof Gap ? gapOf(value, null) : new Fault(`expected true or false, got ${typeName(value)}`);
}

/** `&&` or `||` of two operands of which neither settles it. The unknown one still might, so it outranks a fault. */
export function unsettled(left: Value, right: Value): boolean | Gap {
  if (typeof left === 'boolean') return typeof right === 'boolean' ? right : asGap(right);
  if (typeof right === 'boolean') return asGap(left);
  const gaps = [asGap(left), asGap(right)] as const;
  const unknowns = gaps.filter((gap) => gap instanceof Unknown);
  const unknown = unknowns.find(({ pending }) => pending) ?? unknowns[0];
  if (!unknown) return gaps[0];
  return new Unknown(unknown.why, unknown.pending, unknowns.length < 2 || unknowns.some(({ mayFault }) => mayFault));
}
