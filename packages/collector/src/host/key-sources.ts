import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../model/user-error.ts';
import { isPostgresUrl } from '../store/database/open-database.ts';
import type { Config } from './config.ts';

export const KEY_VARIABLE = 'NAVLOG_REDACTION_KEY';
/** Every search and every erasure works under each key. */
const MAX_EARLIER_KEYS = 64;

export type KeyPlace = Pick<Config, 'db' | 'key_file'>;

export interface FoundKey {
  key: Buffer;
  /** A variable's name or a file's path. */
  source: string;
}

export function keyFileOf({ db, key_file }: KeyPlace): string {
  return key_file ?? (isPostgresUrl(db) ? 'navlog.key' : `${db}.key`);
}

const keyIn = (source: string, text: string): FoundKey => ({ source, key: Buffer.from(text.trim()) });

const fromVariable = (name: string): FoundKey[] => (process.env[name] ? [keyIn(name, process.env[name])] : []);

const fromFile = (path: string): FoundKey[] => (existsSync(path) ? [keyIn(path, readFileSync(path, 'utf8'))] : []);

/** What lies beside the key may be anyone's. A key that is needed and cannot be read is reported as missing. */
function ifReadable<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** The key from the environment or else from its file, if either has one. */
export function findKey(place: KeyPlace): FoundKey | undefined {
  return fromVariable(KEY_VARIABLE)[0] ?? fromFile(keyFileOf(place))[0];
}

/**
 * The keys in variables and files that are named like the key's own with an ending, such as NAVLOG_REDACTION_KEY_2026 and
 * navlog.db.key.2026, and the file's when the variable wins. A key may hold any character, so each has a place to itself.
 */
export function findEarlierKeys(place: KeyPlace, current: Uint8Array | undefined): FoundKey[] {
  const file = keyFileOf(place);
  const beside = ifReadable(() => readdirSync(dirname(file)));
  const variables = Object.keys(process.env).filter((name) => name.startsWith(`${KEY_VARIABLE}_`));
  const files = beside.filter((name) => name.startsWith(`${basename(file)}.`)).map((name) => join(dirname(file), name));
  const found = [
    ...variables.sort().flatMap(fromVariable),
    ...[...(process.env[KEY_VARIABLE] ? [file] : []), ...files.sort()].flatMap((path) =>
      ifReadable(() => fromFile(path)),
    ),
  ].filter(({ key }) => key.length > 0 && !(current && key.equals(current)));
  const distinct = found.filter(({ key }, index) => found.findIndex((other) => other.key.equals(key)) === index);
  if (distinct.length > MAX_EARLIER_KEYS)
    throw new UserError(
      `${distinct.length} earlier redaction keys were found in ${file}.* and ${KEY_VARIABLE}_*. Give at most ${MAX_EARLIER_KEYS}.`,
    );
  return distinct;
}
