import type { Host } from '../../host/host.ts';
import { longJob } from '../../host/long-job.ts';
import type { TraceEntry } from '../../store/trace-store.ts';

export const JOBS = {
  observeTraces: longJob(async (host: Host, entries: Pick<TraceEntry, 'traceId' | 'weight'>[]) =>
    (await import('./observe-traces.ts')).observeTraces(host, entries),
  ),
};
