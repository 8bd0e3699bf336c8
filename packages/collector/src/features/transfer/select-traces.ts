import type { Database } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import {
  countRecords,
  lightPrefix,
  readRecords,
  type StoredTrace,
  scanRecords,
} from '../../store/sql/record/read-records.ts';

const PAGE_TRACES = 250;

/** Stored session ids, and a period in which sessions began. With neither, every trace is meant, turn or not. */
export interface Choice {
  sessionIds: string[];
  fromMs?: number;
  toMs?: number;
}

export interface Selection {
  count: number;
  /** In the order of arrival, so that findings which compare a turn with earlier ones come out the same elsewhere. */
  pages: AsyncIterable<StoredTrace[]>;
}

async function* readPages(db: Database, rows: { key: number; weight: number }[]): AsyncGenerator<StoredTrace[]> {
  for (let start = 0; start < rows.length; ) {
    const keys = lightPrefix(rows.slice(start, start + PAGE_TRACES)).map(({ key }) => key);
    start += keys.length;
    yield await readRecords(db, keys);
  }
}

export async function selectTraces(db: Database, { sessionIds, fromMs, toMs }: Choice): Promise<Selection> {
  if (sessionIds.length === 0 && fromMs === undefined && toMs === undefined) {
    return { count: await countRecords(db), pages: scanRecords(db) };
  }
  let query = db.read
    .selectFrom('sessions')
    .innerJoin('summaries', 'summaries.session_id', 'sessions.id')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['key', 'weight'])
    .where('expired', '=', 0);
  if (fromMs !== undefined) query = query.where('sessions.started_ms', '>=', fromMs);
  if (toMs !== undefined) query = query.where('sessions.started_ms', '<', toMs);
  const rows = await (sessionIds.length === 0
    ? query.execute()
    : inBatches([...new Set(sessionIds)], (batch) => query.where('sessions.id', 'in', batch).execute()));
  rows.sort((a, b) => a.key - b.key);
  return { count: rows.length, pages: readPages(db, rows) };
}
