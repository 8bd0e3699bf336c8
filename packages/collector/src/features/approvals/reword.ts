import type { Reword } from '../../host/forgetter.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import type { CallContent, CallSummary, Vote } from './api.ts';
import { approvalTables } from './tables.ts';

/** `said` is for what a user, a model or a tool said, and `note` for an approver's comment. */
async function rewordRequest(trx: Queries, id: string, said: Reword, note: Reword): Promise<void> {
  const tables = approvalTables(trx);
  const row = await tables
    .selectFrom('approvals')
    .select(['summary', 'content', 'votes'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const summary: CallSummary = JSON.parse(row.summary);
  const content: CallContent = JSON.parse(row.content);
  const votes: Vote[] = JSON.parse(row.votes);
  summary.preview &&= said(summary.preview);
  for (const key of ['input', 'arguments', 'reason'] as const) content[key] &&= said(content[key]);
  for (const vote of votes) vote.comment &&= note(vote.comment);
  const changed = { summary: JSON.stringify(summary), content: JSON.stringify(content), votes: JSON.stringify(votes) };
  if (changed.summary !== row.summary || changed.content !== row.content || changed.votes !== row.votes)
    await tables.updateTable('approvals').set(changed).where('id', '=', id).execute();
}

export async function hideInRequests(trx: Queries, hiders: ReadonlyMap<string, Reword>): Promise<void> {
  const rows = await inBatches([...hiders.keys()], (batch) =>
    approvalTables(trx).selectFrom('approvals').select(['id', 'session_id']).where('session_id', 'in', batch).execute(),
  );
  for (const { id, session_id } of rows) {
    const hide = hiders.get(session_id) as Reword;
    await rewordRequest(trx, id, hide, hide);
  }
}
