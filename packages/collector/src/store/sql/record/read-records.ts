import type { SelectQueryBuilder } from 'kysely';
import type { TraceRecord } from '../../../model/records.ts';
import { mergeRecords } from '../../../pipeline/otlp/merge-records.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import { unpackChunk } from '../../format/chunk.ts';
import { decompress } from '../../format/compression.ts';

export interface StoredTrace {
  key: number;
  revision: number;
  weight: number;
  chunkCount: number;
  record: TraceRecord;
}

/** The traces that still have content, in the order of `keys`. */
export async function readRecords(db: Database, keys: number[]): Promise<StoredTrace[]> {
  const [chunks, textRows] = await db.snapshot(async (trx) => [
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
    await inBatches(keys, (batch) =>
      trx
        .selectFrom('texts')
        .selectAll()
        .where('digest', 'in', trx.selectFrom('text_refs').select('digest').where('trace_key', 'in', batch))
        .execute(),
    ),
  ]);
  const texts = new Map(textRows.map(({ digest, body }) => [digest, decompress(body)]));
  const chunksByKey = Map.groupBy(chunks, (chunk) => chunk.key);
  return keys.flatMap((key) => {
    const rows = chunksByKey.get(key);
    if (!rows?.[0]) return [];
    const { trace_id: traceId, revision, weight } = rows[0];
    const parts = rows.map(({ body }) => unpackChunk(traceId, body, texts));
    return [{ key, revision, weight, chunkCount: rows.length, record: mergeRecords(traceId, parts) }];
  });
}

/** About how much is read at once when many traces are gone through. */
const PAGE_WEIGHT = 4 * 2 ** 20;

/** The leading rows that are light enough to read together, and always at least one. */
export function lightPrefix<Row extends { weight: number }>(rows: Row[], maxWeight = PAGE_WEIGHT): Row[] {
  let weight = 0;
  const end = rows.findIndex((row, index) => {
    weight += row.weight;
    return index > 0 && weight > maxWeight;
  });
  return end === -1 ? rows : rows.slice(0, end);
}

interface Scope {
  /** Only the traces that are no turn. */
  strayOnly?: boolean;
}

function tracesWithContent(db: Database, { strayOnly = false }: Scope): SelectQueryBuilder<Tables, 'traces', object> {
  const traces = db.read.selectFrom('traces').where('kept_from_ms', 'is not', null);
  if (!strayOnly) return traces;
  return traces.where(({ exists, selectFrom }) =>
    exists(
      selectFrom('summaries')
        .select('trace_key')
        .whereRef('trace_key', '=', 'traces.key')
        .where('session_id', 'is', null),
    ),
  );
}

/** Every trace that has content, oldest key first, in pages of bounded size. */
export async function* scanRecords(db: Database, scope: Scope = {}): AsyncGenerator<StoredTrace[]> {
  for (let after = 0; ; ) {
    const rows = await tracesWithContent(db, scope)
      .select(['key', 'weight'])
      .where('key', '>', after)
      .orderBy('key')
      .limit(250)
      .execute();
    const keys = lightPrefix(rows).map(({ key }) => key);
    if (keys.length === 0) return;
    after = Math.max(...keys);
    yield await readRecords(db, keys);
  }
}

export async function countRecords(db: Database, scope: Scope = {}): Promise<number> {
  const { count } = await tracesWithContent(db, scope)
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}
