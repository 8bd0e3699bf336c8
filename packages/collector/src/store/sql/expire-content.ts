import type { Database, Queries } from '../database/database.ts';
import { expireKnown } from './carry/remember-known.ts';
import { BucketChanges } from './derived/buckets.ts';
import { applyShared } from './derived/owed.ts';
import { removeLookups } from './derived/remove-derived.ts';
import { deleteChunks } from './record/write-chunks.ts';

/** Small enough that other writers wait only some milliseconds. */
const BATCH_TRACES = 200;

/** A trace that waits to be projected is left until its counts are final. */
async function expirableKeys(trx: Queries, cutoffMs: number, among?: number[]): Promise<number[]> {
  const rows = await trx
    .selectFrom('traces')
    .innerJoin('summaries', 'summaries.trace_key', 'traces.key')
    .select('key')
    .where('kept_from_ms', '<', cutoffMs)
    .$if(among !== undefined, (query) => query.where('key', 'in', among ?? []))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('retention_holds as hold')
            .select('holder')
            .whereRef('hold.session_id', '=', 'summaries.session_id'),
        ),
      ),
    )
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('pending').select('due_ms').whereRef('pending.trace_key', '=', 'traces.key'))),
    )
    .orderBy('kept_from_ms')
    .limit(BATCH_TRACES)
    .execute();
  return rows.map(({ key }) => key);
}

async function expireTraces(db: Database, trx: Queries, keys: number[]): Promise<void> {
  await deleteChunks(db, trx, keys);
  await trx.updateTable('traces').set({ kept_from_ms: null, weight: 0 }).where('key', 'in', keys).execute();
  const summaries = await trx
    .updateTable('summaries')
    .set({ expired: 1, preview: null, context: null })
    .where('trace_key', 'in', keys)
    .returning(['session_id', 'started_ms'])
    .execute();
  // No count changes, but the buckets' versions tell caches that these turns can no longer be opened.
  const buckets = new BucketChanges();
  for (const { started_ms } of summaries) buckets.at(started_ms);
  const sessionIds = summaries.flatMap(({ session_id }) => session_id ?? []);
  await removeLookups(db, trx, keys);
  await db.locks.shared(trx);
  await applyShared(trx, [{ buckets: buckets.rows, sessionIds, costs: [] }]);
  await expireKnown(trx, keys, sessionIds);
}

/** Removes one batch of the content from before `cutoffMs`, keeps its counts, and returns how many traces that was. */
export function expireContent(db: Database, cutoffMs: number): Promise<number> {
  // A `write` takes turns with those that place holds, and ingest goes on beside it.
  return db.write(async (trx) => {
    const candidates = await expirableKeys(trx, cutoffMs);
    if (candidates.length === 0) return 0;
    await db.locks.traces(trx, candidates);
    // More records may have come for some of them before the lock was taken.
    const keys = await expirableKeys(trx, cutoffMs, candidates);
    if (keys.length > 0) await expireTraces(db, trx, keys);
    return keys.length;
  });
}
