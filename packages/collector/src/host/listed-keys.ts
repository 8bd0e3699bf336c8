// A marker does not show which key made it, so a store lists the keys that it has been written with.
import type { Database, Queries } from '../store/database/database.ts';
import { readSetting, writeSetting } from '../store/database/settings.ts';
import { KEY_VARIABLE, type KeyPlace, keyFileOf } from './key-sources.ts';
import { fingerprintOf, type Keyring, keysOf } from './keyring.ts';

/** The key that collectors have agreed on. It is all that 0.1.0 recorded. */
export const AGREED_KEY = 'key_fingerprint';
export const KEY_LIST = 'key_fingerprints';

export interface ListedKey {
  fingerprint: string;
  /** An admin has said that it is gone for good. */
  lost?: true;
}

/** Oldest first. */
export async function readListedKeys(queries: Queries): Promise<ListedKey[]> {
  const list = await readSetting(queries, KEY_LIST);
  if (list !== undefined) return JSON.parse(list);
  const fingerprint = await readSetting(queries, AGREED_KEY);
  return fingerprint === undefined ? [] : [{ fingerprint }];
}

/** Puts each key in its place in the list, or else at the end. */
export async function writeListedKeys(trx: Queries, keys: ListedKey[]): Promise<void> {
  const byFingerprint = new Map([...(await readListedKeys(trx)), ...keys].map((key) => [key.fingerprint, key]));
  await writeSetting(trx, KEY_LIST, JSON.stringify([...byFingerprint.values()]));
}

/** Call it before storing anything that these keys have marked. */
export async function listKeys(db: Database, fingerprints: string[]): Promise<void> {
  const listed = await readListedKeys(db.read);
  if (fingerprints.every((wanted) => listed.some(({ fingerprint, lost }) => fingerprint === wanted && !lost))) return;
  const keys = fingerprints.map((fingerprint) => ({ fingerprint }));
  await db.write((trx) => writeListedKeys(trx, keys));
}

/** The fingerprints of the listed keys that are not at hand. */
export async function absentKeys(queries: Queries, keyring: Keyring): Promise<{ missing: string[]; lost: string[] }> {
  const atHand = new Set(keysOf(keyring).map(fingerprintOf));
  const absent = (await readListedKeys(queries)).filter(({ fingerprint }) => !atHand.has(fingerprint));
  return {
    missing: absent.flatMap(({ fingerprint, lost }) => (lost ? [] : fingerprint)),
    lost: absent.flatMap(({ fingerprint, lost }) => (lost ? fingerprint : [])),
  };
}

/** Names missing keys, and the two ways on. */
export function explainMissingKeys(missing: string[], place: KeyPlace): string {
  const [keys, it] = missing.length === 1 ? ['key', 'it'] : ['keys', 'each'];
  return (
    `This database was written with the redaction ${keys} ${missing.join(', ')}, which ${missing.length === 1 ? 'is' : 'are'} missing. ` +
    `Put ${it} in a file such as ${keyFileOf(place)}.old or a variable such as ${KEY_VARIABLE}_OLD, and start again. ` +
    `If a key is gone for good, run "navlog key lost ${missing[0]}".`
  );
}
