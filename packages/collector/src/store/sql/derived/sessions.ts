import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import type { BucketChanges } from './buckets.ts';

type SessionRow = Tables['sessions'];

export interface SessionChanges {
  /** Turns whose summaries were just written. */
  added: { sessionId: string; startedMs: number }[];
  /** Sessions in which a turn was removed, moved or expired. */
  shrunk: Set<string>;
}

/** Reads both ends of the session from its index, so a long session costs no more than a short one. */
async function rebuild(trx: Queries, id: string): Promise<SessionRow | undefined> {
  const turns = trx.selectFrom('summaries').select('started_ms').where('session_id', '=', id).limit(1);
  const first = await turns.orderBy('started_ms').executeTakeFirst();
  if (!first) return undefined;
  const last = await turns.where('expired', '=', 0).orderBy('started_ms', 'desc').executeTakeFirst();
  return { id, started_ms: first.started_ms, last_turn_ms: (last ?? first).started_ms, listed: last ? 1 : 0 };
}

/** Brings `sessions` into line with `summaries`. A session counts in the bucket in which it began. */
export async function updateSessions(
  trx: Queries,
  { added, shrunk }: SessionChanges,
  buckets: BucketChanges,
): Promise<void> {
  const ids = [...new Set([...shrunk, ...added.map(({ sessionId }) => sessionId)])];
  const before = await inBatches(ids, (batch) =>
    trx.selectFrom('sessions').selectAll().where('id', 'in', batch).execute(),
  );
  const after = new Map(before.map((row) => [row.id, row]));
  for (const { sessionId: id, startedMs } of added) {
    const row = after.get(id);
    after.set(id, {
      id,
      started_ms: Math.min(startedMs, row?.started_ms ?? startedMs),
      last_turn_ms: Math.max(startedMs, row?.last_turn_ms ?? startedMs),
      listed: 1,
    });
  }
  for (const id of shrunk) {
    const row = await rebuild(trx, id);
    if (row) after.set(id, row);
    else after.delete(id);
  }

  for (const row of before) buckets.at(row.started_ms).sessions--;
  for (const row of after.values()) buckets.at(row.started_ms).sessions++;
  const gone = ids.filter((id) => !after.has(id));
  await inBatches(gone, (batch) => trx.deleteFrom('sessions').where('id', 'in', batch).execute());
  await inBatches([...after.values()], (batch) =>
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
