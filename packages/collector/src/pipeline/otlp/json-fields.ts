// Typed reads of parsed JSON. An absent field has its default, and a wrong one throws an error that never quotes it.
export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function object(value: unknown, field: string): JsonObject {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw new Error(`${field} must be an object`);
  return value;
}

export function list(value: unknown, field: string): unknown[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw new Error(`${field} must be an array`);
  return value;
}

export function objects(value: unknown, field: string): JsonObject[] {
  return list(value, field).map((item) => object(item, `each of ${field}`));
}

export function text(value: unknown, field: string): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'string') throw new Error(`${field} must be a string`);
  return value.toWellFormed();
}

export function integer(value: unknown, field: string): bigint {
  if (value === undefined || value === null) return 0n;
  if (Number.isInteger(value) || (typeof value === 'string' && /^-?\d{1,20}$/.test(value))) {
    return BigInt(value as number | string);
  }
  throw new Error(`${field} must be an integer`);
}
