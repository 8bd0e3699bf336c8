import { z } from 'zod';

const MAX_DEPTH = 64;

/** Values as a guard holds them: a whole number is a bigint only when a double would round it. */
function exact(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH) throw new RangeError(`Values may nest ${MAX_DEPTH} deep`);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value)) return value.map((item) => exact(item, depth + 1));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, exact(item, depth + 1)]));
}

export const data = z.unknown().transform((value, context) => {
  try {
    return exact(value);
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});
export const text = z.string().optional();
export const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: 'Expected a time such as 2027-01-15T18:00:00+08:00',
  })
  .optional();
