import type { Database, Queries } from '../../store/database/database.ts';
import { readRow, updateRow } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';

// An expiry is stored before anyone is told of it, so collectors whose clocks differ still give one result.

const hasLapsed = ({ status, expires_ms }: ApprovalRow): boolean =>
  status === 'pending' && expires_ms !== null && expires_ms <= Date.now();

/** A request as it stands now, inside a write. */
export async function settleRow(trx: Queries, id: string): Promise<ApprovalRow | undefined> {
  const row = await readRow(trx, id);
  return row && hasLapsed(row) ? updateRow(trx, row, { status: 'expired', decided_ms: row.expires_ms }) : row;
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
