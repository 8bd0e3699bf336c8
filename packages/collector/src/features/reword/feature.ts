import type { Feature } from '../../host/feature.ts';
import { carryNews } from './carry-news.ts';
import { unfinishedWarnings } from './unfinished.ts';

const PAUSE_MS = 500;

/** Hides more in what is stored already: what a session has learned, or what today's rules find. */
export const reword = {
  name: 'reword',
  async start(host) {
    host.background.every(PAUSE_MS, 'Hiding known values', async () => (await carryNews(host)) > 0);
    for (const warning of await unfinishedWarnings(host.db.read)) host.log.warn(warning);
  },
} as const satisfies Feature;
