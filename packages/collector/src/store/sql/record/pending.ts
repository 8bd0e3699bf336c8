import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

const MIN_DELAY_MS = 50;
const WEIGHT_PER_MS = 25_000;
const MS_PER_TURN = 5;

/**
 * Queues traces to be projected again. The wait grows with a trace's weight, as the work does, so a trace whose spans
 * come one at a time takes a fixed share of a thread and not a quadratic amount.
 */
export const queueProjection = (trx: Queries, traces: { key: number; weight: number }[]): Promise<void> =>
  queue(
    trx,
    traces.map(({ key, weight }) => [key, weight / WEIGHT_PER_MS]),
  );

/** A trace that is queued already keeps the earlier time. */
async function queue(trx: Queries, waits: [key: number, waitMs: number][]): Promise<void> {
  const soonestMs = Date.now() + MIN_DELAY_MS;
  await inBatches(waits, (batch) =>
    trx
      .insertInto('pending')
      .values(batch.map(([key, waitMs]) => ({ trace_key: key, due_ms: Math.round(soonestMs + waitMs) })))
      .onConflict((conflict) =>
        conflict
          .column('trace_key')
          .doUpdateSet(({ ref }) => ({ due_ms: ref('excluded.due_ms') }))
          .whereRef('excluded.due_ms', '<', 'pending.due_ms'),
      )
      .execute(),
  );
}

/**
 * Queues the turns of sessions to be searched for newly known values. One that holds none is only read. The wait grows
 * with the session, so values that come one at a time share a search. The caller has locked them.
 */
export async function queueSearches(trx: Queries, sessions: number[][]): Promise<void> {
  const waits = new Map(sessions.flatMap((keys) => keys.map((key) => [key, keys.length * MS_PER_TURN] as const)));
  const kept = await inBatches([...waits.keys()], (batch) =>
    trx.selectFrom('traces').select('key').where('key', 'in', batch).where('kept_from_ms', 'is not', null).execute(),
  );
  await queue(
    trx,
    kept.map(({ key }) => [key, waits.get(key) ?? 0]),
  );
}

/** Marks the derived rows of these traces as behind. The caller has locked them. */
export const raiseRevisions = (trx: Queries, keys: number[]): Promise<{ key: number; weight: number }[]> =>
  inBatches([...new Set(keys)], (batch) =>
    trx
      .updateTable('traces')
      .set((eb) => ({ revision: eb('revision', '+', 1) }))
      .where('key', 'in', batch)
      .where('kept_from_ms', 'is not', null)
      .returning(['key', 'weight'])
      .execute(),
  );

export function duePending(
  queries: Queries,
  byMs: number,
  limit: number,
): Promise<{ key: number; weight: number; failures: number }[]> {
  return queries
    .selectFrom('pending')
    .innerJoin('traces', 'traces.key', 'pending.trace_key')
    .select(['key', 'weight', 'failures'])
    .where('due_ms', '<=', byMs)
    .orderBy('due_ms')
    .limit(limit)
    .execute();
}
