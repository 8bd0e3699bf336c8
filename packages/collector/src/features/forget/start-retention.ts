import type { ServingHost } from '../../host/serving-host.ts';
import { JOBS } from './jobs.ts';

const PAUSE_MS = 1000;
/** In a long sweep, space is given back along the way and not only at the end. */
const BATCHES_PER_RECLAIM = 10;

/** Each batch takes its turn for a worker like any export request, so ingest goes on meanwhile. */
export function startRetention({ config: { retention: retentionMs }, background, runJob }: ServingHost): void {
  if (retentionMs === undefined) return;
  let unreclaimedBatches = 0;
  background.every(PAUSE_MS, 'Retention', async () => {
    const removed = await runJob(JOBS.expire, Date.now() - retentionMs);
    if (removed > 0 && ++unreclaimedBatches % BATCHES_PER_RECLAIM !== 0) return true;
    if (unreclaimedBatches === 0) return false;
    const hasMoreSpace = await runJob(JOBS.reclaim, null);
    if (removed === 0 && !hasMoreSpace) unreclaimedBatches = 0;
    return unreclaimedBatches > 0;
  });
}
