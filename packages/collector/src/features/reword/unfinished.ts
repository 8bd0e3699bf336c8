import type { Queries } from '../../store/database/database.ts';
import { readSetting } from '../../store/database/settings.ts';

/** Holds the time at which `navlog reindex --redact` began, until it has ended. */
export const UNFINISHED_SETTING = 'redacting_since';

export async function unfinishedWarnings(queries: Queries): Promise<string[]> {
  const since = await readSetting(queries, UNFINISHED_SETTING);
  if (since === undefined) return [];
  return [
    `navlog reindex --redact began at ${since} and has not finished, so old values may remain. Unless it is still running, run it again.`,
  ];
}
