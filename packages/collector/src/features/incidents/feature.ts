import type { Feature } from '../../host/feature.ts';
import { forgetIncidents } from './forget.ts';
import { createIncidents } from './migrations.ts';

export const incidents = {
  name: 'incidents',
  routes: async (host) => (await import('./routes.ts')).incidentRoutes(host),
  migrations: [createIncidents],
  forgetters: forgetIncidents,
} as const satisfies Feature;
