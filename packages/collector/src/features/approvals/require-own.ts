import type { Host } from '../../host/host.ts';
import { refuseBeyond } from '../../host/own-reach.ts';
import { isWithin, type Reach } from '../../model/reach.ts';
import { say } from '../../model/wording.ts';
import { readRow } from './rows.ts';

/** A request never changes hands, so it is enough to ask this before the work. One that does not exist passes. */
export async function requireOwnRequest({ db }: Host, reach: Reach, id: string): Promise<void> {
  const row = reach && (await readRow(db.read, id));
  if (row && !isWithin(reach, row)) refuseBeyond(reach, say('The request with this id', '这个 ID 的审批请求'));
}

/** How a request ends is written into the trace that it names, so that must not be another team's. */
export async function requireOwnTrace({ traces }: Host, reach: Reach, traceId: string): Promise<void> {
  if (!reach) return;
  for await (const [entry] of traces.scan({}, { traceIds: [traceId], withExpired: true }))
    if (entry?.summary && !isWithin(reach, entry.summary))
      refuseBeyond(reach, say('The trace that the request names', '该请求所指的追踪'));
}
