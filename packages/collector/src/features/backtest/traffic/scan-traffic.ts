import { availableParallelism } from 'node:os';
import type { OnProgress } from '../../../model/on-progress.ts';
import type { RunJob } from '../../../server/threads/worker-pool.ts';
import type { Database } from '../../../store/database/database.ts';
import { lightPrefix } from '../../../store/sql/record/read-records.ts';
import type { TrafficFilter } from '../api.ts';
import type { TrafficPage } from './read-page.ts';

const LIST_TRACES = 2000;
const PAGE_TRACES = 250;
const PAGES_AT_ONCE = availableParallelism() > 2 ? 3 : 2;
/** After a page this slow only one thread is used, so that ingest always has another. */
const SLOW_PAGE_MS = 1500;

/** What a pass over recorded traffic runs on. */
export interface Scanner {
  db: Database;
  run: RunJob;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

type Selection = TrafficFilter & { sessionId?: string };

function turnsIn(db: Database, { from, to, sessionId }: Selection) {
  let query = db.read.selectFrom('summaries').where('expired', '=', 0).where('session_id', 'is not', null);
  if (from) query = query.where('started_ms', '>=', Date.parse(from));
  if (to) query = query.where('started_ms', '<', Date.parse(to));
  return sessionId === undefined ? query : query.where('session_id', '=', sessionId);
}

async function* pagesOf(db: Database, selection: Selection): AsyncGenerator<number[]> {
  const newestFirst = turnsIn(db, selection)
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['trace_key', 'started_ms', 'weight'])
    .orderBy('started_ms', 'desc')
    .orderBy('trace_key', 'desc')
    .limit(LIST_TRACES);
  for (let query = newestFirst; ; ) {
    const rows = await query.execute();
    const last = rows.at(-1);
    if (!last) return;
    for (let start = 0; start < rows.length; ) {
      const page = lightPrefix(rows.slice(start, start + PAGE_TRACES));
      start += page.length;
      yield page.map((row) => row.trace_key);
    }
    query = newestFirst
      .where('started_ms', '<=', last.started_ms)
      .where((eb) => eb.or([eb('started_ms', '<', last.started_ms), eb('trace_key', '<', last.trace_key)]));
  }
}

/**
 * Gives what `work` makes of each page of turns, newest first. A thread is borrowed for one page at a time, so requests
 * to ingest take their turn in between.
 */
export async function* scanTraffic<Result>(
  { db, onProgress, signal }: Scanner,
  selection: Selection,
  work: (page: TrafficPage) => Promise<Result>,
): AsyncGenerator<Result> {
  const { total } = await turnsIn(db, selection)
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const { sessionId: _, ...filter } = selection;
  const running: Promise<Result>[] = [];
  let done = 0;
  let room = 1;
  onProgress?.(done, total);
  for await (const keys of pagesOf(db, selection)) {
    signal?.throwIfAborted();
    const startMs = Date.now();
    const result = work({ keys, filter });
    // A failure is thrown when its page comes up, in order.
    result.then(
      () => {
        room = Date.now() - startMs > SLOW_PAGE_MS ? 1 : PAGES_AT_ONCE;
        done += keys.length;
        onProgress?.(Math.min(done, total), total);
      },
      () => {},
    );
    running.push(result);
    while (running.length >= room) yield await (running.shift() as Promise<Result>);
  }
  for (const result of running) yield await result;
}
