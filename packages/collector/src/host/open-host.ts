import { createPriceBook } from '@navlog/sdk/pricing';
import { createRedactor } from '../pipeline/redact/redactor.ts';
import type { Database } from '../store/database/database.ts';
import { openDatabase } from '../store/database/open-database.ts';
import { sqlTraceStore } from '../store/sql/sql-trace-store.ts';
import type { TraceStore } from '../store/trace-store.ts';
import type { Config } from './config.ts';
import type { Features } from './feature.ts';
import type { Forgetter } from './forgetter.ts';
import type { Host } from './host.ts';
import { fingerprintOf, hostKeyOf, type Keyring, keyringOf } from './keyring.ts';
import { listKeys } from './listed-keys.ts';
import { createLog } from './log.ts';
import { loadKeys } from './redaction-key.ts';
import { SourceTally } from './source-tally.ts';

export const forgettersOf = (features: Features): Forgetter[] => features.flatMap(({ forgetters = [] }) => forgetters);

/** No trace is stored under a key that the store does not list. */
function listingKey(traces: TraceStore, db: Database, { current }: Keyring): TraceStore {
  let isListed = false;
  return {
    ...traces,
    async append(records, ...rest) {
      if (!isListed && records.length > 0) {
        await listKeys(db, [fingerprintOf(current)]);
        isListed = true;
      }
      return traces.append(records, ...rest);
    },
  };
}

export function createHost<Sections>(
  config: Config & Sections,
  features: Features,
  db: Database,
  keys: Keyring | Uint8Array,
): Host<Sections> {
  const ring = keys instanceof Uint8Array ? keyringOf(keys) : keys;
  const redactor = createRedactor({ key: ring.current, earlierKeys: ring.earlier, config: config.redaction });
  const log = createLog(config.log_level, redactor);
  const onFault = (err: unknown, traceId: string): void =>
    log.error({ err, traceId }, 'a stored trace could not be read as a turn, and is set aside');
  const traces = sqlTraceStore(db, { prices: createPriceBook(config.prices), redactor, onFault });
  return {
    config,
    db,
    traces: listingKey(traces, db, ring),
    key: hostKeyOf(ring),
    redactor,
    log,
    tally: new SourceTally(),
    forgetters: forgettersOf(features),
  };
}

/** Opens and migrates the database and loads its keys. Close `db` when done. */
export async function openHost<Sections>(
  config: Config & Sections,
  features: Features,
  lockMemory?: SharedArrayBuffer,
  storesMarkers = true,
): Promise<Host<Sections> & { warnings: string[] }> {
  const db = await openDatabase(config.db, { features, lockMemory });
  try {
    const { ring, warnings } = await loadKeys(db, config, storesMarkers);
    return { ...createHost<Sections>(config, features, db, ring), warnings };
  } catch (error) {
    await db.close();
    throw error;
  }
}
