import type { Feature } from '../../host/feature.ts';

export const sessions = {
  name: 'sessions',
  routes: async (host) => (await import('./routes.ts')).replayRoutes(host),
} as const satisfies Feature;
