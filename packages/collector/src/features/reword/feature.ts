import type { Feature } from '../../host/feature.ts';
import { JOBS } from './jobs.ts';
import { startCarrying } from './start-carrying.ts';
import { unfinishedWarnings } from './unfinished.ts';

/** Hides more in what is stored already: what a session has learned, or what today's rules find. */
export const reword = {
  name: 'reword',
  async start(host) {
    startCarrying(host);
    for (const warning of await unfinishedWarnings(host.db.read)) host.log.warn(warning);
  },
  jobs: JOBS,
} as const satisfies Feature;
