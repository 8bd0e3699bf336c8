// An account keeps the total of the window that it was last asked about. To move that window, only the shares that enter
// or leave it are read, so the time for a reservation does not depend on how many the window holds.
import { fromUnits, toUnits } from '@navlog/sdk/policy';
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Queries } from '../../store/database/database.ts';
import { inBatches, insertRows } from '../../store/database/in-batches.ts';
import { limitTables, type ShareRow, type TotalRow } from './tables.ts';

export type Window = Omit<TotalRow, 'total'>;
type ShareFilter = (eb: ExpressionBuilder<{ limit_shares: ShareRow }, 'limit_shares'>) => Expression<SqlBool>;

export const sharesIn = ({ at_ms, window_ms }: Window, shares: ShareRow[] = []): ShareRow[] =>
  shares.filter((share) => Math.abs(share.at_ms - at_ms) < window_ms);

export const sumOf = (shares: { amount: string }[]): bigint =>
  shares.reduce((sum, { amount }) => sum + toUnits(amount), 0n);

/** Of the shares between two times, without the earlier and with the later. Databases cannot add decimal text exactly. */
async function sumBetween(trx: Queries, account: string, fromMs: number, toMs: number): Promise<bigint> {
  const rows = await limitTables(trx)
    .selectFrom('limit_shares')
    .select('amount')
    .where('account', '=', account)
    .where('at_ms', '>', Math.min(fromMs, toMs))
    .where('at_ms', '<=', Math.max(fromMs, toMs))
    .execute();
  return sumOf(rows);
}

async function writeTotal(trx: Queries, { account, window_ms, at_ms }: Window, sum: bigint): Promise<void> {
  const tables = limitTables(trx);
  const total = fromUnits(sum);
  const statement =
    sum === 0n
      ? tables.deleteFrom('limit_totals').where('account', '=', account).where('window_ms', '=', window_ms)
      : tables
          .insertInto('limit_totals')
          .values({ account, window_ms, at_ms, total })
          .onConflict((conflict) => conflict.columns(['account', 'window_ms']).doUpdateSet({ at_ms, total }));
  await statement.execute();
}

/** Later shares count as well as earlier ones, so that calls which arrive out of order cannot overfill any window. */
export async function usedIn(trx: Queries, window: Window): Promise<bigint> {
  const { account, window_ms, at_ms } = window;
  const last = await limitTables(trx)
    .selectFrom('limit_totals')
    .selectAll()
    .where('account', '=', account)
    .where('window_ms', '=', window_ms)
    .executeTakeFirst();
  let used: bigint;
  if (last && Math.abs(at_ms - last.at_ms) < window_ms) {
    const early = await sumBetween(trx, account, last.at_ms - window_ms, at_ms - window_ms);
    const late = await sumBetween(trx, account, last.at_ms + window_ms - 1, at_ms + window_ms - 1);
    used = toUnits(last.total) + (at_ms > last.at_ms ? late - early : early - late);
  } else used = await sumBetween(trx, account, at_ms - window_ms, at_ms + window_ms - 1);
  if (last || used > 0n) await writeTotal(trx, window, used);
  return used;
}

/** An account has a total for each length of window that versions of its policy have asked about. */
async function adjustTotals(trx: Queries, shares: ShareRow[], sign: bigint): Promise<void> {
  const byAccount = Map.groupBy(shares, ({ account }) => account);
  const totals = await inBatches([...byAccount.keys()], (batch) =>
    limitTables(trx).selectFrom('limit_totals').selectAll().where('account', 'in', batch).execute(),
  );
  for (const row of totals) {
    const inside = sharesIn(row, byAccount.get(row.account));
    if (inside.length > 0) await writeTotal(trx, row, toUnits(row.total) + sign * sumOf(inside));
  }
}

export async function addShares(trx: Queries, shares: ShareRow[]): Promise<void> {
  await insertRows(limitTables(trx), 'limit_shares', shares);
  await adjustTotals(trx, shares, 1n);
}

/** Returns how many shares that was. */
export async function removeShares(trx: Queries, which: ShareFilter): Promise<number> {
  const shares = await limitTables(trx).deleteFrom('limit_shares').where(which).returningAll().execute();
  await adjustTotals(trx, shares, -1n);
  return shares.length;
}
