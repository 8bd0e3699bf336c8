import type { Feature } from '../../host/feature.ts';

export const origins = {
  name: 'origins',
  routes: async (host) => (await import('./routes.ts')).originRoutes(host),
} as const satisfies Feature;
