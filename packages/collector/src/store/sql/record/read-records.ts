import { TextPool } from '../../../model/history/text-pool.ts';
import type { TraceRecord } from '../../../model/records.ts';
import { mergeRecords } from '../../../pipeline/otlp/merge-records.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { BlockReader } from '../../format/blocks.ts';
import { unpackChunk } from '../../format/chunk.ts';
import { readTexts } from './texts.ts';

export interface StoredTrace {
  key: number;
  revision: number;
  weight: number;
  chunkCount: number;
  record: TraceRecord;
}

/** The traces that still have content, in the order of `keys`. */
export async function readRecords(db: Database, keys: number[]): Promise<StoredTrace[]> {
  const [chunks, texts] = await db.snapshot(async (trx) => [
    await inBatches(keys, (batch) =>
      trx
        .selectFrom('chunks')
        .innerJoin('traces', 'traces.key', 'chunks.trace_key')
        .select(['key', 'trace_id', 'traces.revision', 'weight', 'body'])
        .where('trace_key', 'in', batch)
        .orderBy('trace_key')
        .orderBy('chunks.revision')
        .execute(),
    ),
    await readTexts(trx, keys),
  ]);
  const reader = new BlockReader(texts, new TextPool());
  const chunksByKey = Map.groupBy(chunks, (chunk) => chunk.key);
  return keys.flatMap((key) => {
    const rows = chunksByKey.get(key);
    if (!rows?.[0]) return [];
    const { trace_id: traceId, revision, weight } = rows[0];
    const parts = rows.map(({ body }) => unpackChunk(traceId, body, reader));
    return [{ key, revision, weight, chunkCount: rows.length, record: mergeRecords(traceId, parts) }];
  });
}
