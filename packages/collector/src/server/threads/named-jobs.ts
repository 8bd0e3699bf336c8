import { BACKTEST_JOBS } from '../../features/backtest/jobs.ts';
import type { ErasureOrder } from '../../features/forget/erase.ts';
import { type ExportRequest, ingestRequests } from '../../host/ingest-requests.ts';
import type { Store } from '../../host/open-host.ts';

/** Work too heavy for the thread that serves reads. Inputs and results are plain data. Rare jobs load when first run. */
export const JOBS = {
  async ingest(store: Store, requests: ExportRequest[]) {
    return { outcomes: await ingestRequests(store, requests), redactions: store.redactor.takeCounts() };
  },
  project: (store: Store, byMs: number) => store.traces.catchUp(byMs),
  expire: async (store: Store, cutoffMs: number) =>
    (await import('../../features/forget/expire.ts')).expire(store, cutoffMs),
  reclaim: (store: Store, _: null) => store.traces.reclaim(),
  erase: async (store: Store, order: ErasureOrder) =>
    (await import('../../features/forget/erase.ts')).erase(store, order),
  ...BACKTEST_JOBS,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
