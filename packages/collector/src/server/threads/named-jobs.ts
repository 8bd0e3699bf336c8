import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { type ExportRequest, ingestRequests } from '../../host/ingest-requests.ts';
import type { Job } from '../../host/serving-host.ts';

export const SERVER_JOBS = {
  async ingest(host: Host, { requests, isHurried }: { requests: ExportRequest[]; isHurried: boolean }) {
    const outcomes = await ingestRequests(host, requests, isHurried);
    return { outcomes, redactions: host.redactor.takeCounts(), received: host.tally.take() };
  },
  project: (host: Host, { byMs, isBusy }: { byMs: number; isBusy: boolean }) => host.traces.catchUp(byMs, isBusy),
  reclaim: (host: Host, _: null) => host.traces.reclaim(),
};

/** A function cannot be posted to another thread, so both sides know each job by a name such as `server.ingest`. */
export function namedJobs(features: Features): [name: string, job: Job][] {
  return [{ name: 'server', jobs: SERVER_JOBS }, ...features].flatMap(({ name, jobs = {} }) =>
    Object.entries<Job>(jobs).map(([key, job]): [string, Job] => [`${name}.${key}`, job]),
  );
}
