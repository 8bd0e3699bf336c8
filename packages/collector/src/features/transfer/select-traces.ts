import { idsOf, readablePages, scanAmong } from '../../store/read-traces.ts';
import { MAX_IDS, type ReadTrace, type TraceEntry, type TraceStore } from '../../store/trace-store.ts';

/** Stored session ids, and a period in which sessions began. With neither, every trace is meant, turn or not. */
export interface Choice {
  sessionIds: string[];
  fromMs?: number;
  toMs?: number;
}

export interface Selection {
  count: number;
  /** In the order of arrival, so that findings which compare a turn with earlier ones come out the same elsewhere. */
  pages: AsyncIterable<ReadTrace[]>;
}

type Chosen = Pick<TraceEntry, 'traceId' | 'weight'>;

async function* readPages(
  traces: TraceStore,
  entries: AsyncIterable<Chosen[]> | Chosen[][],
): AsyncGenerator<ReadTrace[]> {
  for await (const page of readablePages(entries)) yield await traces.read({}, idsOf(page));
}

/** The list is ordered by when sessions began, so the period is a stretch of it. */
async function sessionsBegun(traces: TraceStore, fromMs = -Infinity, toMs?: number): Promise<string[]> {
  const ids: string[] = [];
  let cursor = toMs === undefined ? undefined : { ms: toMs, id: '' };
  do {
    const { sessions, next } = await traces.list({}, { cursor, limit: MAX_IDS });
    for (const { id, startedMs } of sessions) if (startedMs >= fromMs) ids.push(id);
    cursor = next && next.ms >= fromMs ? next : undefined;
  } while (cursor);
  return ids;
}

/** Finds the last trace first, which takes little time, so that the slow reading does not chase ingest. */
async function allSoFar(traces: TraceStore): Promise<Selection> {
  const all = { kind: 'all', order: 'arrival' } as const;
  let count = 0;
  let last = 0;
  for await (const page of traces.scan({}, all)) {
    count += page.length;
    last = page.at(-1)?.cursor.ms ?? last;
  }
  async function* entries(): AsyncGenerator<Chosen[]> {
    for await (const page of traces.scan({}, all)) {
      const earlier = page.filter(({ cursor }) => cursor.ms <= last);
      yield earlier;
      if (earlier.length < page.length) return;
    }
  }
  return { count, pages: readPages(traces, entries()) };
}

/** Traces that begin after this call are left out. */
export async function selectTraces(traces: TraceStore, { sessionIds, fromMs, toMs }: Choice): Promise<Selection> {
  const begun = fromMs === undefined && toMs === undefined ? undefined : await sessionsBegun(traces, fromMs, toMs);
  if (!begun && sessionIds.length === 0) return allSoFar(traces);
  const named = new Set(sessionIds);
  const ids = begun?.filter((id) => named.size === 0 || named.has(id)) ?? [...named];
  const chosen: (Chosen & { place: number })[] = [];
  for await (const page of scanAmong(traces, {}, { sessionIds: ids, order: 'arrival' }))
    for (const { traceId, weight, cursor } of page) chosen.push({ traceId, weight, place: cursor.ms });
  return { count: chosen.length, pages: readPages(traces, [chosen.sort((a, b) => a.place - b.place)]) };
}
