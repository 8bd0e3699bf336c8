import { getHeapStatistics } from 'node:v8';
import { TextPool } from '../../../model/history/text-pool.ts';
import { textsOf } from '../../../model/record-texts.ts';
import type { TraceRecord } from '../../../model/records.ts';
import { UserError } from '../../../model/user-error.ts';
import { mergeRecords } from '../../../pipeline/otlp/merge-records.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { BlockReader } from '../../format/blocks.ts';
import { unpackChunk } from '../../format/chunk.ts';
import { readNewTexts, readTexts } from './texts.ts';

/** After this many failures to project it, a trace is set aside. */
export const MAX_FAILURES = 3;
/** Running out of memory can end the whole process, so a thread reads only what it can surely project. */
const READABLE_BYTES = (getHeapStatistics().heap_size_limit - 2 ** 26) / 9;
/** What a span or log takes besides its text, on the same scale. */
const RECORD_BYTES = 400;
/** A weight counts characters. */
const MAX_BYTES_PER_CHAR = 3;

const MAX_SERIES_WEIGHT = Math.min(READABLE_BYTES, 64 * 2 ** 20);

/** What a character of a chunk, and a span or log, take once they are unpacked and projected. */
const KEPT_BYTES = { char: 3, record: 3000 };

const readersOfSeries = new WeakMap<object, BlockReader>();

/** About how much memory it would take to keep all that a series has read. */
export function bytesOfSeries(series: object): number {
  const reader = readersOfSeries.get(series);
  if (!reader) return 0;
  const { chars, records } = reader.unpacked;
  return 2 * reader.pool.weight + KEPT_BYTES.char * chars + KEPT_BYTES.record * records;
}

export interface StoredTrace {
  key: number;
  revision: number;
  weight: number;
  chunkCount: number;
  record: TraceRecord;
}

const REMEDIES = {
  damaged: 'is damaged. Erase its session, or restore it from a backup',
  large: 'is too large for the memory of this process. Give it more with --max-old-space-size in NODE_OPTIONS',
};

export class UnreadableTrace extends UserError {
  readonly key: number;

  constructor({ key, trace_id: traceId }: ChunkRow, reason: keyof typeof REMEDIES, cause?: unknown) {
    super(`Trace ${traceId} ${REMEDIES[reason]}.`, { cause });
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

function readStored(
  db: Database,
  keys: number[],
  reader?: BlockReader,
): Promise<[ChunkRow[], Map<string, Uint8Array>]> {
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
    await (reader ? readNewTexts(trx, keys, (digest) => reader.has(digest)) : readTexts(trx, keys)),
  ]);
}

function unpack(row: ChunkRow, reader: BlockReader): TraceRecord {
  try {
    return unpackChunk(row.trace_id, row.body, reader, Math.floor(3 * READABLE_BYTES));
  } catch (error) {
    const isLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new UnreadableTrace(row, isLarge ? 'large' : 'damaged', error);
  }
}

/** Measures as it goes, since the weight of a trace that is still in parts counts some of their repeats. */
function unpackAll(rows: ChunkRow[], reader: BlockReader, earlierWeight: number): TraceRecord[] {
  let bytes = -earlierWeight;
  return rows.map((row) => {
    const part = unpack(row, reader);
    if (row.weight * MAX_BYTES_PER_CHAR < READABLE_BYTES) return part;
    bytes += RECORD_BYTES * (part.spans.length + part.logs.length);
    for (const text of textsOf(part, { histories: false })) bytes += Buffer.byteLength(text);
    if (bytes + reader.pool.weight > READABLE_BYTES) throw new UnreadableTrace(row, 'large');
    return part;
  });
}

/** The traces that still have content, in the order of `keys`. */
export async function readRecords(db: Database, keys: number[], series?: object): Promise<StoredTrace[]> {
  const last = series && readersOfSeries.get(series);
  const earlier = last && last.pool.weight < MAX_SERIES_WEIGHT ? last : undefined;
  const earlierWeight = earlier?.pool.weight ?? 0;
  const [chunks, texts] = await readStored(db, keys, earlier);
  // Another read of the series may have begun it meanwhile.
  const begun = series && !last ? readersOfSeries.get(series) : undefined;
  const reader = (earlier ?? begun)?.goOn(texts) ?? new BlockReader(texts, new TextPool());
  if (series) readersOfSeries.set(series, reader);
  const chunksByKey = Map.groupBy(chunks, (chunk) => chunk.key);
  return keys.flatMap((key) => {
    const rows = chunksByKey.get(key);
    if (!rows?.[0]) return [];
    const { trace_id: traceId, revision, weight } = rows[0];
    const parts = unpackAll(rows, reader, earlierWeight);
    return [{ key, revision, weight, chunkCount: rows.length, record: mergeRecords(traceId, parts) }];
  });
}

/** A trace as it arrived, with only one part in the heap at a time. */
export async function* readParts(db: Database, key: number): AsyncGenerator<TraceRecord> {
  const [chunks, texts] = await readStored(db, [key]);
  for (const row of chunks) yield unpack(row, new BlockReader(texts, new TextPool()));
}
