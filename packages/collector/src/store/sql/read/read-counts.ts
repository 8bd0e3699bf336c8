import type { Queries } from '../../database/database.ts';
import { decodeFacts } from '../../format/facts-codec.ts';
import { addTrace, BUCKET_MS, bucketOf, type Counts, zeroCounts } from '../derived/buckets.ts';

export type TimedCounts = Counts & { start_ms: number };

/** Recounts a part of one bucket from its summaries. */
async function recount(queries: Queries, fromMs: number, toMs: number): Promise<TimedCounts[]> {
  if (fromMs >= toMs) return [];
  const rows = await queries
    .selectFrom('summaries')
    .leftJoin('sessions', 'sessions.id', 'summaries.session_id')
    .select(['span_count', 'facts', 'id', 'sessions.started_ms as sessionMs'])
    .where('summaries.started_ms', '>=', fromMs)
    .where('summaries.started_ms', '<', toMs)
    .execute();
  const counts = zeroCounts();
  for (const row of rows) addTrace(counts, row.span_count, row.facts === null ? null : decodeFacts(row.facts));
  counts.sessions = new Set(
    rows.flatMap(({ id, sessionMs }) => (sessionMs !== null && sessionMs >= fromMs ? id : [])),
  ).size;
  return [{ start_ms: fromMs, ...counts }];
}

/** Exact counts for a period, by quarter hour and in time order. A bucket that the period cuts is recounted. */
export async function readCounts(queries: Queries, fromMs: number, toMs: number): Promise<TimedCounts[]> {
  const wholeFromMs = Math.min(toMs, bucketOf(fromMs + BUCKET_MS - 1));
  const wholeToMs = Math.max(wholeFromMs, bucketOf(toMs));
  const whole = await queries
    .selectFrom('buckets')
    .selectAll()
    .where('start_ms', '>=', wholeFromMs)
    .where('start_ms', '<', wholeToMs)
    .where('spans', '>', 0)
    .orderBy('start_ms')
    .execute();
  return (await recount(queries, fromMs, wholeFromMs)).concat(whole, await recount(queries, wholeToMs, toMs));
}
