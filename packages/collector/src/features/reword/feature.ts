import type { Feature } from '../../host/feature.ts';
import { JOBS } from './jobs.ts';
import { startCarrying } from './start-carrying.ts';

/** Hides more in what is stored already. */
export const reword = { name: 'reword', start: startCarrying, jobs: JOBS } as const satisfies Feature;
