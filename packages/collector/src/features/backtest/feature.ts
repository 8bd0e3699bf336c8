import type { Feature } from '../../host/feature.ts';
import { JOBS } from './jobs.ts';
import { createPolicyVersions } from './migrations.ts';
import { forgetPolicyVersions } from './versions/forget.ts';

export const backtest = {
  name: 'backtest',
  routes: async (host) => (await import('./routes.ts')).backtestRoutes(host),
  jobs: JOBS,
  migrations: [createPolicyVersions],
  forgetters: [forgetPolicyVersions],
} as const satisfies Feature;
