import type { ServingHost } from '../../host/serving-host.ts';
import { prepareOrigins } from '../../store/prepare-origins.ts';

const PAUSE_MS = 500;
/** A trickle of spans leaves time to spare. More than this in one pause does not. */
const IDLE_RECORDS = 500;
/** It rests this many times as long as it worked. */
const REST = 20;
const MAX_ROUND_MS = 500;
const MAX_SESSIONS = 100;

/** Reads long sessions ahead as they grow, while little is being ingested, so that an approver does not wait for it. */
export function keepWarm({ background, ingest, traces }: ServingHost): void {
  const tooLarge = new Set<string>();
  let changeId: number | undefined;

  background.every(0, 'Warming origins', async () => {
    changeId ??= (await traces.changes({}))?.id;
    const before = ingest.acceptedRecords;
    const isIdle = (): boolean => !background.signal.aborted && ingest.acceptedRecords - before <= IDLE_RECORDS;
    await background.pause(PAUSE_MS);
    if (!isIdle()) {
      changeId = undefined;
      return;
    }
    const startMs = performance.now();
    const change = await traces.changes({}, changeId);
    changeId = change?.id ?? changeId;
    if (tooLarge.size > MAX_SESSIONS) tooLarge.clear();
    for (const id of change?.sessionIds?.slice(-MAX_SESSIONS) ?? []) {
      if (!isIdle() || performance.now() - startMs > MAX_ROUND_MS) break;
      if (!tooLarge.has(id) && !(await prepareOrigins(traces, id, isIdle))) tooLarge.add(id);
    }
    await background.pause(REST * Math.min(MAX_ROUND_MS, performance.now() - startMs));
  });
}
