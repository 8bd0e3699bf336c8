import type { Feature } from '../../host/feature.ts';
import { alertsConfigSchema, type WithAlerts } from './config.ts';
import { forgetAlerts } from './forget.ts';
import { addDigests, createAlerts } from './migrations.ts';

export const alerts = {
  name: 'alerts',
  routes: async (host) => (await import('./routes.ts')).alertRoutes(host),
  start: async (host) => (await import('./start-alerts.ts')).startAlerts(host),
  config: alertsConfigSchema,
  migrations: [createAlerts, addDigests],
  forgetters: forgetAlerts,
} as const satisfies Feature<WithAlerts>;
