import type { Feature } from '../../host/feature.ts';
import { policiesConfigSchema, type WithPolicies } from './config.ts';
import { forgetManagedPolicies, forgetPauses } from './forget.ts';
import { JOBS } from './jobs.ts';
import { createManagedPolicies } from './migrations.ts';

export const policies = {
  name: 'policies',
  routes: async (host) => (await import('./routes.ts')).policyRoutes(host),
  config: policiesConfigSchema,
  jobs: JOBS,
  migrations: [createManagedPolicies],
  forgetters: [forgetManagedPolicies, forgetPauses],
} as const satisfies Feature<WithPolicies>;
