const SLOTS = 1024;
const MAX_BYTES = 100;

const known = new Array<string>(SLOTS).fill('');

function spells(text: string, bytes: Buffer, start: number): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) !== bytes[start + index]) return false;
  return true;
}

/** An attribute's key as text. The same few come in every span, and a string that V8 has hashed before is a cheaper key. */
export function knownKey(bytes: Buffer, start: number, end: number): string {
  if (end - start > MAX_BYTES) return bytes.toString('utf8', start, end);
  let hash = 0;
  for (let index = start; index < end; index++) hash = (Math.imul(hash, 31) + (bytes[index] as number)) | 0;
  const slot = hash & (SLOTS - 1);
  const text = known[slot] as string;
  if (text.length === end - start && spells(text, bytes, start)) return text;
  const key = bytes.toString('utf8', start, end);
  if (/^[ -~]*$/.test(key)) known[slot] = key;
  return key;
}
