import type { Feature } from '../../host/feature.ts';
import type { WithDashboard } from '../dashboard/config.ts';

export const sessions = {
  name: 'sessions',
  routes: async (host) => (await import('./routes.ts')).replayRoutes(host),
} as const satisfies Feature<WithDashboard>;
