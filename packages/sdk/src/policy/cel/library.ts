import {
  type CelResult,
  CelScalar,
  type CelValue,
  celEnv,
  celFunc,
  celList,
  celMap,
  celUint,
  isCelError,
  isCelList,
  isCelMap,
  parse,
  plan,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { CONVERSIONS } from './functions/conversions.ts';
import { FORMAT } from './functions/format.ts';
import { MATCHES } from './functions/matches.ts';
import { Refusal } from './functions/refusal.ts';
import { STRINGS } from './functions/strings.ts';
import { DURATION, TIME_FIELDS, TIMESTAMP } from './functions/time.ts';
import { isTooLarge } from './is-too-large.ts';
import { buildMap, entriesOf, isMap } from './maps.ts';
import { Fault, findGap, typeName, type Value } from './value.ts';

const { UINT } = CelScalar;
/** The library holds the quotient to the range of an int. */
const DIVIDE_UINT = celFunc('_/_', [UINT, UINT], UINT, (left, right) => celUint(left.value / right.value));

/** A later overload replaces an earlier one, so ours stand wherever the library departs from the specification. */
const environment = celEnv({
  funcs: [...strings, ...STRINGS, ...MATCHES, ...CONVERSIONS, ...TIME_FIELDS, FORMAT, DIVIDE_UINT],
});
const constant = (source: string): Value => plan(environment, parse(source))();

/** The names that CEL gives its types, for `type(x) == string`. */
export const TYPES = new Map<string, Value>([
  ...['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'type', 'uint'].map(
    (name) => [name, constant(name)] as const,
  ),
  [TIMESTAMP.name, TIMESTAMP],
  [DURATION.name, DURATION],
]);

/** How many arguments a standard function or method can take, apart from the receiver. Empty if there is none such. */
export function aritiesOf(name: string, isMethod: boolean): number[] {
  const overloads = [...(environment.funcs.find(name) ?? [])].filter(
    ({ target }) => isMethod === (target !== undefined),
  );
  return [...new Set(overloads.map((overload) => overload.arguments.length))].sort();
}

/** One of CEL's standard functions or operators. A method takes its receiver as the first operand. */
export function libraryFunction(name: string, isMethod = false): (operands: Value[]) => Value {
  let call: ReturnType<typeof planCall> | undefined;
  return (operands) => {
    if (isTooLarge(name, operands)) return new Fault('a value is too large');
    const gap = findGap(operands);
    if (gap) return gap;
    call ??= planCall(name, isMethod, operands.length);
    const result = call(Object.fromEntries(operands.map((operand, index) => [`x${index}`, toLibrary(operand)])));
    if (!isCelError(result)) return fromLibrary(result);
    if (result.cause instanceof Refusal) return new Fault(result.cause.message);
    // The library's own messages quote the values, and a reason must hold no transcript.
    return new Fault(`${name.replace(/^[_@]|_$/g, '')} cannot be applied to ${operands.map(typeName).join(' and ')}`);
  };
}

function planCall(name: string, isMethod: boolean, count: number): (operands: Record<string, CelValue>) => CelResult {
  const names = Array.from({ length: count }, (_, index) => `x${index}`);
  const { expr } = parse(isMethod ? `${names.shift()}.f(${names})` : `f(${names})`);
  // An operator's name, such as `_+_`, cannot be written as a call.
  if (expr.exprKind.case === 'callExpr') expr.exprKind.value.function = name;
  return plan(environment, expr);
}

function toLibrary(value: Value): CelValue {
  if (Array.isArray(value)) return celList(value.map(toLibrary));
  if (!isMap(value)) return value as CelValue;
  return celMap(new Map(entriesOf(value).map(([key, item]) => [key as string, toLibrary(item)])));
}

function fromLibrary(value: CelValue): Value {
  if (isCelList(value)) return Array.from(value, fromLibrary);
  if (isCelMap(value)) return buildMap(Array.from(value, ([key, item]) => [key, fromLibrary(item)]));
  return value;
}
