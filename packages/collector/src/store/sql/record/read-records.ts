import { getHeapStatistics } from 'node:v8';
import { TextPool } from '../../../model/history/text-pool.ts';
import type { TraceRecord } from '../../../model/records.ts';
import { UserError } from '../../../model/user-error.ts';
import { mergeRecords } from '../../../pipeline/otlp/merge-records.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { BlockReader } from '../../format/blocks.ts';
import { unpackChunk } from '../../format/chunk.ts';
import { readTexts } from './texts.ts';

/** After this many failures to project it, a trace is set aside. */
export const MAX_FAILURES = 3;
/** What a thread may read whole and be sure to survive. */
export const READABLE_WEIGHT = Math.max(2 ** 24, (getHeapStatistics().heap_size_limit - 2 ** 27) / 7);

export interface StoredTrace {
  key: number;
  revision: number;
  weight: number;
  chunkCount: number;
  record: TraceRecord;
}

export class DamagedTrace extends UserError {
  readonly key: number;

  constructor(key: number, traceId: string, cause: unknown) {
    super(`Trace ${traceId} is damaged and cannot be read. Erase its session, or restore it from a backup.`, { cause });
    this.key = key;
  }
}

interface ChunkRow {
  key: number;
  trace_id: string;
  revision: number;
  weight: number;
  body: Uint8Array;
}

function readStored(db: Database, keys: number[]): Promise<[ChunkRow[], Map<string, Uint8Array>]> {
  return db.snapshot(async (trx) => [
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
}

function unpack({ key, trace_id: traceId, body }: ChunkRow, reader: BlockReader): TraceRecord {
  try {
    return unpackChunk(traceId, body, reader);
  } catch (error) {
    throw new DamagedTrace(key, traceId, error);
  }
}

/** The traces that still have content, in the order of `keys`. */
export async function readRecords(db: Database, keys: number[]): Promise<StoredTrace[]> {
  const [chunks, texts] = await readStored(db, keys);
  const reader = new BlockReader(texts, new TextPool());
  const chunksByKey = Map.groupBy(chunks, (chunk) => chunk.key);
  return keys.flatMap((key) => {
    const rows = chunksByKey.get(key);
    if (!rows?.[0]) return [];
    const { trace_id: traceId, revision, weight } = rows[0];
    const parts = rows.map((row) => unpack(row, reader));
    return [{ key, revision, weight, chunkCount: rows.length, record: mergeRecords(traceId, parts) }];
  });
}

/** A trace as it arrived, with only one part in the heap at a time. */
export async function* readParts(db: Database, key: number): AsyncGenerator<TraceRecord> {
  const [chunks, texts] = await readStored(db, [key]);
  for (const row of chunks) yield unpack(row, new BlockReader(texts, new TextPool()));
}
