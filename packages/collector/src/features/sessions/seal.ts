import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';

/** The parameters that hold what people type. */
export const SEALED_NAMES = ['q', 'user', 'tag'] as const;
export type SealedName = (typeof SEALED_NAMES)[number];

const PREFIX = 'sealed.';
const CIPHER = 'aes-128-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** Padding hides how long a value is. */
const BLOCK_BYTES = 32;

/** A key for each name, so that a role which may read tags cannot have a search read out as one. */
const keyFor = (key: Host['key'], name: SealedName): Buffer => Buffer.from(keyedHash(key, 'sealing', name), 'hex');

export const isSealed = (value: string): boolean => /^sealed\.[\w-]{40,}$/.test(value);

/** A text in a form fit for an address. It differs each time, so sealing a guess tells nothing. */
export function seal(key: Host['key'], name: SealedName, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyFor(key, name), nonce);
  const length = Buffer.byteLength(text);
  const padded = Buffer.alloc(length + BLOCK_BYTES - (length % BLOCK_BYTES));
  padded.write(text);
  return (
    PREFIX + Buffer.concat([nonce, cipher.update(padded), cipher.final(), cipher.getAuthTag()]).toString('base64url')
  );
}

/** Undefined if it was sealed under another key, or has been cut. */
export function unseal(key: Host['key'], name: SealedName, sealed: string): string | undefined {
  const bytes = Buffer.from(sealed.slice(PREFIX.length), 'base64url');
  const decipher = createDecipheriv(CIPHER, keyFor(key, name), bytes.subarray(0, NONCE_BYTES));
  const padded = decipher.setAuthTag(bytes.subarray(-TAG_BYTES)).update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
  try {
    decipher.final();
  } catch {
    return undefined;
  }
  return padded.toString('utf8', 0, padded.findLastIndex(Boolean) + 1);
}
