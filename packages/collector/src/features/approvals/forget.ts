import type { ErasureTarget, Forgetter } from '../../host/forgetter.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { heldSessions } from '../../store/retention-holds.ts';
import { hideInRequests, redactRequests } from './reword.ts';
import { approvalTables } from './tables.ts';

const BATCH_ROWS = 100;

/** Every text in a JSON column, as it was before it was escaped. */
function textsIn(json: string): string[] {
  const texts: string[] = [];
  JSON.parse(json, (_, value: unknown) => typeof value === 'string' && texts.push(value));
  return texts;
}

async function idsHolding(trx: Queries, holdsValue: (text: string) => boolean): Promise<string[]> {
  const ids: string[] = [];
  let after = '';
  for (;;) {
    const rows = await approvalTables(trx)
      .selectFrom('approvals')
      .select(['id', 'session_id', 'user_id', 'votes', 'summary', 'content'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(BATCH_ROWS)
      .execute();
    for (const { id, session_id, user_id, votes, summary, content } of rows) {
      const texts = [session_id, user_id ?? '', ...[votes, summary, content].flatMap(textsIn)];
      if (texts.some(holdsValue)) ids.push(id);
      after = id;
    }
    if (rows.length === 0) return ids;
  }
}

async function idsOf(trx: Queries, { sessionIds, traceIds, userId, holdsValue }: ErasureTarget): Promise<string[]> {
  const matching = async (column: 'session_id' | 'trace_id' | 'user_id', values: string[]): Promise<string[]> => {
    const rows = await inBatches(values, (batch) =>
      approvalTables(trx).selectFrom('approvals').select('id').where(column, 'in', batch).execute(),
    );
    return rows.map(({ id }) => id);
  };
  const found = [
    await matching('session_id', sessionIds),
    await matching('trace_id', traceIds),
    await matching('user_id', userId === null ? [] : [userId]),
    holdsValue ? await idsHolding(trx, holdsValue) : [],
  ];
  return [...new Set(found.flat())];
}

const deleteRequests = (trx: Queries, ids: string[]): Promise<unknown> =>
  inBatches(ids, (batch) => approvalTables(trx).deleteFrom('approvals').where('id', 'in', batch).execute());

export const forgetRequests: Forgetter = {
  name: 'approval requests',
  hide: hideInRequests,
  redact: redactRequests,
  async erase(trx, target, dryRun) {
    const ids = await idsOf(trx, target);
    if (!dryRun) await deleteRequests(trx, ids);
    return ids.length;
  },
  async expire(trx, cutoffMs) {
    const rows = await approvalTables(trx)
      .selectFrom('approvals')
      .select('id')
      .where('opened_ms', '<', cutoffMs)
      // A request stays while an agent could still use it: its timeout to be decided, and as long again to be used.
      .where((eb) =>
        eb.or([
          eb('kind', '=', 'review'),
          eb(eb('expires_ms', '+', eb.ref('expires_ms')), '<', eb('opened_ms', '+', Date.now())),
        ]),
      )
      .where('session_id', 'not in', heldSessions(trx))
      .limit(BATCH_ROWS)
      .execute();
    await deleteRequests(
      trx,
      rows.map(({ id }) => id),
    );
    return rows.length;
  },
};
