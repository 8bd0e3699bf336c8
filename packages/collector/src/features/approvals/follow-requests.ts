import type { Job, ServingHost } from '../../host/serving-host.ts';
import { scanAmong } from '../../store/read-traces.ts';
import { expireAbandoned } from './expiry.ts';
import type { AskingTrace } from './heed-spans.ts';
import { JOBS } from './jobs.ts';
import { recordOutcomes } from './record-outcomes.ts';
import { approvalTables } from './tables.ts';

const PAUSE_MS = 500;
/** However many requests are open, following them takes no more than a part of the serving thread. */
const REST_PER_WORK = 10;
const MAX_REST_MS = 10_000;
/** A waiting agent tries again every two seconds, so after a restart or a freeze it gets through within this. */
const RECONNECT_MS = 5000;

/** Hands `heed` the asking traces that have changed. `seen` has, by request, how its trace stood at the last look. */
async function heedChanges(
  host: ServingHost,
  seen: ReadonlyMap<string, string>,
  heed: (changed: AskingTrace[]) => Promise<void>,
): Promise<Map<string, string>> {
  const open = await approvalTables(host.db.read)
    .selectFrom('approvals')
    .select(['id', 'status', 'waits', 'trace_id'])
    .where('kind', '=', 'approval')
    .where('status', 'in', ['pending', 'approved'])
    .where('consumed_ms', 'is', null)
    .where('withdrawn', '=', 0)
    .where((eb) => eb(eb('expires_ms', '+', eb.ref('expires_ms')), '>', eb('opened_ms', '+', Date.now())))
    .execute();
  const byTrace = Map.groupBy(open, ({ trace_id }) => trace_id);
  const now = new Map<string, string>();
  for await (const page of scanAmong(host.traces, {}, { traceIds: [...byTrace.keys()] })) {
    const changed: AskingTrace[] = [];
    for (const { traceId, sessionId, spanCount, weight } of page) {
      const requests = byTrace.get(traceId) ?? [];
      const state = `${spanCount} ${weight} ${sessionId}`;
      if (requests.some(({ id }) => seen.get(id) !== state)) changed.push({ traceId, weight, requests });
      for (const { id } of requests) now.set(id, state);
    }
    if (changed.length > 0) await heed(changed);
  }
  return now;
}

/** Ends the requests that nobody waits for, and tells each trace how its requests ended, whether or not anyone looks. */
export function followRequests(host: ServingHost): void {
  const { background, db } = host;
  const follow = (name: string, job: Job<AskingTrace[], Promise<void>>, after?: () => Promise<unknown>): void => {
    let seen = new Map<string, string>();
    background.every(PAUSE_MS, name, async () => {
      const startMs = performance.now();
      seen = await heedChanges(host, seen, (changed) => host.runJob(job, changed));
      await after?.();
      await background.pause(Math.min((performance.now() - startMs) * REST_PER_WORK, MAX_REST_MS));
    });
  };
  follow('Following requests for approval', JOBS.heedSpans, () => recordOutcomes(host, background.signal));
  // By itself, since it reads whole sessions and must not hold up an outcome.
  follow('Tracing the arguments of requests', JOBS.noteDoubts);

  // An agent's silence says nothing while the collector could not have heard it.
  let awakeMs = 0;
  let lookedMs = 0;
  background.every(PAUSE_MS, 'Ending abandoned requests', async () => {
    if (Date.now() - lookedMs > RECONNECT_MS) awakeMs = Date.now();
    lookedMs = Date.now();
    if (lookedMs - awakeMs >= RECONNECT_MS) await expireAbandoned(db);
  });
}
