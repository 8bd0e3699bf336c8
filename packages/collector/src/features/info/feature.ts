import type { Feature } from '../../host/feature.ts';

export const info = {
  name: 'info',
  routes: async (host) => (await import('./routes.ts')).infoRoutes(host),
} as const satisfies Feature;
