import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import type { TestCollector } from '../support/collector.ts';
import { hex, newTurn } from '../support/otlp.ts';

/** All that the erased customer's turns hold, and no other's. */
export const ERASED = /wombat|ylophon/;

/** One message has so many different words that PostgreSQL moves its terms out to a TOAST table. */
export function customerSpans() {
  const words = Array.from({ length: 900 }, (_, index) => `xylophon${hex(6)}${index}`).join(' ');
  return ['About my xylophon', 'Any news of the xylophon?', words].map((input) =>
    newTurn({ session: 'wombat-chat', user: 'wombat-user' }).root(input),
  );
}

export async function askToErase(collector: TestCollector, request: object) {
  const response = await collector.fetch('/api/v1/erasures', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ confirm: true, ...request }),
  });
  return { status: response.status, ...(await response.json()) };
}

export async function withDatabase(location: string, use) {
  const db = await connectDatabase(location);
  try {
    return await use(db);
  } finally {
    await db.close();
  }
}

export const rowsOf = (location: string, table: string) =>
  withDatabase(location, (db) => db.read.selectFrom(table).selectAll().execute());

export const auditedErasures = async (location: string) =>
  (await rowsOf(location, 'audit_log')).filter(({ action }) => /^(erasure|key)\./.test(action));

export async function query(location: string, text: string) {
  return (await withDatabase(location, (db) => db.read.executeQuery({ sql: text, parameters: [], query: RAW }))).rows;
}
const RAW = { kind: 'RawNode' };

async function dataFiles(location: string) {
  if (!location.startsWith('postgres')) return [location, `${location}-wal`].filter(existsSync);
  await query(location, 'checkpoint');
  const [{ dir }] = await query(
    location,
    `select current_setting('data_directory') || '/base/' || oid as dir from pg_database where datname = current_database()`,
  );
  return readdirSync(dir).map((name) => join(dir, name));
}

/** The database's real files that hold something of the erased customer. */
export async function filesWithCopies(location: string) {
  return (await dataFiles(location)).filter((file) => existsSync(file) && ERASED.test(readFileSync(file, 'latin1')));
}

/** Holds a snapshot from now until it is disposed of, as a backup or a long query does. */
export async function holdSnapshot(location: string) {
  const [held, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const ended = withDatabase(location, (db) =>
    db.snapshot(async (trx) => {
      await (db.kind === 'sqlite'
        ? trx.selectFrom('settings').selectAll()
        : trx.selectNoFrom((eb) => eb.lit(1).as('one'))
      ).execute();
      held.resolve();
      await released.promise;
    }),
  );
  await Promise.race([held.promise, ended]);
  const release = () => {
    released.resolve();
    return ended;
  };
  return { release, [Symbol.asyncDispose]: release };
}
