import type { ServingHost } from '../../host/serving-host.ts';
import { JOBS } from './jobs.ts';

const PAUSE_MS = 500;

export function startCarrying({ background, runJob }: ServingHost): void {
  background.every(PAUSE_MS, 'Hiding known values', async () => (await runJob(JOBS.carry, null)) > 0);
}
