import type { Feature } from '../../host/feature.ts';

export const stats = {
  name: 'stats',
  routes: async (host) => (await import('./routes.ts')).statsRoutes(host),
} as const satisfies Feature;
