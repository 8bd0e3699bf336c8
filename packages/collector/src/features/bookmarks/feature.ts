import type { Feature } from '../../host/feature.ts';
import { forgetBookmarks, sweep } from './forget.ts';
import { addGroups, createBookmarks } from './migrations.ts';

const SWEEP_MS = 600_000;

export const bookmarks = {
  name: 'bookmarks',
  routes: async (host) => (await import('./routes.ts')).bookmarkRoutes(host),
  start: ({ background, db }) => background.every(SWEEP_MS, 'forgetting old bookmarks', () => sweep(db, Date.now())),
  migrations: [createBookmarks, addGroups],
  forgetters: [forgetBookmarks],
} as const satisfies Feature;
