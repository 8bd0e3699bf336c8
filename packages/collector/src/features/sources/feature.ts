import type { Feature } from '../../host/feature.ts';
import { forgetSources } from './forget.ts';
import { JOBS } from './jobs.ts';
import { createSources } from './migrations.ts';
import { saveTally } from './source-rows.ts';

const SAVE_EVERY_MS = 5000;

export const sources = {
  name: 'sources',
  routes: async (host) => (await import('./routes.ts')).sourceRoutes(host),
  start: (host) => host.background.every(SAVE_EVERY_MS, 'Counting what sources sent', () => saveTally(host)),
  finish: (host) =>
    saveTally(host).catch((err: unknown) => host.log.warn({ err }, 'the latest counts of sources were not saved')),
  jobs: JOBS,
  migrations: [createSources],
  forgetters: [forgetSources],
} as const satisfies Feature;
