import type { Host } from '../../host/host.ts';
import type { Queries } from '../../store/database/database.ts';
import { completeAnnouncement } from '../alerts/announce-approval.ts';
import { DOUBTS, type Doubt } from '../alerts/wording/message.ts';
import type { CallSummary } from './api.ts';
import type { AskingTrace } from './heed-spans.ts';
import { readRow, updateRow } from './rows.ts';
import { traceRequest } from './trace-request.ts';

async function note(trx: Queries, id: string, doubts: Doubt[]): Promise<void> {
  const row = await readRow(trx, id);
  if (!row?.expires_ms) return;
  const summary = JSON.stringify({ ...JSON.parse(row.summary), doubts } satisfies CallSummary);
  if (summary === row.summary) return;
  await updateRow(trx, row, { summary });
  await completeAnnouncement(trx, { id, expiresMs: row.expires_ms, doubts });
}

/** Keeps with each request what its origins show, so that neither a list nor an announcement has to read a session. */
export async function noteDoubts(host: Host, asking: AskingTrace[]): Promise<void> {
  for (const { id, status } of asking.flatMap(({ requests }) => requests)) {
    if (status !== 'pending') continue;
    const origins = await traceRequest(host, id).catch((err: unknown) =>
      host.log.warn({ err }, 'the arguments of a request could not be traced'),
    );
    if (!origins?.stepId) continue;
    const doubts = DOUBTS.filter((doubt) => origins.values.some((value) => value.doubt === doubt));
    await host.db.write((trx) => note(trx, id, doubts));
  }
}
