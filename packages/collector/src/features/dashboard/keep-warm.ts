import type { ServingHost } from '../../host/serving-host.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import { quarterOf } from '../../store/aggregation.ts';

/** Thirty days and the thirty before them, in any zone. */
const WARM_MS = 62 * INTERVAL_MS.day;
const PAUSE_MS = 3000;
/** A trickle of spans leaves time to spare. More than this in one round does not. */
const IDLE_RECORDS = 1500;

/** Has the store prepare while little is being ingested, so that the first visitor does not wait for it. */
export function keepWarm({ background, ingest, traces }: ServingHost): void {
  background.every(0, 'Warming the dashboard', async () => {
    const before = ingest.acceptedRecords;
    const isIdle = async (): Promise<boolean> =>
      !background.signal.aborted && ingest.acceptedRecords - before <= IDLE_RECORDS;
    await background.pause(PAUSE_MS);
    // The quarter hour under way would be out of date again at once.
    if (await isIdle()) await traces.prepare({ fromMs: Date.now() - WARM_MS, toMs: quarterOf(Date.now()) }, isIdle);
  });
}
