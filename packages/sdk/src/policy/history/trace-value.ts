import type { Origin, OriginKind } from '../../origins/source.ts';
import { OneOf } from '../cel/partly-known.ts';
import type { Tracer } from '../cel/run.ts';
import { toJsonValue } from '../cel/to-json-value.ts';
import { Gap, itemsOf, passOn, RedactedText, type Value } from '../cel/value.ts';

const MOST_TRUSTED_FIRST: readonly OriginKind[] = ['common', 'user', 'system', 'tool', 'none'];

function* singleValuesOf(value: Value): Generator<Value> {
  if (value instanceof RedactedText && value.isWhole) yield value.text;
  else if (typeof value !== 'object' || value instanceof Gap) yield value;
  else for (const item of itemsOf(value)) yield* singleValuesOf(item);
}

/**
 * `origin(x)` or `untrusted(x)`. `gap` stands for a part of the session that is missing, where any value may have had
 * a more trusted origin than the rest shows.
 */
export function traceValue(name: Tracer, operand: Value, trace: (value: Value) => Origin, gap: Gap | undefined): Value {
  let least = 0;
  let hidden: Gap | undefined;
  let isDoubtful = false;
  for (const value of singleValuesOf(toJsonValue(operand))) {
    if (value instanceof Gap) {
      hidden ??= passOn(value);
      continue;
    }
    const { from, untrusted } = trace(value);
    if (!gap && (name === 'untrusted' ? untrusted : from === 'none')) return name === 'untrusted' || from;
    isDoubtful ||= untrusted || from === 'none';
    least = Math.max(least, MOST_TRUSTED_FIRST.indexOf(from));
  }
  if (hidden) return hidden;
  if (name === 'untrusted') return (isDoubtful && gap) || false;
  return gap && least > 1 ? new OneOf(MOST_TRUSTED_FIRST.slice(1, least + 1), gap) : MOST_TRUSTED_FIRST[least];
}
