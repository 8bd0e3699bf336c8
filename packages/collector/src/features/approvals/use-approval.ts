import type { Consumption, ConsumptionResult } from '@navlog/sdk/protocol';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { notFound } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { currentRow, settleRow, withdrawRow } from './expiry.ts';
import { toState, updateRow } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';
import { HEARD_EVERY_MS, useOf } from './usability.ts';

const POLL_MS = 200;
/** A guard whose answer was lost asks again at once. Any later repeat would be a second use. */
const REPEAT_MS = 60_000;

/** A review that a person found fine is no permission to run anything. */
const approvalOnly = (row: ApprovalRow | undefined): ApprovalRow =>
  row?.kind === 'approval' ? row : notFound('No request for approval has this id.');

/** The poll does not wait for this: a busy writer must not make the agent give up. */
function noteHeard({ db, log }: Host, id: string): void {
  db.write((trx) =>
    approvalTables(trx)
      .updateTable('approvals')
      .set({ heard_ms: Date.now() })
      .where('id', '=', id)
      .where('heard_ms', 'is not', null)
      .execute(),
  ).catch((err: unknown) => log.warn({ err }, 'could not note that an agent is still waiting'));
}

/** The request once it is settled, or as it stands after `waitMs`. The database is polled, so any collector may decide. */
export async function awaitDecision(
  host: ServingHost,
  id: string,
  waitMs: number,
  signal: AbortSignal,
): Promise<ApprovalRow> {
  const { db, background } = host;
  const endMs = Date.now() + waitMs;
  let notedMs = 0;
  for (;;) {
    const row = approvalOnly(await currentRow(db, id));
    if (row.status === 'pending' && Date.now() - Math.max(row.heard_ms ?? Infinity, notedMs) >= HEARD_EVERY_MS) {
      notedMs = Date.now();
      noteHeard(host, id);
    }
    const leftMs = endMs - Date.now();
    if (row.status !== 'pending' || leftMs <= 0) return row;
    await background.pause(Math.min(POLL_MS, leftMs));
    if (signal.aborted || background.signal.aborted) return row;
  }
}

function judge(row: ApprovalRow, digest: string, consumerId: string): ConsumptionResult['result'] {
  if (row.digest !== digest) return 'mismatch';
  if (row.status !== 'approved') return 'not_approved';
  if (row.consumed_ms !== null)
    return row.consumer_id === consumerId && Date.now() - row.consumed_ms < REPEAT_MS ? 'granted' : 'used';
  return useOf(row) === 'usable' ? 'granted' : 'stale';
}

export function consumeApproval({ db, key }: Host, id: string, asked: Consumption): Promise<ConsumptionResult> {
  return db.write(async (trx) => {
    const row = approvalOnly(await settleRow(trx, id));
    const result = judge(row, keyedHash(key, asked.digest), asked.consumerId);
    if (result === 'granted' && row.consumer_id === null)
      await updateRow(trx, row, { consumer_id: asked.consumerId, consumed_ms: Date.now() });
    return { result, approval: toState(row) };
  });
}

export function withdrawApproval({ db }: Host, id: string): Promise<ApprovalRow> {
  return db.write(async (trx) => withdrawRow(trx, approvalOnly(await settleRow(trx, id))));
}
