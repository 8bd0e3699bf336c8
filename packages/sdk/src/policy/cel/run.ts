import { libraryFunction } from './library.ts';
import { isMap, keysOf } from './maps.ts';
import { asGap, BINARY, unsettled } from './operators.ts';
import { AtLeast, SomeItems } from './partly-known.ts';
import { otherKeysOf, type Value } from './value.ts';

export type Tracer = 'origin' | 'untrusted';

/** A part of a condition that asks something of the history, and whose answer is small enough to record. */
export interface Question {
  /** As the condition writes it. */
  text: string;
  /** The same, and for which item of each macro around it. */
  call(): string;
  /** The answer depends on which sources the policy distrusts. */
  traces: boolean;
  run: Run;
}

export interface HistoryScope {
  readonly request: Value;
  readonly calls: Value;
  /** The facts show that the application has a function of this name. */
  isReplaced(name: Tracer): boolean;
  trace(name: Tracer, operand: Value): Value;
  answer(question: Question, scope: Scope): Value;
}

/** What a condition runs against. */
export interface Scope {
  readonly history: HistoryScope;
  variable(name: string): Value;
  /** The result of an application function, or the gap that stands for it. */
  result(call: string, name: string, args: Value[]): Value;
}

/** A compiled expression. */
export type Run = (scope: Scope) => Value;

export function oncePerScope(run: Run): Run {
  let last: Scope | undefined;
  let value: Value;
  return (scope) => {
    if (scope !== last) {
      value = run(scope);
      last = scope;
    }
    return value;
  };
}

export function logical(settledBy: boolean, left: Run, right: Run): Run {
  return (scope) => {
    const first = left(scope);
    if (first === settledBy) return settledBy;
    const second = right(scope);
    return second === settledBy ? settledBy : unsettled(first, second);
  };
}

export function conditional(test: Run, then: Run, otherwise: Run): Run {
  return (scope) => {
    const choice = test(scope);
    return typeof choice === 'boolean' ? (choice ? then : otherwise)(scope) : asGap(choice);
  };
}

/** `map` and `filter` add to a list of their own, so it can grow in place. */
export function accumulate(total: Run, addition: Run): Run {
  const add = BINARY.get('_+_');
  return (scope) => {
    const [list, items] = [total(scope), addition(scope)];
    if (!Array.isArray(list) || !Array.isArray(items)) return add?.(list, items);
    list.push(items[0]);
    return list;
  };
}

export function sizeOf(operand: Run): Run {
  const general = libraryFunction('size');
  return (scope) => {
    const value = operand(scope);
    if (Array.isArray(value)) return BigInt(value.length);
    if (value instanceof SomeItems) return new AtLeast(value.known.length, value.gap);
    return isMap(value) ? (otherKeysOf(value) ?? BigInt(keysOf(value).length)) : general([value]);
  };
}
