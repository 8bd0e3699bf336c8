import { readSetting, writeSetting } from '../settings.ts';
import type { Migration } from './migration.ts';

const INHERITED = 'has_tables_of_0.1.0';

/** In 0.1.0 these made the features' tables. They keep their places, so that it takes any later database for newer. */
export const MOVED_TO_FEATURES: Migration[] = Array(5).fill(async () => {});

/** A new database has no version yet. */
export const noteInheritedTables: Migration = async (trx) => {
  if (await readSetting(trx, 'schema_version')) await writeSetting(trx, INHERITED, 'true');
};

/** For a feature's migration that 0.1.0 ran as one of the store's. */
export const unlessInherited =
  (migration: Migration): Migration =>
  async (trx, ddl) => {
    if (!(await readSetting(trx, INHERITED))) await migration(trx, ddl);
  };
