import type { Feature } from '../../host/feature.ts';

export const transfer = {
  name: 'transfer',
  routes: async (host) => (await import('./routes.ts')).transferRoutes(host),
} as const satisfies Feature;
