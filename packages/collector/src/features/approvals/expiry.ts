import { eachRow } from '../../host/each-row.ts';
import type { Database, Queries } from '../../store/database/database.ts';
import { readRow, updateRow } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';
import { GONE_AFTER_MS, useOf } from './usability.ts';

// An expiry is stored before anyone is told of it, so collectors whose clocks differ still give one result.

const hasLapsed = ({ status, expires_ms }: ApprovalRow): boolean =>
  status === 'pending' && expires_ms !== null && expires_ms <= Date.now();

/** A request as it stands now, inside a write. */
export async function settleRow(trx: Queries, id: string): Promise<ApprovalRow | undefined> {
  const row = await readRow(trx, id);
  if (row?.status !== 'pending') return row;
  if (hasLapsed(row)) return updateRow(trx, row, { status: 'expired', decided_ms: row.expires_ms });
  const goneMs = (row.heard_ms ?? Infinity) + GONE_AFTER_MS;
  return goneMs <= Date.now() ? withdrawRow(trx, row, goneMs) : row;
}

/** The agent no longer waits, so nobody can approve its request, and an approval that it has not used lapses. */
export async function withdrawRow(trx: Queries, row: ApprovalRow, atMs = Date.now()): Promise<ApprovalRow> {
  if (row.status === 'pending') return updateRow(trx, row, { status: 'expired', decided_ms: atMs, withdrawn: 1 });
  return useOf(row) === 'usable' ? updateRow(trx, row, { withdrawn: 1 }) : row;
}

/** A request as it stands now. It waits for other writers only when there is an expiry to store. */
export async function currentRow(db: Database, id: string): Promise<ApprovalRow | undefined> {
  const row = await readRow(db.read, id);
  return row && hasLapsed(row) ? db.write((trx) => settleRow(trx, id)) : row;
}

/** Brings every request up to date, for a list or a count. */
export async function expireLapsed(db: Database): Promise<void> {
  const lapsed = approvalTables(db.read)
    .selectFrom('approvals')
    .select('id')
    .where('status', '=', 'pending')
    .where('kind', '=', 'approval')
    .where('expires_ms', '<=', Date.now());
  if (!(await lapsed.limit(1).executeTakeFirst())) return;
  await db.write((trx) =>
    approvalTables(trx)
      .updateTable('approvals')
      .set((eb) => ({ status: 'expired', decided_ms: eb.ref('expires_ms') }))
      .where('id', 'in', lapsed)
      .execute(),
  );
}

/** Ends the requests of waiting agents that have fallen silent. Call it only once they have had time to get through. */
export async function expireAbandoned(db: Database): Promise<void> {
  const silent = await approvalTables(db.read)
    .selectFrom('approvals')
    .select('id')
    .where('status', '=', 'pending')
    .where('kind', '=', 'approval')
    .where('heard_ms', '<=', Date.now() - GONE_AFTER_MS)
    .execute();
  await eachRow(db, silent, (trx, { id }) => settleRow(trx, id));
}
