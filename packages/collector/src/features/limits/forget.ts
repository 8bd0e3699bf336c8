import type { Forgetter } from '../../host/forgetter.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import type { Database, Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { removeShares } from './ledger.ts';
import { limitTables } from './tables.ts';

const DAY_MS = 86_400_000;
/** A window that is made longer, up to a month, still finds its shares. */
const SHARES_KEPT_MS = 35 * DAY_MS;
const ANSWERS_KEPT_MS = DAY_MS;
const BATCH_ROWS = 500;

function removeLapsed(trx: Queries, beforeMs: number): Promise<number> {
  const lapsed = limitTables(trx)
    .selectFrom('limit_shares')
    .select(['call_id', 'account'])
    .where('lapses_ms', '<', beforeMs)
    .limit(BATCH_ROWS)
    .$asTuple('call_id', 'account');
  return removeShares(trx, (eb) => eb(eb.refTuple('call_id', 'account'), 'in', lapsed));
}

/** Deletes a batch of what no reservation needs any longer. True when there may be more. */
export function sweep(db: Database, nowMs: number): Promise<boolean> {
  return db.write(async (trx) => {
    const tables = limitTables(trx);
    const old = tables
      .selectFrom('limit_answers')
      .select('call_id')
      .where('answered_ms', '<', nowMs - ANSWERS_KEPT_MS)
      .limit(BATCH_ROWS);
    const answers = await tables.deleteFrom('limit_answers').where('call_id', 'in', old).returning('call_id').execute();
    return answers.length + (await removeLapsed(trx, nowMs - SHARES_KEPT_MS)) > 0;
  });
}

export const forgetShares: Forgetter = {
  name: 'limit shares',
  async erase(trx, { sessionIds, userId, key }, dryRun) {
    const find = (column: 'session_hash' | 'user_hash', ids: string[]) =>
      inBatches(
        ids.map((id) => keyedHash(key, id)),
        (batch) =>
          limitTables(trx)
            .selectFrom('limit_shares')
            .select(['call_id', 'account'])
            .where(column, 'in', batch)
            .execute(),
      );
    const found = [...(await find('session_hash', sessionIds)), ...(await find('user_hash', userId ? [userId] : []))];
    const shares = [...new Map(found.map((share) => [share.call_id + share.account, share])).values()];
    if (!dryRun) for (const share of shares) await removeShares(trx, (eb) => eb.and(share));
    return shares.length;
  },
  // A share that still counts stays, or a short retention would lift the limit.
  expire: (trx, cutoffMs) => removeLapsed(trx, Math.min(cutoffMs, Date.now())),
};
