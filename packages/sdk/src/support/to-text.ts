import { parseExactJson } from './exact-json.ts';

/** The most that is kept of one string, and of one whole value, in UTF-16 code units. */
export const MAX_STRING_LENGTH = 256 * 1024;
export const MAX_VALUE_LENGTH = 1024 * 1024;
const MAX_DEPTH = 64;

interface Walk {
  room: number;
  ancestors: object[];
}

/** A string as it is, and anything else as JSON. Never throws, and reads no more of a value than it keeps. */
export function toText(value: unknown): string | undefined {
  return typeof value === 'string' ? cut(value, MAX_STRING_LENGTH) : toJson(value);
}

/** Always valid JSON: what had to be left out is named in its place. */
export function toJson(value: unknown): string | undefined {
  return plainJson(value) ?? write({ value }, 'value', { room: MAX_VALUE_LENGTH, ancestors: [] });
}

/** Most values are small and plain, and for those the built-in writer gives the same text faster. */
export function plainJson(value: unknown): string | undefined {
  try {
    return roomAfter(value, MAX_STRING_LENGTH, 0) >= 0 ? JSON.stringify(value) : undefined;
  } catch {
    return undefined;
  }
}

/** Below zero for a value that is too large, or that holds anything but JSON data. */
function roomAfter(value: unknown, room: number, depth: number): number {
  if (typeof value === 'string') return room - value.length - 4;
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint' ? -1 : room - 8;
  if (depth >= MAX_DEPTH || 'toJSON' in value) return -1;
  let left = room - 4;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && left >= 0; index++) left = roomAfter(value[index], left, depth + 1);
    return left;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return -1;
  for (const key in value) {
    left = roomAfter((value as Record<string, unknown>)[key], left - key.length, depth + 1);
    if (left < 0) break;
  }
  return left;
}

export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // The copy lets go of the long original. Half a number could slip past redaction, so the last word goes too.
  const kept = Buffer.from(text.slice(0, length)).toString();
  const whole = kept.slice(0, -64) + kept.slice(-64).replace(/[\w@.+\ufffd-]+$/, '');
  return `${whole}…[truncated ${text.length - whole.length} characters]`;
}

function write(holder: object, key: string | number, walk: Walk): string | undefined {
  const depth = walk.ancestors.length;
  try {
    const value: unknown = (holder as Record<string, unknown>)[key];
    if (typeof value === 'object' && value !== null) return writeObject(value, walk);
    const json = writeScalar(value, walk);
    walk.room -= json?.length ?? 0;
    return json;
  } catch {
    walk.ancestors.length = depth;
    return '"[unreadable]"';
  }
}

function writeScalar(value: unknown, walk: Walk): string | undefined {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'string') return JSON.stringify(value);
  return JSON.stringify(cut(value, Math.min(MAX_STRING_LENGTH, Math.max(walk.room, 256))));
}

function writeObject(value: object, walk: Walk): string | undefined {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return `"[binary, ${value.byteLength} bytes]"`;
  if (walk.ancestors.includes(value)) return '"[circular]"';
  if (walk.ancestors.length >= MAX_DEPTH) return '"[nested too deeply]"';
  walk.ancestors.push(value);
  const json = writeContents(value, walk);
  walk.ancestors.pop();
  return json;
}

function writeContents(value: object, walk: Walk): string | undefined {
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return writeItems(value, walk);
  if (value instanceof Error) return writeFields({ name: value.name, message: value.message }, walk);
  const plain: unknown = 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value;
  return plain === value ? writeFields(value, walk) : write({ plain }, 'plain', walk);
}

function writeItems(items: Iterable<unknown>, walk: Walk): string {
  let json = '';
  for (const item of items) {
    if (json) json += ',';
    if (walk.room <= 0) return `[${json}"[truncated]"]`;
    walk.room -= 4;
    json += write({ item }, 'item', walk) ?? 'null';
  }
  return `[${json}]`;
}

function writeFields(fields: object, walk: Walk): string {
  let json = '';
  for (const key of Object.keys(fields)) {
    if (walk.room <= 0) return `{${json}${json && ','}"…":"[truncated]"}`;
    walk.room -= key.length + 4;
    const field = write(fields, key, walk);
    if (field !== undefined) json += `${json && ','}${JSON.stringify(cut(key, MAX_STRING_LENGTH))}:${field}`;
  }
  return `{${json}}`;
}

/** The data in JSON text that holds an object or an array, and any other value as it is. */
export function fromJsonText(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseExactJson(value);
  } catch {
    return value;
  }
}
