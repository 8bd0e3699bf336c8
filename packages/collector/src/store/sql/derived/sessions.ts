import { sql } from 'kysely';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import type { BucketChanges } from './buckets.ts';

interface SessionState {
  id: string;
  first_ms: number | null;
  /** Of the turns that have content. */
  last_ms: number | null;
  counted_ms: number | null;
}

/**
 * Reads both ends of each session from its index, so a long session costs no more than a short one. With `=` in place of
 * the range, PostgreSQL may walk the index by time instead.
 */
async function readStates(trx: Queries, ids: string[]): Promise<SessionState[]> {
  const turns = sql`select started_ms from summaries where session_id between asked.column1 and asked.column1`;
  const query = sql<SessionState>`select column1 as id,
    (${turns} order by session_id, started_ms limit 1) as first_ms,
    (${turns} and expired = 0 order by session_id desc, started_ms desc limit 1) as last_ms,
    (select started_ms from sessions where id = asked.column1) as counted_ms
    from (values ${sql.join(ids.map((id) => sql`(${id})`))}) as asked`;
  return (await query.execute(trx)).rows;
}

/** Brings these sessions into line with `summaries`, which is safe to repeat. Each counts in the bucket in which it began. */
export async function updateSessions(trx: Queries, ids: string[], buckets: BucketChanges): Promise<void> {
  const rows: Tables['sessions'][] = [];
  const gone: string[] = [];
  for (const { id, first_ms, last_ms, counted_ms } of await inBatches(ids, (batch) => readStates(trx, batch))) {
    buckets.moveSession(counted_ms, first_ms);
    if (first_ms === null) gone.push(id);
    else rows.push({ id, started_ms: first_ms, last_turn_ms: last_ms ?? first_ms, listed: last_ms === null ? 0 : 1 });
  }
  await inBatches(gone, (batch) => trx.deleteFrom('sessions').where('id', 'in', batch).execute());
  await inBatches(rows, (batch) =>
    trx
      .insertInto('sessions')
      .values(batch)
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet(({ ref }) => ({
          started_ms: ref('excluded.started_ms'),
          last_turn_ms: ref('excluded.last_turn_ms'),
          listed: ref('excluded.listed'),
        })),
      )
      .execute(),
  );
}
