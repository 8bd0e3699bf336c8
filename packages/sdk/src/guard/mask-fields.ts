import { MAX_DEPTH } from '../policy/facts.ts';
import { isThenable } from '../support/timers.ts';

const MASKED = '[masked]';

/** Hides the named fields at any depth and in any letter case. The tool's own data is never changed. */
export function maskFields(data: unknown, names: readonly string[]): unknown {
  // A query builder gives its rows only when it is awaited.
  if (isThenable(data)) return Promise.resolve(data).then((rows) => maskFields(rows, names));
  const hidden = new Set(names.map((name) => name.toLowerCase()));
  const seen = new Map<object, unknown>();

  function mask(value: unknown, depth: number): unknown {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
    if (seen.has(value)) return seen.get(value);
    if (depth >= MAX_DEPTH) return MASKED;
    // A way back to this object would lead to its unmasked self.
    seen.set(value, MASKED);
    const masked = maskObject(value, depth + 1);
    seen.set(value, masked);
    return masked;
  }

  /** An object with nothing to hide is kept as it is, class and all. */
  function maskObject(value: object, depth: number): unknown {
    const plain: unknown = 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value;
    if (plain !== value) {
      const masked = mask(plain, depth);
      return masked === plain ? value : masked;
    }
    const entries = value instanceof Map ? [...value] : Object.entries(value instanceof Set ? [...value] : value);
    const masked = entries.map(
      ([key, item]) => [key, hidden.has(String(key).toLowerCase()) ? MASKED : mask(item, depth)] as const,
    );
    if (masked.every(([, item], index) => Object.is(item, entries[index]?.[1]))) return value;
    if (value instanceof Map) return new Map(masked);
    const items = masked.map(([, item]) => item);
    return Array.isArray(value) ? items : value instanceof Set ? new Set(items) : Object.fromEntries(masked);
  }

  return mask(data, 0);
}
