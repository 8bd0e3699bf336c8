import { DECISION } from '@navlog/sdk/conventions';
import { HTTPException } from 'hono/http-exception';
import { recordAudit } from '../../host/audit.ts';
import type { Caller } from '../../host/caller.ts';
import type { Host } from '../../host/host.ts';
import { notFound } from '../../host/router.ts';
import { storedId } from '../../model/stored-id.ts';
import { personOf } from '../access/person-of.ts';
import type { DecisionRequest, Vote } from './api.ts';
import { settleRow } from './expiry.ts';
import { toItem, updateRow, votesOf } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';

function obstacleTo(vote: Vote, row: ApprovalRow): string | undefined {
  if (row.status === 'expired') return 'This request has expired, so the call was denied.';
  if (row.status !== 'pending') return `This request was already ${row.status} by ${votesOf(row).at(-1)?.approver}.`;
  const isRepeat = vote.approved && votesOf(row).some(({ approver }) => personOf(approver) === personOf(vote.approver));
  return isRepeat
    ? `${vote.approver} has already approved. A different person must give the second approval.`
    : undefined;
}

/** Records one person's decision. Writers take turns, so of two people who settle a request at once the later gets a 409. */
export async function decide(
  { db, traces, redactor }: Host,
  id: string,
  asked: DecisionRequest,
  caller: Caller | null,
): Promise<void> {
  const approver = caller?.name ?? storedId(redactor.attribute(DECISION.approvalApprover, asked.approver ?? ''));
  if (!personOf(approver))
    throw new HTTPException(400, { message: 'approver: give your name, since the secret of a run names nobody' });
  const request = await approvalTables(db.read)
    .selectFrom('approvals')
    .select('session_id')
    .where('id', '=', id)
    .executeTakeFirst();
  const comment =
    request && asked.comment ? (await traces.hiderOf(request.session_id))(redactor.text(asked.comment)) : null;

  const obstacle = await db.write(async (trx) => {
    const row = (await settleRow(trx, id)) ?? notFound('No request has this id.');
    const nowMs = Date.now();
    const vote = { approver, approved: asked.decision === 'approve', comment, at: new Date(nowMs).toISOString() };
    const found = obstacleTo(vote, row);
    // Returned, not thrown, so that an expiry which `settleRow` has just found is committed.
    if (found) return found;

    const votes = [...votesOf(row), vote];
    const outcome = vote.approved ? 'approved' : 'rejected';
    const settles = !vote.approved || votes.length >= row.approvers_needed;
    await updateRow(trx, row, { votes: JSON.stringify(votes), ...(settles && { status: outcome, decided_ms: nowMs }) });
    const { tool, rule } = toItem(row);
    const details = { id, tool, rule, status: settles ? outcome : 'pending' };
    await recordAudit(trx, { actor: approver, action: `${row.kind}.${outcome}`, details });
    return undefined;
  });
  if (obstacle) throw new HTTPException(409, { message: obstacle });
}
