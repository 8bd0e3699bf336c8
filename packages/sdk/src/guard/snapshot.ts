import { Fault } from '../policy/cel/value.ts';
import { isTooDeep, MAX_DEPTH } from '../policy/facts.ts';
import { parseExactJson, stringifyExactJson } from '../support/exact-json.ts';
import { fromJsonText } from '../support/to-text.ts';

export interface Snapshot {
  /** Undefined for a value that JSON cannot hold. */
  json: string | undefined;
  /** For such a value, a fault: a rule that reads it denies, and the others are not disturbed. */
  value: unknown;
}

/** A value as it will be recorded. Judging this, and not the live object, is what lets a back-test agree. */
export function snapshot(value: unknown, what: string): Snapshot {
  try {
    const json = stringifyExactJson(value) ?? 'null';
    const copy = parseExactJson(json);
    if (!isTooDeep(copy)) return { json, value: copy };
  } catch {
    // Circular, or deep enough to overflow the stack.
  }
  return { json: undefined, value: new Fault(`${what} must be JSON data of at most ${MAX_DEPTH} levels`) };
}

/** Some frameworks hand over arguments as JSON text. */
export function snapshotArguments(args: unknown): Snapshot {
  return snapshot(args === undefined ? {} : fromJsonText(args), 'the arguments');
}
