import { itemsOf, type Value } from './value.ts';

/** In characters, where an item of a list or a map counts as eight. */
const MAX_SIZE = 8_000_000;
const ITEM_SIZE = 8;

/** Whether a function's operands, or what it could make of them, are too large. It stops a value from doubling for ever. */
export function isTooLarge(name: string, operands: Value[]): boolean {
  const lengths = operands.map((operand) => (operand as { length?: number } | null)?.length ?? 0);
  const [whole = 0, second = 0, third = 0] = lengths;
  const growth = name === 'replace' ? (whole / Math.max(second, 1)) * third : name === 'join' ? whole * second : 0;
  return roomAfter(operands, MAX_SIZE - growth) < 0;
}

function roomAfter(value: Value, room: number): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return room - value.length;
  let left = room;
  for (const item of itemsOf(value)) {
    if (left < 0) break;
    left = roomAfter(item, left - ITEM_SIZE);
  }
  return left;
}
