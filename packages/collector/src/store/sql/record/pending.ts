import type { Database, Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

const MIN_DELAY_MS = 50;
const WEIGHT_PER_MS = 25_000;

/**
 * Queues traces to be projected again. The wait grows with a trace's weight, as the work does, so a trace whose spans
 * come one at a time takes a fixed share of a thread and not a quadratic amount.
 */
export async function queueProjection(trx: Queries, traces: { key: number; weight: number }[]): Promise<void> {
  const nowMs = Date.now();
  await inBatches(traces, (batch) =>
    trx
      .insertInto('pending')
      .values(
        batch.map(({ key, weight }) => ({
          trace_key: key,
          due_ms: Math.round(nowMs + MIN_DELAY_MS + weight / WEIGHT_PER_MS),
        })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}

/** For traces whose own records are unchanged, but which another trace has put in a new light. */
export async function invalidateProjections(db: Database, trx: Queries, keys: number[]): Promise<void> {
  await db.locks.traces(trx, keys);
  const traces = await inBatches([...new Set(keys)], (batch) =>
    trx
      .updateTable('traces')
      .set((eb) => ({ revision: eb('revision', '+', 1) }))
      .where('key', 'in', batch)
      .where('kept_from_ms', 'is not', null)
      .returning(['key', 'weight'])
      .execute(),
  );
  await queueProjection(trx, traces);
}

export function duePending(queries: Queries, byMs: number, limit: number): Promise<{ key: number; weight: number }[]> {
  return queries
    .selectFrom('pending')
    .innerJoin('traces', 'traces.key', 'pending.trace_key')
    .select(['key', 'weight'])
    .where('due_ms', '<=', byMs)
    .orderBy('due_ms')
    .limit(limit)
    .execute();
}
