import { isCelUint } from '@bufbuild/cel';
import { compareNumbers } from './compare.ts';
import { Fault, isNumeric, isRecord, typeName, type Value, withoutUint } from './value.ts';

/** A map whose keys are all text is a plain object, as in JSON. One with other keys is a `Map`, since 1 is not '1'. */
export type MapValue = Record<string, Value> | Map<Value, Value>;

export function isMap(value: Value): value is MapValue {
  return isRecord(value) || value instanceof Map;
}

export function keysOf(map: MapValue): Value[] {
  return map instanceof Map ? [...map.keys()] : Object.keys(map);
}

export function entriesOf(map: MapValue): [Value, Value][] {
  return map instanceof Map ? [...map] : Object.entries(map);
}

export function buildMap(entries: [Value, Value][]): MapValue | Fault {
  const seen = new Set<Value>();
  for (const [key] of entries) {
    if (typeof key === 'number') return new Fault('a key must be text, an int or a bool, not a double');
    if (typeof key === 'object' && !isCelUint(key)) return cannotBeKey(key);
    seen.add(withoutUint(key));
  }
  if (seen.size < entries.length) return new Fault('a map has the same key twice');
  return entries.every(([key]) => typeof key === 'string') ? Object.fromEntries(entries) : new Map(entries);
}

/** The value under a key, or undefined. Numbers of any kind find each other, so a JSON 2.0 finds the key 2. */
export function lookUp(map: MapValue, key: Value): Value {
  const wanted = withoutUint(key);
  if (typeof wanted === 'object') return cannotBeKey(key);
  if (!(map instanceof Map)) return typeof key === 'string' && Object.hasOwn(map, key) ? map[key] : undefined;
  for (const [written, value] of map) {
    const own = withoutUint(written);
    const order = isNumeric(own) && isNumeric(wanted) ? compareNumbers(own, wanted) : undefined;
    if (order instanceof Fault) return order;
    if (order === 0 || own === wanted) return value;
  }
  return undefined;
}

function cannotBeKey(key: Value): Fault {
  return new Fault(`${typeName(key)} cannot be a key`);
}
