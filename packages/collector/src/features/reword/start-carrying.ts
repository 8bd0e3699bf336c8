import type { ServingHost } from '../../host/serving-host.ts';
import { JOBS } from './jobs.ts';

const PAUSE_MS = 500;
const TIDY_AFTER_MS = 10_000;

/** A rewrite leaves the old words in free pages and the write-ahead log, so it is followed by giving that space back. */
export function startCarrying({ background, runJob }: ServingHost): void {
  let tidyAtMs = Number.POSITIVE_INFINITY;
  let isBusy = false;
  background.every(0, 'Hiding known values', async () => {
    // The pause comes first, so that a collector which is stopping has a last go.
    if (!isBusy) await background.pause(PAUSE_MS);
    isBusy = false;
    isBusy = (await runJob(JOBS.carry, null)) > 0;
    if (isBusy) tidyAtMs = Math.min(tidyAtMs, Date.now() + TIDY_AFTER_MS);
    if (Date.now() < tidyAtMs && !(background.signal.aborted && Number.isFinite(tidyAtMs))) return;
    const hasMore = await runJob(JOBS.tidy, null);
    tidyAtMs = hasMore || isBusy ? Date.now() + TIDY_AFTER_MS : Number.POSITIVE_INFINITY;
  });
}
