import { UserError } from '../../model/user-error.ts';
import type { Database, Queries } from './database.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { readSetting, writeSetting } from './settings.ts';

async function storedVersion(queries: Queries): Promise<number> {
  const version = Number((await readSetting(queries, 'schema_version')) ?? 0);
  if (version <= MIGRATIONS.length) return version;
  throw new UserError(
    `This database was written by a newer Navlog (schema ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade Navlog to open it.`,
  );
}

/** Runs the missing migrations in one transaction, so a crash leaves none half done and two collectors run each once. */
export async function migrate(db: Database): Promise<void> {
  // An up-to-date database opens without waiting for a writer. Any fault here shows again below.
  if ((await storedVersion(db.read).catch(() => 0)) === MIGRATIONS.length) return;
  await db.write(async (trx) => {
    await trx.schema
      .createTable('settings')
      .ifNotExists()
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', (column) => column.notNull())
      .execute();
    for (const migration of MIGRATIONS.slice(await storedVersion(trx))) await migration(trx, db.ddl);
    await writeSetting(trx, 'schema_version', String(MIGRATIONS.length));
  });
}
