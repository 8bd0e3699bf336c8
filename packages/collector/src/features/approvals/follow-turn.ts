import type { Host } from '../../host/host.ts';
import { hideInRequests } from './reword.ts';
import { readRow, updateRow } from './rows.ts';

/** A gateway names a session of its own, and its turn joins the agent's once the agent's spans come. The request goes with it. */
export async function followTurn({ db, traces }: Pick<Host, 'db' | 'traces'>, id: string): Promise<void> {
  const row = await readRow(db.read, id);
  if (!row) return;
  for await (const [turn] of traces.scan({}, { traceIds: [row.trace_id] })) {
    const sessionId = turn?.sessionId;
    if (!sessionId || sessionId === row.session_id || sessionId === row.trace_id) return;
    const hiders = new Map([[sessionId, await traces.hiderOf(sessionId)]]);
    await db.write(async (trx) => {
      await updateRow(trx, row, { session_id: sessionId });
      await hideInRequests(trx, hiders);
    });
  }
}
