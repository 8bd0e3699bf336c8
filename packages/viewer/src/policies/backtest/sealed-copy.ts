import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, hexToBytes, managedNonce } from '@noble/ciphers/utils.js';

/** From the collector, and different for each person. */
export interface Seal {
  name: string;
  key: string;
}

// A tab's storage reaches the disk, and a policy may hold real values. So the copy is encrypted, and the key stays in memory.
// The browser's own cryptography is missing on a page that is served over plain HTTP.
const cipherOf = ({ key }: Seal) => managedNonce(xchacha20poly1305)(new TextEncoder().encode(key));
const placeOf = ({ name }: Seal): string => `navlog.backtest.${name}`;

/** Keeps a value through a reload of this tab. `undefined` drops it. */
export function keepCopy(seal: Seal, value: unknown): void {
  // Storage throws where the browser forbids it or it is full. The tab still asks before it loses an edit.
  try {
    sessionStorage.removeItem(placeOf(seal));
    if (value === undefined) return;
    const sealed = cipherOf(seal).encrypt(new TextEncoder().encode(JSON.stringify(value)));
    sessionStorage.setItem(placeOf(seal), bytesToHex(sealed));
  } catch {}
}

export function readCopy<Value>(seal: Seal): Value | undefined {
  try {
    const sealed = hexToBytes(sessionStorage.getItem(placeOf(seal)) ?? '');
    return JSON.parse(new TextDecoder().decode(cipherOf(seal).decrypt(sealed)));
  } catch {
    return undefined;
  }
}
