import { isUtf8 } from 'node:buffer';

export function integerValue(value: bigint): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** JSON, in which records are stored, has no NaN or infinity. */
export function doubleValue(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

/** The redactor can only vouch for text, so other bytes are replaced by their size. */
export function bytesValue(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : `[binary data, ${bytes.length} bytes]`;
}
