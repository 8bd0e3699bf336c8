import type { Feature } from '../../host/feature.ts';
import { forgetIncidents } from './forget.ts';
import { addRevisions, createIncidents } from './migrations.ts';

export const incidents = {
  name: 'incidents',
  routes: async (host) => (await import('./routes.ts')).incidentRoutes(host),
  migrations: [createIncidents, addRevisions],
  forgetters: forgetIncidents,
} as const satisfies Feature;
