import { attributesUnder } from '../../../model/history/lazy-attributes.ts';
import type { Attributes } from '../../../model/records.ts';
import type { Fields } from '../values.ts';

/** Lists flattened into attributes: `prefix.2.role` becomes the `role` of an item. Items come in index order. */
export function indexedItems(attributes: Attributes | Fields, prefix: string): Fields[] {
  const items = new Map<number, Fields>();
  for (const key of Object.keys(attributesUnder(attributes as Attributes, prefix))) {
    if (!key.startsWith(prefix)) continue;
    const dot = key.indexOf('.', prefix.length);
    const index = Number(key.slice(prefix.length, dot));
    if (dot < 0 || !Number.isInteger(index)) continue;
    const item: Fields = items.get(index) ?? Object.create(null);
    item[key.slice(dot + 1)] = attributes[key];
    items.set(index, item);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}
