import type { Feature } from '../../host/feature.ts';
import { JOBS } from './jobs.ts';
import { startRetention } from './start-retention.ts';

export const forget = {
  name: 'forget',
  routes: async (host) => (await import('./routes.ts')).forgetRoutes(host),
  start: startRetention,
  jobs: JOBS,
} as const satisfies Feature;
