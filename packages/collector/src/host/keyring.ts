import { createHmac } from 'node:crypto';

/** The redaction keys at hand. Plain data, so that it can be posted to a worker thread. */
export interface Keyring {
  /** Makes new markers. */
  current: Uint8Array;
  /** These only find what was stored under them. */
  earlier: Uint8Array[];
  /** The store's oldest key at hand. What is only compared, such as a budget's running total, so outlasts a rotation. */
  lasting: Uint8Array;
}

/** The lasting key, for a feature's own hashes, signatures and seals, with the ring that it is from. */
export type HostKey = Uint8Array & { ring: Keyring };

export const hostKeyOf = (ring: Keyring): HostKey => Object.assign(Buffer.from(ring.lasting), { ring });

export const keyringOf = (key: Uint8Array): Keyring => ({ current: key, earlier: [], lasting: key });

export const keysOf = ({ current, earlier }: Keyring): Uint8Array[] => [current, ...earlier];

/** Names a key, and gives nothing of it away. */
export const fingerprintOf = (key: Uint8Array): string =>
  createHmac('sha256', key).update('fingerprint').digest('hex').slice(0, 16);
