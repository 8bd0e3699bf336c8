import { sql } from 'kysely';
import { lastInDoubtMs, type SessionChange, type SessionDoubts, withChanges } from '../../across/doubts.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import type { BucketChanges } from './buckets.ts';
import { queueDoubts } from './doubts.ts';

interface SessionState extends SessionDoubts {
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
    known.started_ms as counted_ms, write_ms, doubt_ms, coalesce(exposed, 0) as exposed
    from (values ${sql.join(ids.map((id) => sql`(${id})`))}) as asked left join sessions as known on known.id = asked.column1`;
  return (await query.execute(trx)).rows;
}

/**
 * Brings these sessions into line with `summaries`, which is safe to repeat. Each counts in the bucket in which it began,
 * and is queued if one of `changes` may bear on a write that is in doubt.
 */
export async function updateSessions(
  trx: Queries,
  ids: string[],
  changes: SessionChange[],
  buckets: BucketChanges,
): Promise<void> {
  const changesOf = Map.groupBy(changes, ({ id }) => id);
  const inDoubt = new Map<string, number>();
  const rows: Tables['sessions'][] = [];
  const gone: string[] = [];
  for (const state of await inBatches(ids, (batch) => readStates(trx, batch))) {
    const { id, first_ms, last_ms, counted_ms } = state;
    buckets.moveSession(counted_ms, first_ms);
    if (first_ms === null) {
      gone.push(id);
      continue;
    }
    const own = changesOf.get(id) ?? [];
    const doubts = withChanges(state, own);
    const fromMs = own.reduce((first, change) => Math.min(first, change.fromMs), Infinity);
    const isTraced = counted_ms === null && own.every(({ tracedAmong }) => tracedAmong === own.length);
    if (!isTraced && fromMs <= (lastInDoubtMs(doubts) ?? -1)) inDoubt.set(id, fromMs);
    rows.push({
      id,
      started_ms: first_ms,
      last_turn_ms: last_ms ?? first_ms,
      listed: last_ms === null ? 0 : 1,
      ...doubts,
    });
  }
  await queueDoubts(trx, inDoubt);
  await inBatches(gone, (batch) => trx.deleteFrom('doubts').where('session_id', 'in', batch).execute());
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
          write_ms: ref('excluded.write_ms'),
          doubt_ms: ref('excluded.doubt_ms'),
          exposed: ref('excluded.exposed'),
        })),
      )
      .execute(),
  );
}
