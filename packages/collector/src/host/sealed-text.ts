// For what a feature must read back exactly, and the database must not show.
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { type Keyring, keysOf } from './keyring.ts';

const CIPHER = 'aes-256-gcm';

const cipherKey = (key: Uint8Array, purpose: string): Buffer => createHmac('sha256', key).update(purpose).digest();

export function sealText({ lasting }: Keyring, purpose: string, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, cipherKey(lasting, purpose), nonce);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return [nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64')).join(' ');
}

/** Undefined when no key at hand sealed it. */
export function unsealText(keyring: Keyring, purpose: string, sealed: string): string | undefined {
  const [nonce, tag, body] = sealed.split(' ').map((part) => Buffer.from(part, 'base64')) as [Buffer, Buffer, Buffer];
  for (const key of keysOf(keyring)) {
    try {
      const decipher = createDecipheriv(CIPHER, cipherKey(key, purpose), nonce).setAuthTag(tag);
      return Buffer.concat([decipher.update(body), decipher.final()]).toString();
    } catch {
      // Another key may fit.
    }
  }
  return undefined;
}
