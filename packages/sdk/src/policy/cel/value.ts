import { type CelValue, celType, isCelType, isCelUint } from '@bufbuild/cel';

/**
 * What a condition computes with: JSON values as they are (a whole number too long for a double is a bigint), the CEL
 * library's own objects for times, bytes, unsigned numbers and types, a `Map` where keys are not text, and `Gap`.
 */
export type Value = unknown;

/** A call of an application function whose result the facts lack. */
export interface PendingCall {
  /** The call as the condition writes it, which names its result in the facts. */
  call: string;
  name: string;
  args: Value[];
}

/** Stands where a value could not be had. It passes through every operator that needs the value. */
export class Gap {
  readonly why: string;

  constructor(why: string) {
    this.why = why;
  }
}

/** The condition is at fault, or the data does not fit it. */
export class Fault extends Gap {}

/** There is a value, and the facts do not hold it. */
export class Unknown extends Gap {
  readonly pending: PendingCall | undefined;
  /** One of the ways in which it could turn out is a fault. */
  readonly mayFault: boolean;

  constructor(why: string, pending?: PendingCall, mayFault = false) {
    super(why);
    this.pending = pending;
    this.mayFault = mayFault;
  }
}

/** Text that redaction changed. What stands between its markers is still known. */
export class RedactedText extends Unknown {
  readonly text: string;
  /** The text before, between and after the markers. */
  readonly pieces: string[];
  /** Each marker stands for one value, and nothing was cut. */
  readonly isWhole: boolean;

  constructor(text: string, pieces: string[], isWhole: boolean) {
    super('it needs a value that was redacted');
    this.text = text;
    this.pieces = pieces;
    this.isWhole = isWhole;
  }
}

/** Comes of a history with a part missing. Where what is known does not settle an operation, `gap` is its result. */
export class PartlyKnown<Known = unknown> extends Gap {
  readonly known: Known;
  readonly gap: Gap;

  constructor(known: Known, gap: Gap) {
    super(gap.why);
    this.known = known;
    this.gap = gap;
  }
}

/** On a map of which only some keys are known: the gap that stands for any other. */
export const OTHER_KEYS = Symbol('other keys');

export function otherKeysOf(record: object): Unknown | undefined {
  return (record as { [OTHER_KEYS]?: Unknown })[OTHER_KEYS];
}

export function isRecord(value: Value): value is Record<string, Value> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // The library's types are plain objects too.
  return (prototype === Object.prototype || prototype === null) && !isCelType(value);
}

export function isNumeric(value: Value): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** A uint as the bigint that it holds, for where the kind of a number does not matter. */
export function withoutUint(value: Value): Value {
  return isCelUint(value) ? value.value : value;
}

/** The items of a list or the values of a map. Anything else has none. */
export function itemsOf(value: Value): Iterable<Value> {
  if (Array.isArray(value) || value instanceof Map) return value.values();
  return isRecord(value) ? Object.values(value) : [];
}

/** The gap as the result of an operation on it: redacted text that went through a function is simply unknown. */
export function passOn(gap: Gap): Gap {
  if (gap instanceof PartlyKnown) return gap.gap;
  return gap instanceof RedactedText ? new Unknown(gap.why) : gap;
}

/** The gap that two operands give, at least one of which is a gap. A fault is certain, so it comes first. */
export function gapOf(left: Value, right: Value): Gap {
  return passOn((left instanceof Gap && !(right instanceof Fault && left instanceof Unknown) ? left : right) as Gap);
}

/** The first gap in a value, at any depth. */
export function findGap(value: Value): Gap | undefined {
  if (typeof value !== 'object') return undefined;
  if (value instanceof Gap) return passOn(value);
  for (const item of itemsOf(value)) {
    const gap = findGap(item);
    if (gap) return gap;
  }
  return undefined;
}

export function typeName(value: Value): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'list';
  if (isNumeric(value)) return 'number';
  if (isRecord(value) || value instanceof Map) return 'map';
  if (typeof value !== 'object' || value instanceof Gap) return typeof value;
  return celType(value as CelValue)
    .name.replace('google.protobuf.', '')
    .toLowerCase();
}
