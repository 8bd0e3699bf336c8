// A session has one incident, whose title, texts and pins may quote any of its turns. So only those who may read every
// turn have it. This takes the host with no limit, since it must see the turns that the caller may not.
import type { Host } from '../../host/host.ts';
import { isWithin, type Reach } from '../../model/reach.ts';
import { scanAmong } from '../../store/read-traces.ts';

/** Keeps the rows whose sessions lie wholly within a reach. */
export async function whollyWithin<Row extends { sessionId: string }>(
  { traces }: Host,
  reach: Reach,
  rows: Row[],
): Promise<Row[]> {
  if (!reach) return rows;
  const isWhole = new Map<string | null, boolean>();
  const sessionIds = rows.map(({ sessionId }) => sessionId);
  for await (const page of scanAmong(traces, {}, { sessionIds, withExpired: true }))
    for (const { sessionId, summary } of page)
      isWhole.set(sessionId, isWhole.get(sessionId) !== false && summary !== null && isWithin(reach, summary));
  return rows.filter(({ sessionId }) => isWhole.get(sessionId));
}
