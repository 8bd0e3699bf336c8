import type { OnProgress } from '../../model/on-progress.ts';
import { markerText } from '../../pipeline/search/turn-terms.ts';
import type { Database } from '../database/database.ts';
import { inBatches } from '../database/in-batches.ts';
import { packChunk } from '../format/chunk.ts';
import { lightPrefix } from '../format/weight.ts';
import { type Deriver, draftOf } from './derived/draft.ts';
import { payAll, payDue, writeAndPay } from './derived/owed.ts';
import { writeDerived } from './derived/write-derived.ts';
import { duePending, queueProjection } from './record/pending.ts';
import { readRecords } from './record/read-records.ts';
import { replaceChunks } from './record/write-chunks.ts';

const PAGE_TRACES = 250;
/** A heavier trace stays in parts, since one chunk must fit in one string. */
const MAX_COMPACTED_WEIGHT = 48 * 2 ** 20;

/** Derives traces afresh from their whole record, and joins their chunks, which drops repeats and old snapshots. */
async function reproject(db: Database, keys: number[], deriver: Deriver): Promise<void> {
  const traces = (await readRecords(db, keys)).map((trace) => {
    const chunk = trace.weight <= MAX_COMPACTED_WEIGHT ? packChunk(trace.record) : null;
    return { ...trace, chunk, ...draftOf(trace.record, chunk?.json ?? markerText(trace.record), deriver) };
  });

  await writeAndPay(db, async (trx, owe) => {
    await db.locks.traces(trx, keys);
    const rows = await inBatches(keys, (batch) =>
      trx
        .selectFrom('traces')
        .leftJoin('summaries', 'summaries.trace_key', 'traces.key')
        .select(['key', 'weight', 'traces.revision', 'summaries.revision as derivedRevision'])
        .where('key', 'in', batch)
        .where('kept_from_ms', 'is not', null)
        .execute(),
    );
    // Since the read, more records may have come, another collector may have done this work, or the trace may be gone.
    const now = new Map(rows.map((row) => [row.key, row]));
    const current = traces.filter(
      ({ key, revision }) => now.has(key) && revision > (now.get(key)?.derivedRevision ?? 0),
    );
    const readRevisions = new Map(traces.map(({ key, revision }) => [key, revision]));
    await inBatches(keys, (batch) => trx.deleteFrom('pending').where('trace_key', 'in', batch).execute());
    await queueProjection(
      trx,
      rows.filter(({ key, revision }) => revision > (readRevisions.get(key) ?? revision)),
    );
    await replaceChunks(
      db,
      trx,
      current.flatMap(({ key, revision, chunk, chunkCount, weight }) =>
        chunk && chunkCount > 1 ? { key, revision, chunk, oldWeight: weight } : [],
      ),
    );
    await writeDerived(db, trx, current, deriver, owe);
  });
}

/** Does one page of the notes and one of the queued traces that are due by `byMs`, and returns for how many traces. */
export async function projectPending(db: Database, deriver: Deriver, byMs = Date.now()): Promise<number> {
  const paid = await payDue(db, byMs);
  const keys = lightPrefix(await duePending(db.read, byMs, PAGE_TRACES)).map(({ key }) => key);
  if (keys.length > 0) await reproject(db, keys, deriver);
  return paid + keys.length;
}

/** Projects all that is queued now, due or not. What steady ingest queues meanwhile cannot keep it going. */
export async function projectAllPending(db: Database, deriver: Deriver, onProgress?: OnProgress): Promise<void> {
  await payAll(db);
  const queued = await duePending(db.read, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  for (let done = 0; done < queued.length; ) {
    const keys = lightPrefix(queued.slice(done, done + PAGE_TRACES)).map(({ key }) => key);
    await reproject(db, keys, deriver);
    done += keys.length;
    onProgress?.(done, queued.length);
  }
  await payAll(db);
}
