import type { Feature } from '../../host/feature.ts';
import { JOBS } from './jobs.ts';
import { createErasures } from './migrations.ts';
import { startRetention } from './start-retention.ts';

export const forget = {
  name: 'forget',
  routes: async (host) => (await import('./routes.ts')).forgetRoutes(host),
  async start(host) {
    startRetention(host);
    (await import('./erasure-runner.ts')).runnerOf(host).start();
  },
  migrations: [createErasures],
  jobs: JOBS,
} as const satisfies Feature;
