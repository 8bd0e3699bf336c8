import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { UserError } from '../model/user-error.ts';
import type { Database } from '../store/database/database.ts';
import { isPostgresUrl } from '../store/database/open-database.ts';
import { readSetting, writeSetting } from '../store/database/settings.ts';
import type { Config } from './config.ts';

const KEY_VARIABLE = 'NAVLOG_REDACTION_KEY';
const MIN_KEY_CHARS = 16;
const CONSEQUENCE =
  'With another key the same value gets another marker, so searching for a value, and erasing it, miss what was stored before.';

type KeySettings = Pick<Config, 'db' | 'key_file' | 'accept_new_key'>;

export interface RedactionKey {
  key: Buffer;
  /** For the person who started the command. */
  warnings: string[];
}

function keyFileOf({ db, key_file }: Pick<Config, 'db' | 'key_file'>): string {
  return key_file ?? (isPostgresUrl(db) ? 'navlog.key' : `${db}.key`);
}

/** The key from the environment or else from its file, if either has one. */
export function findKey(settings: Pick<Config, 'db' | 'key_file'>): Buffer | undefined {
  const file = keyFileOf(settings);
  const text = process.env[KEY_VARIABLE] || (existsSync(file) ? readFileSync(file, 'utf8') : undefined);
  return text === undefined ? undefined : Buffer.from(text.trim());
}

const fingerprintOf = (key: Buffer): string =>
  createHmac('sha256', key).update('fingerprint').digest('hex').slice(0, 16);

/** Finds the key, or makes one on first start, and checks that it is the key that wrote the database. */
export async function loadKey(db: Database, settings: KeySettings): Promise<RedactionKey> {
  const file = keyFileOf(settings);
  const source = process.env[KEY_VARIABLE] ? KEY_VARIABLE : file;
  const found = findKey(settings);
  if (found?.length === 0)
    throw new UserError(`The redaction key in ${source} is empty. Restore it, or remove it to get a new one.`);
  const key = found ?? Buffer.from(randomBytes(32).toString('base64url'));
  const fingerprint = fingerprintOf(key);
  const warnings: string[] = [];
  if (key.length < MIN_KEY_CHARS)
    warnings.push(`The redaction key in ${source} is short enough to guess. Use ${MIN_KEY_CHARS} characters or more.`);

  if ((await readSetting(db.read, 'key_fingerprint')) === fingerprint) return { key, warnings };
  await db.write(async (trx) => {
    const stored = (await readSetting(trx, 'key_fingerprint')) ?? fingerprint;
    if (stored === fingerprint || settings.accept_new_key) await writeSetting(trx, 'key_fingerprint', fingerprint);
    else {
      const cause = found
        ? `The redaction key in ${source} has changed: it is not the one that wrote this database.`
        : `The redaction key is missing: this database was written with one, but ${file} is not there and ${KEY_VARIABLE} is not set.`;
      const message = `${cause} ${CONSEQUENCE} Restore the old key, or start once with --accept-new-key.`;
      // Collectors that disagree would go on giving one value two markers.
      if (db.kind === 'postgres') throw new UserError(message);
      warnings.push(message);
    }
    if (!found) writeFileSync(file, `${key}\n`, { mode: 0o600, flag: 'wx', flush: true });
  });
  return { key, warnings };
}
