import type { Feature } from '../../host/feature.ts';
import type { WithAlerts } from '../alerts/config.ts';
import { forgetRequests } from './forget.ts';
import { createApprovals } from './migrations.ts';
import { forgetOldSpend } from './spend.ts';

const HOUR_MS = 3_600_000;

export const approvals = {
  name: 'approvals',
  routes: async (host) => (await import('./routes.ts')).approvalRoutes(host),
  start: ({ background, db }) =>
    background.every(HOUR_MS, 'forgetting old spend', () => forgetOldSpend(db, Date.now())),
  migrations: [createApprovals],
  forgetters: [forgetRequests],
} as const satisfies Feature<WithAlerts>;
