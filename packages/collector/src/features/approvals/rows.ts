import type { ApprovalState } from '@navlog/sdk/protocol';
import type { Owner } from '../../model/reach.ts';
import { storedId } from '../../model/stored-id.ts';
import type { Queries } from '../../store/database/database.ts';
import type { CallSummary, InboxItem, Vote } from './api.ts';
import { type ApprovalRow, approvalTables, ROW_COLUMNS } from './tables.ts';
import { usableUntilMs, useOf } from './usability.ts';

const instantOf = (ms: number | null): string | null => (ms === null ? null : new Date(ms).toISOString());

export const votesOf = (row: ApprovalRow): Vote[] => JSON.parse(row.votes);

export const ownerOf = ({ agent, turnAgent = agent ?? '', environment }: CallSummary): Owner => ({
  agent: turnAgent ? storedId(turnAgent) : null,
  environment: environment ? storedId(environment) : null,
});

export function readRow(queries: Queries, id: string): Promise<ApprovalRow | undefined> {
  return approvalTables(queries).selectFrom('approvals').select(ROW_COLUMNS).where('id', '=', id).executeTakeFirst();
}

export async function updateRow(trx: Queries, row: ApprovalRow, change: Partial<ApprovalRow>): Promise<ApprovalRow> {
  await approvalTables(trx).updateTable('approvals').set(change).where('id', '=', row.id).execute();
  return { ...row, ...change };
}

/** A request as people see it. */
export function toItem(row: ApprovalRow): InboxItem {
  return {
    ...(JSON.parse(row.summary) as CallSummary),
    id: row.id,
    kind: row.kind,
    status: row.status,
    traceId: row.trace_id,
    sessionId: row.session_id,
    user: row.user_id,
    approversNeeded: row.approvers_needed,
    votes: votesOf(row),
    expiresAt: instantOf(row.expires_ms),
    decidedAt: instantOf(row.decided_ms),
    withdrawn: row.withdrawn === 1,
    usedAt: instantOf(row.consumed_ms),
    use: useOf(row),
    usableUntil: instantOf(usableUntilMs(row)),
  };
}

/** A request as the agent sees it. */
export function toState(row: ApprovalRow): ApprovalState {
  const votes = votesOf(row).filter(({ approved }) => approved === (row.status !== 'rejected'));
  return {
    id: row.id,
    status: row.status,
    approvers: votes.map(({ approver }) => approver),
    comment: votes.flatMap(({ comment }) => comment ?? []).join('\n') || null,
    expiresAt: new Date(row.expires_ms ?? row.opened_ms).toISOString(),
    decidedAt: instantOf(row.decided_ms),
  };
}
