// A job must know after a kill what it was looking for, and the database must not.
import type { Keyring } from '../../host/keyring.ts';
import { sealText, unsealText } from '../../host/sealed-text.ts';

const PURPOSE = 'erasure job';

export interface Sought {
  text: string;
  /** Those deleted so far. A late part of one belongs to it, whatever it holds. */
  sessionIds: string[];
}

export const seal = (keyring: Keyring, sought: Sought): string => sealText(keyring, PURPOSE, JSON.stringify(sought));

/** Undefined when no key at hand sealed it. */
export function unseal(keyring: Keyring, sealed: string): Sought | undefined {
  const text = unsealText(keyring, PURPOSE, sealed);
  return text === undefined ? undefined : JSON.parse(text);
}
