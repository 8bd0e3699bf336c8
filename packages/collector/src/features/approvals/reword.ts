import { eachRow } from '../../host/each-row.ts';
import type { Redacting, Reword } from '../../host/forgetter.ts';
import { redactFields, redactId } from '../../pipeline/redact/redact-fields.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import type { CallContent, CallSummary, Vote } from './api.ts';
import { imitationsIn } from './imitations.ts';
import { ownerOf } from './rows.ts';
import { approvalTables } from './tables.ts';

interface Rewording {
  /** For what a user, a model or a tool said. */
  said: Reword;
  comment: Reword;
  id?: Reword;
  names?(summary: CallSummary): CallSummary;
}

/** Who decided stays as it is. */
async function rewordRequest(trx: Queries, requestId: string, { said, comment, id, names }: Rewording): Promise<void> {
  const tables = approvalTables(trx);
  const row = await tables
    .selectFrom('approvals')
    .select(['session_id', 'user_id', 'agent', 'environment', 'summary', 'content', 'votes'])
    .where('id', '=', requestId)
    .executeTakeFirst();
  if (!row) return;
  const summary: CallSummary = JSON.parse(row.summary);
  const content: CallContent = JSON.parse(row.content);
  const votes: Vote[] = JSON.parse(row.votes);
  summary.preview &&= said(summary.preview);
  for (const key of ['input', 'arguments', 'reason'] as const) content[key] &&= said(content[key]);
  content.imitations &&= imitationsIn(content.imitations, content);
  for (const vote of votes) vote.comment &&= comment(vote.comment);
  const reworded = names?.(summary) ?? summary;
  const changed = {
    ...ownerOf(reworded),
    session_id: id?.(row.session_id) ?? row.session_id,
    user_id: row.user_id && (id?.(row.user_id) ?? row.user_id),
    summary: JSON.stringify(reworded),
    content: JSON.stringify(content),
    votes: JSON.stringify(votes),
  };
  if (Object.entries(changed).some(([column, value]) => row[column as keyof typeof row] !== value))
    await tables.updateTable('approvals').set(changed).where('id', '=', requestId).execute();
}

export async function hideInRequests(trx: Queries, hiders: ReadonlyMap<string, Reword>): Promise<void> {
  const rows = await inBatches([...hiders.keys()], (batch) =>
    approvalTables(trx).selectFrom('approvals').select(['id', 'session_id']).where('session_id', 'in', batch).execute(),
  );
  for (const { id, session_id } of rows) {
    const hide = hiders.get(session_id) as Reword;
    await rewordRequest(trx, id, { said: hide, comment: hide });
  }
}

export async function redactRequests({ db, redactor }: Redacting): Promise<void> {
  const rewording: Rewording = {
    said: redactor.content,
    comment: redactor.text,
    id: (id) => redactId(id, redactor),
    names: (summary) => redactFields(summary, redactor),
  };
  const rows = await approvalTables(db.read).selectFrom('approvals').select('id').execute();
  await eachRow(db, rows, (trx, { id }) => rewordRequest(trx, id, rewording));
}
