import type { TurnFacts } from '../../../model/facts.ts';
import { lossOf, type SessionChange } from '../../across/doubts.ts';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import { decodeFacts } from '../../format/facts-codec.ts';
import { addTrace, type BucketChanges } from './buckets.ts';

export interface RemovedSummary {
  sessionId: string | null;
  startedMs: number;
  facts: TurnFacts | null;
  context: string | null;
}

/** The changes that taking these summaries away makes to their sessions. */
export const lossesOf = (removed: Map<number, RemovedSummary>): SessionChange[] =>
  [...removed.values()].flatMap(({ sessionId, startedMs }) => (sessionId === null ? [] : lossOf(sessionId, startedMs)));

/** Deletes summaries and takes them off the totals. The caller brings `sessions` into line. */
export async function removeSummaries(
  trx: Queries,
  keys: number[],
  buckets: BucketChanges,
): Promise<Map<number, RemovedSummary>> {
  const rows = await inBatches(keys, (batch) =>
    trx.deleteFrom('summaries').where('trace_key', 'in', batch).returningAll().execute(),
  );
  const removed = new Map<number, RemovedSummary>();
  for (const row of rows) {
    const facts = row.facts === null ? null : decodeFacts(row.facts);
    addTrace(buckets.at(row.started_ms), row.span_count, facts, -1);
    removed.set(row.trace_key, { sessionId: row.session_id, startedMs: row.started_ms, facts, context: row.context });
  }
  return removed;
}

/** Deletes what leads to these traces from others and from a search. Returns what they had given and decided. */
export async function removeLookups(
  db: Database,
  trx: Queries,
  keys: number[],
): Promise<{ givers: Tables['mentions'][]; waits: Tables['waits'][] }> {
  await inBatches(keys, (batch) => trx.deleteFrom('responses').where('trace_key', 'in', batch).execute());
  const mentions = await inBatches(keys, (batch) =>
    trx.deleteFrom('mentions').where('trace_key', 'in', batch).returningAll().execute(),
  );
  const waits = await inBatches(keys, (batch) =>
    trx.deleteFrom('waits').where('trace_key', 'in', batch).returningAll().execute(),
  );
  await db.search.remove(trx, keys);
  return { givers: mentions.filter(({ given }) => given), waits };
}
