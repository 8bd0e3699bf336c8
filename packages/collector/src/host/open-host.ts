import { createPriceBook } from '@navlog/sdk/pricing';
import { createRedactor, type Redactor } from '../pipeline/redact/redactor.ts';
import type { Config } from '../server/config.ts';
import type { Database } from '../store/database/database.ts';
import { openDatabase } from '../store/database/open-database.ts';
import { sqlTraceStore } from '../store/sql/sql-trace-store.ts';
import type { TraceStore } from '../store/trace-store.ts';
import { createLog, type Log } from './log.ts';
import { loadKey } from './redaction-key.ts';

/** A database with all that reading and writing it takes. Each thread, and each command, has its own. */
export interface Store {
  config: Config;
  /** For the features' own tables. */
  db: Database;
  traces: TraceStore;
  key: Uint8Array;
  redactor: Redactor;
  log: Log;
}

export function createStore(config: Config, db: Database, key: Uint8Array): Store {
  const redactor = createRedactor({ key, config: config.redaction });
  const log = createLog(config.log_level, redactor);
  const onFault = (err: unknown, traceId: string): void =>
    log.error({ err, traceId }, 'a stored trace could not be read as a turn');
  const traces = sqlTraceStore(db, { prices: createPriceBook(config.prices), onFault });
  return { config, db, traces, key, redactor, log };
}

/** Opens and migrates the database and loads its key. Close `db` when done. */
export async function openStore(
  config: Config,
  lockMemory?: SharedArrayBuffer,
): Promise<Store & { warnings: string[] }> {
  const db = await openDatabase(config.db, lockMemory);
  try {
    const { key, warnings } = await loadKey(db, config);
    return { ...createStore(config, db, key), warnings };
  } catch (error) {
    await db.close();
    throw error;
  }
}
