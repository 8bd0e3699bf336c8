import { quarterOf } from '../../aggregation.ts';
import type { Queries } from '../../database/database.ts';
import { readBuckets } from '../derived/buckets.ts';
import type { Bucket } from './bucket-cache.ts';
import type { TurnRow } from './packed-turns.ts';

/** Reading and packing this many takes a few milliseconds. */
export const PAGE_TURNS = 250;

/** The buckets that hold turns and overlap a period, in time order. */
export async function bucketsWithTurns(queries: Queries, fromMs: number, toMs: number): Promise<Bucket[]> {
  return (await readBuckets(queries, quarterOf(fromMs), toMs, ['turns'])).filter(({ turns }) => turns > 0);
}

/** The turns that start in a period, in time order, a page at a time. */
export async function* readSummaries(
  queries: Queries,
  fromMs: number,
  toMs: number,
): AsyncGenerator<(TurnRow & { span_count: number })[]> {
  let [afterMs, afterKey] = [fromMs, -1];
  for (;;) {
    const rows = await queries
      .selectFrom('summaries')
      .select(['trace_key', 'started_ms', 'span_count', 'expired', 'session_id', 'user_id', 'facts'])
      .where('started_ms', '>=', afterMs)
      .where('started_ms', '<', toMs)
      .where((eb) => eb('started_ms', '>', afterMs).or('trace_key', '>', afterKey))
      .where('facts', 'is not', null)
      .orderBy('started_ms')
      .orderBy('trace_key')
      .limit(PAGE_TURNS)
      .$narrowType<{ session_id: string; facts: string }>()
      .execute();
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    if (rows.length < PAGE_TURNS) return;
    [afterMs, afterKey] = [last.started_ms, last.trace_key];
  }
}
