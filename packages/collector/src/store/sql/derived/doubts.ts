import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

const MIN_DELAY_MS = 50;
const WEIGHT_PER_MS = 5000;

/** The wait grows with a session, as the work does, so its writes share a tracing and take a fixed share of a thread. */
export const dueMsFor = (weight: number): number => Math.round(Date.now() + MIN_DELAY_MS + weight / WEIGHT_PER_MS);

async function weightsOf(trx: Queries, ids: string[]): Promise<Map<string | null, number>> {
  const rows = await trx
    .selectFrom('summaries')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['session_id', sql<number>`cast(sum(weight) as bigint)`.as('weight')])
    .where('session_id', 'in', ids)
    .groupBy('session_id')
    .execute();
  return new Map(rows.map((row) => [row.session_id, row.weight]));
}

/** Queues sessions to have their writes traced, each from a time on. The caller holds `locks.shared`. */
export async function queueDoubts(trx: Queries, fromMs: Map<string, number>): Promise<void> {
  await inBatches([...fromMs.keys()], async (ids) => {
    const rows = await trx.selectFrom('doubts').selectAll().where('session_id', 'in', ids).execute();
    const queued = new Map(rows.map((row) => [row.session_id, row]));
    const fresh = ids.filter((id) => !queued.has(id));
    const weights = fresh.length > 0 ? await weightsOf(trx, fresh) : undefined;
    const stamp = randomInt(2 ** 47);
    const row = (id: string) => ({
      session_id: id,
      from_ms: Math.min(fromMs.get(id) as number, queued.get(id)?.from_ms ?? Infinity),
      due_ms: dueMsFor(weights?.get(id) ?? 0),
      stamp,
    });
    return trx
      .insertInto('doubts')
      .values(ids.map(row))
      .onConflict((conflict) =>
        conflict.column('session_id').doUpdateSet(({ ref }) => ({ from_ms: ref('excluded.from_ms'), stamp })),
      )
      .execute();
  });
}
