import { overlapOf, type Reach } from '../model/reach.ts';
import { tracesWithin } from '../store/traces-within.ts';
import type { Host } from './host.ts';
import type { RunJob } from './serving-host.ts';

/**
 * The host as one caller may use it: its `traces` show only what is within reach, and so do those of every job that it
 * runs. A feature applies its `reach` to its own tables.
 *
 *     teamRoute('get', '/things', 'view', { … }), (c) => listThings(limitTo(host, c.var.reach))
 */
export function limitTo<Given extends Host & { runJob?: RunJob }>(host: Given, reach: Reach): Given {
  if (!reach) return host;
  const { runJob } = host;
  const runWithin: RunJob | undefined =
    runJob && ((job, input, transfer, within) => runJob(job, input, transfer, overlapOf(reach, within)));
  return {
    ...host,
    reach: overlapOf(host.reach, reach),
    traces: tracesWithin(host.traces, reach),
    ...(runWithin && { runJob: runWithin }),
  };
}
