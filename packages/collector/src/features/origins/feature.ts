import type { Feature } from '../../host/feature.ts';

export const origins = {
  name: 'origins',
  routes: async (host) => (await import('./routes.ts')).originRoutes(host),
  start: async (host) => (await import('./keep-warm.ts')).keepWarm(host),
} as const satisfies Feature;
