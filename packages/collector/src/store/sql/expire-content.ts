import type { Database, Queries } from '../database/database.ts';
import { BucketChanges } from './derived/buckets.ts';
import { recordChange } from './derived/changes.ts';
import { removeLookups } from './derived/remove-derived.ts';
import { updateSessions } from './derived/sessions.ts';
import { deleteChunks } from './record/write-chunks.ts';

/** Small enough that ingest waits only some milliseconds for its turn to write. */
const BATCH_TRACES = 200;

/** A trace that waits to be projected is left until its counts are final. */
async function expirableKeys(trx: Queries, cutoffMs: number): Promise<number[]> {
  const rows = await trx
    .selectFrom('traces')
    .innerJoin('summaries', 'summaries.trace_key', 'traces.key')
    .select('key')
    .where('kept_from_ms', '<', cutoffMs)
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
  await deleteChunks(trx, keys);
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
  const shrunk = new Set(summaries.flatMap(({ session_id }) => session_id ?? []));
  await updateSessions(trx, { added: [], shrunk }, buckets);
  await buckets.write(trx);
  await recordChange(trx, shrunk);
  await removeLookups(db, trx, keys);
}

/** Removes one batch of the content from before `cutoffMs`, keeps its counts, and returns how many traces that was. */
export function expireContent(db: Database, cutoffMs: number): Promise<number> {
  return db.write(async (trx) => {
    const keys = await expirableKeys(trx, cutoffMs);
    if (keys.length > 0) await expireTraces(db, trx, keys);
    return keys.length;
  });
}
