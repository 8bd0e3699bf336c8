import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';

export type Doubt = Tables['doubts'];

const MIN_DELAY_MS = 50;
const WEIGHT_PER_MS = 5000;
const GIVE_WAY_MS = 30_000;

/** While exporters wait, sessions wait longer, and more of their turns share a tracing. */
export const doubtsDueBy = (byMs: number, isBusy: boolean): number => (isBusy ? byMs - GIVE_WAY_MS : byMs);

/** The wait grows with a session, as the work does, so its writes share a tracing and take a fixed share of a thread. */
const dueMsFor = (weight: number): number => Math.round(Date.now() + MIN_DELAY_MS + weight / WEIGHT_PER_MS);

const newStamp = (): number => randomInt(2 ** 47);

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
    const stamp = newStamp();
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

/**
 * Takes sessions off the queue, unless they have changed since they were `read`. One that another collector finished
 * first goes back on if findings were `written` here, as those may rest on the older reading.
 */
export async function finishDoubts(
  trx: Queries,
  read: Doubt[],
  written: Set<string>,
  weights: Map<string, number>,
): Promise<void> {
  const ids = read.map((doubt) => doubt.session_id);
  const rows = await trx.deleteFrom('doubts').where('session_id', 'in', ids).returningAll().execute();
  const now = new Map(rows.map((row) => [row.session_id, row]));
  const again = read.flatMap(({ session_id: id, from_ms: readFromMs, stamp }): Doubt | [] => {
    const row = now.get(id);
    if (row ? row.stamp === stamp : !written.has(id)) return [];
    const fromMs = Math.min(readFromMs, row?.from_ms ?? readFromMs);
    return { session_id: id, from_ms: fromMs, due_ms: dueMsFor(weights.get(id) ?? 0), stamp: newStamp() };
  });
  await insertRows(trx, 'doubts', again);
}
