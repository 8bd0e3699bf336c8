import type { Feature } from '../../host/feature.ts';
import type { WithAlerts } from '../alerts/config.ts';
import { forgetRequests } from './forget.ts';
import { JOBS } from './jobs.ts';
import { addOwners, createApprovals, followAgents } from './migrations.ts';
import { forgetOldSpend } from './spend.ts';

const HOUR_MS = 3_600_000;

export const approvals = {
  name: 'approvals',
  routes: async (host) => (await import('./routes.ts')).approvalRoutes(host),
  async start(host) {
    host.background.every(HOUR_MS, 'forgetting old spend', () => forgetOldSpend(host.db, Date.now()));
    (await import('./follow-requests.ts')).followRequests(host);
  },
  prepare: async (host) =>
    (await import('./record-outcomes.ts'))
      .recordForCommand(host)
      .catch((err: unknown) => host.log.warn({ err }, 'the latest decisions on approvals may not show')),
  jobs: JOBS,
  migrations: [createApprovals, followAgents, addOwners],
  forgetters: [forgetRequests],
} as const satisfies Feature<WithAlerts>;
