// Ways to read that any back end gets from `scan` and `read`.

import type { Cursor } from '../model/cursor.ts';
import type { TurnFilter } from '../model/filter.ts';
import type { TraceRecord } from '../model/records.ts';
import { storedId } from '../model/stored-id.ts';
import type { Turn } from '../model/turn.ts';
import type { StagedTurn } from '../pipeline/origins/backstage.ts';
import type { Redactor } from '../pipeline/redact/redactor.ts';
import { storedIds } from '../pipeline/redact/stored-filter.ts';
import { lightPrefix } from './format/weight.ts';
import {
  MAX_IDS,
  type ReadOptions,
  type ReadTrace,
  type Scan,
  type TraceEntry,
  type TraceStore,
} from './trace-store.ts';

/** A short first page opens a replay soon, and long later ones save round trips. */
const PAGE_TURNS = { first: 200, later: 1000 };
const READ_TRACES = 250;

export interface ReadTurn extends StagedTurn {
  record: TraceRecord | null;
}

export const turnsAmong = (traces: ReadTrace[]): ReadTurn[] =>
  traces.flatMap(({ staged, record }) => (staged ? { ...staged, record } : []));

export const idsOf = (entries: Pick<TraceEntry, 'traceId'>[]): string[] => entries.map(({ traceId }) => traceId);

/** A scan that names any number of traces or of sessions. Its order holds only within each `MAX_IDS` of them. */
export async function* scanAmong(traces: TraceStore, filter: TurnFilter, scan: Scan): AsyncGenerator<TraceEntry[]> {
  const key = scan.traceIds ? 'traceIds' : 'sessionIds';
  const ids = scan[key] ?? [];
  for (let start = 0; start < ids.length; start += MAX_IDS)
    yield* traces.scan(filter, { ...scan, [key]: ids.slice(start, start + MAX_IDS) });
}

/** Cuts pages of entries into ones that are light enough to read at once. */
export async function* readablePages<Entry extends Pick<TraceEntry, 'weight'>>(
  pages: AsyncIterable<Entry[]> | Entry[][],
  maxWeight?: number,
): AsyncGenerator<Entry[]> {
  for await (const entries of pages) {
    for (let start = 0; start < entries.length; ) {
      const page = lightPrefix(entries.slice(start, start + READ_TRACES), maxWeight);
      start += page.length;
      yield page;
    }
  }
}

export async function readTurn(traces: TraceStore, traceId: string, options?: ReadOptions): Promise<Turn | undefined> {
  return (await traces.read({}, [traceId.toLowerCase()], options))[0]?.turn ?? undefined;
}

/** The stored id of a session that has content, given that id or its spelling before redaction. */
export async function findSessionId(traces: TraceStore, redactor: Redactor, id: string): Promise<string | undefined> {
  for (const spelling of new Set([storedId(id), ...storedIds(id, redactor)])) {
    for await (const _ of traces.scan({}, { sessionIds: [spelling], pageSize: 1 })) return spelling;
  }
  return undefined;
}

/** One page of a session's turns, oldest first. */
export async function readSessionPage(
  traces: TraceStore,
  sessionId: string,
  {
    cursor,
    limit = PAGE_TURNS[cursor ? 'later' : 'first'],
    ...options
  }: ReadOptions & { cursor?: Cursor; limit?: number } = {},
): Promise<{ turns: ReadTurn[]; next: Cursor | null }> {
  for await (const entries of traces.scan({}, { sessionIds: [sessionId], after: cursor, pageSize: limit + 1 })) {
    const page = lightPrefix(entries.slice(0, limit));
    const next = page.length < entries.length ? page.at(-1)?.cursor : undefined;
    return { turns: turnsAmong(await traces.read({}, idsOf(page), options)), next: next ?? null };
  }
  return { turns: [], next: null };
}

/** Every turn of a session, oldest first, a page in memory at a time. */
export async function* readSession(
  traces: TraceStore,
  sessionId: string,
  options?: ReadOptions,
): AsyncGenerator<ReadTurn> {
  const series = {};
  for await (const page of readablePages(traces.scan({}, { sessionIds: [sessionId] })))
    yield* turnsAmong(await traces.read({}, idsOf(page), { ...options, series }));
}
