// A job must know after a kill what it was looking for, and the database must not.
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { type Keyring, keysOf } from '../../host/keyring.ts';

const CIPHER = 'aes-256-gcm';

export interface Sought {
  text: string;
  /** Those deleted so far. A late part of one belongs to it, whatever it holds. */
  sessionIds: string[];
}

const cipherKey = (key: Uint8Array): Buffer => createHmac('sha256', key).update('erasure job').digest();

export function seal({ lasting }: Keyring, sought: Sought): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, cipherKey(lasting), nonce);
  const body = Buffer.concat([cipher.update(JSON.stringify(sought)), cipher.final()]);
  return [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64')).join(' ');
}

/** Undefined when no key at hand sealed it. */
export function unseal(keyring: Keyring, sealed: string): Sought | undefined {
  const [nonce, tag, body] = sealed.split(' ').map((part) => Buffer.from(part, 'base64')) as [Buffer, Buffer, Buffer];
  for (const key of keysOf(keyring)) {
    try {
      const decipher = createDecipheriv(CIPHER, cipherKey(key), nonce).setAuthTag(tag);
      return JSON.parse(Buffer.concat([decipher.update(body), decipher.final()]).toString());
    } catch {
      // Another key may fit.
    }
  }
  return undefined;
}
