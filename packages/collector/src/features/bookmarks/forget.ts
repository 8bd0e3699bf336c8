import type { Forgetter } from '../../host/forgetter.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import type { Database, Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { removeKeys } from './bookmark-rows.ts';
import { bookmarkTables } from './tables.ts';

const UNUSED_KEPT_MS = 7 * INTERVAL_MS.day;
const USED_KEPT_MS = INTERVAL_MS.day;
const GATEWAY_KEPT_MS = 600_000;
const BATCH_ROWS = 200;

async function remove(trx: Queries, serials: number[]): Promise<number> {
  const rows = await inBatches(serials, (batch) =>
    bookmarkTables(trx)
      .deleteFrom('bookmarks')
      .where('serial', 'in', batch)
      .returning(['serial', 'keys', 'is_open'])
      .execute(),
  );
  for (const row of rows) await removeKeys(trx, row);
  return rows.length;
}

async function removeOld(trx: Queries, unusedBeforeMs: number, usedBeforeMs: number): Promise<number> {
  const before = (isOpen: 0 | 1, beforeMs: number) =>
    bookmarkTables(trx)
      .selectFrom('bookmarks')
      .select('serial')
      .where('is_open', '=', isOpen)
      .where('changed_ms', '<', beforeMs)
      .limit(BATCH_ROWS)
      .execute();
  const old = [...(await before(1, unusedBeforeMs)), ...(await before(0, usedBeforeMs))].map(({ serial }) => serial);
  return remove(trx, old);
}

/** Deletes a batch of old bookmarks, and the gateways that are gone. True when there may be more. */
export function sweep(db: Database, nowMs: number): Promise<boolean> {
  return db.write(async (trx) => {
    await bookmarkTables(trx)
      .deleteFrom('gateways')
      .where('seen_ms', '<', nowMs - GATEWAY_KEPT_MS)
      .execute();
    return (await removeOld(trx, nowMs - UNUSED_KEPT_MS, nowMs - USED_KEPT_MS)) > 0;
  });
}

export const forgetBookmarks: Forgetter = {
  name: 'bookmarks',
  async erase(trx, { sessionIds, traceIds }, dryRun) {
    const find = (column: 'session_id' | 'trace_id', ids: string[]) =>
      inBatches(ids, (batch) =>
        bookmarkTables(trx).selectFrom('bookmarks').select('serial').where(column, 'in', batch).execute(),
      );
    const found = [...(await find('session_id', sessionIds)), ...(await find('trace_id', traceIds))];
    const serials = [...new Set(found.map(({ serial }) => serial))];
    return dryRun ? serials.length : remove(trx, serials);
  },
  expire: (trx, cutoffMs) => removeOld(trx, cutoffMs, cutoffMs),
};
