import type { ServingHost } from '../host/serving-host.ts';
import { SERVER_JOBS } from './threads/named-jobs.ts';

const PENDING_POLL_MS = 50;
const RECLAIM_POLL_MS = 500;
/** A running turn soon uses the space again. */
const RECLAIM_AFTER_MS = { quiet: 10_000, busy: 60_000 };
const RECLAIM_AT_STOP_MS = 2000;

/** Does a part of the work that is due, and says whether there was any. */
export async function projectDue({ traces, runJob }: ServingHost, byMs: number, isBusy = false): Promise<boolean> {
  return (await traces.backlog(byMs, 1, isBusy)) > 0 && (await runJob(SERVER_JOBS.project, { byMs, isBusy })) > 0;
}

/** Projects queued traces. That replaces their chunks and search terms, whose space is given back a little later. */
export function startUpkeep(host: ServingHost): void {
  const { background, runJob } = host;
  let reclaimAtMs: number | undefined;
  let projectedMs = 0;
  background.every(PENDING_POLL_MS, 'Projecting traces', async () => {
    const hadWork = await projectDue(host, Date.now(), host.ingest.isBusy);
    if (!hadWork) return false;
    projectedMs = Date.now();
    reclaimAtMs ??= projectedMs + RECLAIM_AFTER_MS.busy;
    return true;
  });
  background.every(0, 'Giving back space', async () => {
    // The pause comes first, so that a collector which is stopping has a last go.
    await background.pause(RECLAIM_POLL_MS);
    const isStopping = background.signal.aborted;
    if (reclaimAtMs === undefined) return;
    if (!isStopping && Date.now() < Math.min(reclaimAtMs, projectedMs + RECLAIM_AFTER_MS.quiet)) return;
    reclaimAtMs = undefined;
    const untilMs = Date.now() + (isStopping ? RECLAIM_AT_STOP_MS : 0);
    while (await runJob(SERVER_JOBS.reclaim, null)) {
      reclaimAtMs = 0;
      if (Date.now() >= untilMs) break;
    }
  });
}
