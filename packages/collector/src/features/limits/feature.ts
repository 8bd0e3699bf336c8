import type { Feature } from '../../host/feature.ts';
import { forgetShares, sweep } from './forget.ts';
import { createLimits } from './migrations.ts';

const HOUR_MS = 3_600_000;

export const limits = {
  name: 'limits',
  routes: async (host) => (await import('./routes.ts')).limitRoutes(host),
  start: ({ background, db }) => background.every(HOUR_MS, 'forgetting old shares', () => sweep(db, Date.now())),
  migrations: [createLimits],
  forgetters: [forgetShares],
} as const satisfies Feature;
