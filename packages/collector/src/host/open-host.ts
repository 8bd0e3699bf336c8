import { createPriceBook } from '@navlog/sdk/pricing';
import { createRedactor } from '../pipeline/redact/redactor.ts';
import type { Database } from '../store/database/database.ts';
import { openDatabase } from '../store/database/open-database.ts';
import { sqlTraceStore } from '../store/sql/sql-trace-store.ts';
import type { Config } from './config.ts';
import type { Features } from './feature.ts';
import type { Forgetter } from './forgetter.ts';
import type { Host } from './host.ts';
import { createLog } from './log.ts';
import { loadKey } from './redaction-key.ts';

export const forgettersOf = (features: Features): Forgetter[] => features.flatMap(({ forgetters = [] }) => forgetters);

export function createHost<Sections>(
  config: Config & Sections,
  features: Features,
  db: Database,
  key: Uint8Array,
): Host<Sections> {
  const redactor = createRedactor({ key, config: config.redaction });
  const log = createLog(config.log_level, redactor);
  const onFault = (err: unknown, traceId: string): void =>
    log.error({ err, traceId }, 'a stored trace could not be read as a turn');
  const traces = sqlTraceStore(db, { prices: createPriceBook(config.prices), redactor, onFault });
  return { config, db, traces, key, redactor, log, forgetters: forgettersOf(features) };
}

/** Opens and migrates the database and loads its key. Close `db` when done. */
export async function openHost<Sections>(
  config: Config & Sections,
  features: Features,
  lockMemory?: SharedArrayBuffer,
): Promise<Host<Sections> & { warnings: string[] }> {
  const db = await openDatabase(config.db, { features, lockMemory });
  try {
    const { key, warnings } = await loadKey(db, config);
    return { ...createHost<Sections>(config, features, db, key), warnings };
  } catch (error) {
    await db.close();
    throw error;
  }
}
