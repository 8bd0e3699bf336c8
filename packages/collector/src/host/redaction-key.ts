import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { UserError } from '../model/user-error.ts';
import type { Database, Queries } from '../store/database/database.ts';
import { readSetting, writeSetting } from '../store/database/settings.ts';
import type { Config } from './config.ts';
import { type FoundKey, findEarlierKeys, findKey, KEY_VARIABLE, keyFileOf } from './key-sources.ts';
import { fingerprintOf, type Keyring, keysOf } from './keyring.ts';
import {
  AGREED_KEY,
  absentKeys,
  explainMissingKeys,
  KEY_LIST,
  readListedKeys,
  writeListedKeys,
} from './listed-keys.ts';

const MIN_KEY_CHARS = 16;
const CONSEQUENCE = 'Without it, searches miss what was stored before, and nothing can be erased.';

type KeySettings = Pick<Config, 'db' | 'key_file' | 'accept_new_key'>;

export interface LoadedKeys {
  ring: Keyring;
  /** For the person who started the command. */
  warnings: string[];
}

const saveKey = (path: string, key: Uint8Array): void =>
  writeFileSync(path, `${key}\n`, { mode: 0o600, flag: 'wx', flush: true });

function causeOfMismatch(found: FoundKey | undefined, settings: KeySettings): string {
  return found
    ? `The redaction key in ${found.source} has changed: it is not the one that wrote this database.`
    : `The redaction key is missing: ${keyFileOf(settings)} is not there and ${KEY_VARIABLE} is not set.`;
}

/** A key takes over from one that is still at hand, or that an admin has given up. */
async function mayTakeOver(queries: Queries, keyring: Keyring): Promise<boolean> {
  const agreed = await readSetting(queries, AGREED_KEY);
  return agreed === undefined || !(await absentKeys(queries, keyring)).missing.includes(agreed);
}

/** Makes the current key the store's own, where that is allowed, and saves it if it was made just now. */
async function adoptKey(
  db: Database,
  keyring: Keyring,
  found: FoundKey | undefined,
  settings: KeySettings,
): Promise<void> {
  const fingerprint = fingerprintOf(keyring.current);
  if (found && (await readSetting(db.read, AGREED_KEY)) === fingerprint) return;
  await db.write(async (trx) => {
    const isAgreed = settings.accept_new_key || (await mayTakeOver(trx, keyring));
    const { missing } = await absentKeys(trx, keyring);
    // Collectors that disagree would go on giving one value two markers.
    if (!isAgreed && db.kind === 'postgres')
      throw new UserError(
        `${causeOfMismatch(found, settings)} ${explainMissingKeys(missing, settings)} To go on without it for now, start once with --accept-new-key.`,
      );
    // A key that is not agreed is listed when it first stores a trace. But 0.1.0 went on with one and listed nothing.
    const mayHaveWritten = found && (await readSetting(trx, KEY_LIST)) === undefined;
    await writeListedKeys(trx, isAgreed || mayHaveWritten ? [{ fingerprint }] : []);
    if (isAgreed) await writeSetting(trx, AGREED_KEY, fingerprint);
    if (found) return;
    saveKey(keyFileOf(settings), keyring.current);
    // Whoever finds the missing key is likely to put it back over this one.
    if (missing.length > 0) saveKey(`${keyFileOf(settings)}.${fingerprint}`, keyring.current);
  });
}

/**
 * Finds the keys and checks them against those that wrote the database. For a program that `storesMarkers`, it makes a key
 * where there is none, and lists it. Any other leaves no trace of its key.
 */
export async function loadKeys(db: Database, settings: KeySettings, storesMarkers: boolean): Promise<LoadedKeys> {
  const found = findKey(settings);
  if (found?.key.length === 0)
    throw new UserError(`The redaction key in ${found.source} is empty. Restore it, or remove it to get a new one.`);
  const current = found?.key ?? Buffer.from(randomBytes(32).toString('base64url'));
  const ring: Keyring = {
    current,
    earlier: findEarlierKeys(settings, current).map(({ key }) => key),
    lasting: current,
  };
  if (storesMarkers) await adoptKey(db, ring, found, settings);

  const atHand = new Map(keysOf(ring).map((each) => [fingerprintOf(each), each]));
  const listed = (await readListedKeys(db.read)).flatMap(({ fingerprint }) => atHand.get(fingerprint) ?? []);
  ring.lasting = listed[0] ?? current;
  // Reading and projecting hide what a session knows, and must do so under a key that the store lists.
  if (!storesMarkers && !listed.includes(current)) {
    ring.current = listed.at(-1) ?? current;
    ring.earlier = [...atHand.values()].filter((each) => each !== ring.current);
  }
  const warnings: string[] = [];
  if (found && current.length < MIN_KEY_CHARS)
    warnings.push(
      `The redaction key in ${found.source} is short enough to guess. Use ${MIN_KEY_CHARS} characters or more.`,
    );
  const { missing } = await absentKeys(db.read, ring);
  if (missing.length > 0) {
    const cause = (await mayTakeOver(db.read, ring)) ? '' : `${causeOfMismatch(found, settings)} `;
    warnings.push(`${cause}${explainMissingKeys(missing, settings)} ${CONSEQUENCE}`);
  }
  return { ring, warnings };
}
