import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import { timeToText } from './functions/time.ts';
import { entriesOf, isMap } from './maps.ts';
import { Fault, Gap, typeName, type Value, withoutUint } from './value.ts';

/** A value as an application function takes it, by CEL's mapping to JSON: times become text, and bytes base64. */
export function toJsonValue(operand: Value): Value {
  const value = withoutUint(operand);
  if (typeof value === 'number' && !Number.isFinite(value)) return new Fault(`a function cannot be given ${value}`);
  if (typeof value !== 'object' || value === null || value instanceof Gap) return value;
  if (isReflectMessage(value)) return timeToText(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value)) {
    const items = value.map(toJsonValue);
    return items.find((item) => item instanceof Fault) ?? items;
  }
  if (!isMap(value)) return new Fault(`a function cannot be given a ${typeName(value)}`);
  const entries = entriesOf(value).map(([key, item]) => [String(withoutUint(key)), toJsonValue(item)] as const);
  return entries.find(([, item]) => item instanceof Fault)?.[1] ?? Object.fromEntries(entries);
}
