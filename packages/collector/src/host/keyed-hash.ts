import { createHmac } from 'node:crypto';

/** Stands for values that are only ever compared. Without the key, the database offers no way to test a guess at them. */
export function keyedHash(key: Uint8Array, ...values: string[]): string {
  return createHmac('sha256', key).update(JSON.stringify(values)).digest('hex').slice(0, 32);
}
