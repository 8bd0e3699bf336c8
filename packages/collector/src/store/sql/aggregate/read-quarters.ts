import { sql } from 'kysely';
import { isOnlyPeriod, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { QUARTER_MS, type Quarter, quarterOf } from '../../aggregation.ts';
import type { Queries } from '../../database/database.ts';
import { COUNTERS } from '../../database/tables.ts';
import { addTrace, type Counts, readBuckets, zeroCounts } from '../derived/buckets.ts';
import { rowFilter, SUMMARY_COLUMNS, summaryOf } from '../read/summary-of.ts';

export function quarter(startMs: number, version: number | null, counts: Counts): Quarter {
  return {
    startMs,
    version,
    spans: counts.spans,
    sessions: counts.sessions,
    turns: counts.turns,
    inputTokens: counts.input_tokens,
    outputTokens: counts.output_tokens,
    verdicts: { allow: counts.allowed, deny: counts.denied, escalate: counts.escalated },
    wouldBlock: counts.would_block,
  };
}

/** Counts a part of one quarter hour from its summaries. */
async function recount(queries: Queries, filter: TurnFilter, fromMs: number, toMs: number): Promise<Quarter[]> {
  const rows = await queries
    .selectFrom('summaries')
    .leftJoin('sessions', 'sessions.id', 'summaries.session_id')
    .select(['span_count', 'id', 'sessions.started_ms as sessionMs', ...SUMMARY_COLUMNS])
    .where('summaries.started_ms', '>=', fromMs)
    .where('summaries.started_ms', '<', toMs)
    .execute();
  const kept = rows.filter(rowFilter(filter));
  const counts = zeroCounts();
  for (const row of kept) addTrace(counts, row.span_count, summaryOf(row));
  counts.sessions = new Set(
    kept.flatMap(({ id, sessionMs }) => (sessionMs !== null && sessionMs >= fromMs ? id : [])),
  ).size;
  return kept.length > 0 ? [quarter(fromMs, null, counts)] : [];
}

/** The stored totals have no dimensions, so a quarter hour that the filter narrows or cuts is counted afresh. */
export async function readQuarters(queries: Queries, filter: TurnFilter): Promise<Quarter[]> {
  const { fromMs, toMs } = periodOf(filter);
  const isNarrowed = !isOnlyPeriod(filter);
  const quarters: Quarter[] = [];
  for (const bucket of await readBuckets(queries, quarterOf(fromMs), toMs, COUNTERS)) {
    const [startMs, endMs] = [bucket.start_ms, bucket.start_ms + QUARTER_MS];
    if (!isNarrowed && startMs >= fromMs && endMs <= toMs) quarters.push(quarter(startMs, bucket.version, bucket));
    else quarters.push(...(await recount(queries, filter, Math.max(startMs, fromMs), Math.min(endMs, toMs))));
  }
  return quarters;
}

/** With no filter, no turn has to be looked at. */
export async function countAllSessions(queries: Queries): Promise<{ total: number; expired: number }> {
  const buckets = await readBuckets(queries, 0, periodOf({}).toMs, ['sessions']);
  const total = buckets.reduce((sum, { sessions }) => sum + sessions, 0);
  const { listed } = await queries
    .selectFrom('sessions')
    .select((eb) => eb.fn.countAll<number>().as('listed'))
    .where('listed', '=', sql.lit(1))
    .executeTakeFirstOrThrow();
  return { total, expired: total - listed };
}
