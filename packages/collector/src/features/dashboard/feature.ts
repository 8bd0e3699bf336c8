import type { Feature } from '../../host/feature.ts';
import { dashboardConfigSchema, type WithDashboard } from './config.ts';
import { forgetFeedback } from './forget.ts';
import { createFeedback } from './migrations.ts';

export const dashboard = {
  name: 'dashboard',
  routes: async (host) => (await import('./routes.ts')).dashboardRoutes(host),
  start: async (host) => (await import('./keep-warm.ts')).keepWarm(host),
  config: dashboardConfigSchema,
  migrations: [createFeedback],
  forgetters: forgetFeedback,
} as const satisfies Feature<WithDashboard>;
