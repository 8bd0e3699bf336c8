import type { HostKey } from '../../host/keyring.ts';
import { sealText, unsealText } from '../../host/sealed-text.ts';

const PURPOSE = 'managed policy';

/**
 * A text that guards need exactly. Only one that holds a sensitive value is sealed, so the loss of the redaction key
 * takes no other with it.
 */
export interface KeptText {
  /** Redacted. */
  shown: string;
  /** The exact text, where that differs. */
  sealed: string | null;
}

export const seal = (key: HostKey, text: string): string => sealText(key.ring, PURPOSE, text);
export const unseal = (key: HostKey, sealed: string): string | undefined => unsealText(key.ring, PURPOSE, sealed);

export function keep(key: HostKey, exact: string, shown: string): KeptText {
  return { shown, sealed: shown === exact ? null : seal(key, exact) };
}

/** Undefined when the key that sealed it is missing. */
export const exactOf = (key: HostKey, { shown, sealed }: KeptText): string | undefined =>
  sealed === null ? shown : unseal(key, sealed);
