import { availableParallelism } from 'node:os';
import type { RunJob } from '../../../host/serving-host.ts';
import type { OnProgress } from '../../../model/on-progress.ts';
import { idsOf, readablePages } from '../../../store/read-traces.ts';
import type { Scan, TraceStore } from '../../../store/trace-store.ts';
import type { TrafficFilter } from '../api.ts';
import type { TrafficPage } from './read-page.ts';

const PAGES_AT_ONCE = availableParallelism() > 2 ? 3 : 2;
/** After a page this slow only one thread is used, so that ingest always has another. */
const SLOW_PAGE_MS = 1500;

/** What a pass over recorded traffic runs on. */
export interface Scanner {
  traces: TraceStore;
  runJob: RunJob;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

export type Selection = TrafficFilter & Pick<Scan, 'sessionIds' | 'traceIds'>;

/**
 * Gives what `work` makes of each page of turns, newest first. A thread is borrowed for one page at a time, so requests
 * to ingest take their turn in between.
 */
export async function* scanTraffic<Result>(
  { traces, onProgress, signal }: Scanner,
  selection: Selection,
  work: (page: TrafficPage) => Promise<Result>,
): AsyncGenerator<Result> {
  const { sessionIds, traceIds, ...filter } = selection;
  // The rest of the filter is left to the worker threads.
  const period = { from: filter.from, to: filter.to };
  const scan = { sessionIds, traceIds, order: 'newest' } as const;
  const total = await traces.scanLength(period, scan);
  const running: Promise<Result>[] = [];
  let done = 0;
  let room = 1;
  onProgress?.(done, total);
  for await (const page of readablePages(traces.scan(period, scan))) {
    signal?.throwIfAborted();
    const startMs = Date.now();
    const result = work({ traceIds: idsOf(page), filter });
    // A failure is thrown when its page comes up, in order.
    result.then(
      () => {
        room = Date.now() - startMs > SLOW_PAGE_MS ? 1 : PAGES_AT_ONCE;
        done += page.length;
        onProgress?.(Math.min(done, total), total);
      },
      () => {},
    );
    running.push(result);
    while (running.length >= room) yield await (running.shift() as Promise<Result>);
  }
  for (const result of running) yield await result;
}
