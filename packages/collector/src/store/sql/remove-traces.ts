import type { Database, Queries } from '../database/database.ts';
import { inBatches } from '../database/in-batches.ts';
import { BucketChanges } from './derived/buckets.ts';
import { recordChange } from './derived/changes.ts';
import { applyShared, writeSettled } from './derived/owed.ts';
import { lossesOf, removeLookups, removeSummaries } from './derived/remove-derived.ts';
import { repeatsOf } from './derived/responses.ts';
import { deleteChunks } from './record/write-chunks.ts';

/** Deletes these traces and every turn of these sessions, with their counts, in one commit with `alongside`. */
export function removeTraces(
  db: Database,
  { sessionIds, traceIds }: { sessionIds: string[]; traceIds: string[] },
  alongside: (trx: Queries) => Promise<void>,
): Promise<void> {
  return writeSettled(db, async (trx) => {
    await alongside(trx);
    const found = [
      await inBatches(sessionIds, (batch) =>
        trx.selectFrom('summaries').select('trace_key as key').where('session_id', 'in', batch).execute(),
      ),
      await inBatches(traceIds, (batch) =>
        trx.selectFrom('traces').select('key').where('trace_id', 'in', batch).execute(),
      ),
    ];
    const named = found.flat().map(({ key }) => key);
    const keys = [...new Set(named.concat(await repeatsOf(trx, named)))];
    const buckets = new BucketChanges();
    await deleteChunks(db, trx, keys);
    const removed = await removeSummaries(trx, keys, buckets);
    await inBatches(keys, (batch) => trx.deleteFrom('traces').where('key', 'in', batch).execute());
    await inBatches(keys, (batch) => trx.deleteFrom('known_values').where('trace_key', 'in', batch).execute());
    await inBatches(sessionIds, (batch) => trx.deleteFrom('known_values').where('session_id', 'in', batch).execute());
    await inBatches(sessionIds, (batch) =>
      trx.deleteFrom('retention_holds').where('session_id', 'in', batch).execute(),
    );
    const turns = lossesOf(removed);
    await applyShared(trx, [{ buckets: buckets.rows, sessionIds: turns.map(({ id }) => id), costs: [], turns }]);
    await trx.updateTable('changes').set({ session_ids: 'null' }).execute();
    await recordChange(trx, null);
    await removeLookups(db, trx, keys);
  });
}
