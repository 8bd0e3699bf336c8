import { UserError } from '../../model/user-error.ts';
import type { Database, Queries } from './database.ts';
import { MIGRATIONS } from './migrations/index.ts';
import type { Migration } from './migrations/migration.ts';
import { writeSetting } from './settings.ts';

const VERSION = 'schema_version';

export interface TableOwner {
  name: string;
  /** They make its own tables, and a database counts how many it has run. Add to the end only. */
  migrations?: readonly Migration[];
}

/** Migrations by the setting that counts them. */
type Plan = Map<string, readonly Migration[]>;

async function missingFrom(queries: Queries, plan: Plan, isWhole: boolean): Promise<Plan> {
  const missing = new Map(plan);
  const counts = await queries.selectFrom('settings').selectAll().where('name', 'like', `${VERSION}%`).execute();
  for (const { name, value } of counts.filter(({ name }) => isWhole || plan.has(name))) {
    const known = plan.get(name) ?? [];
    if (!(Number(value) <= known.length)) {
      const schema = `${name.slice(VERSION.length + 1)} schema ${value}`.trim();
      throw new UserError(
        `This database was written by a newer Navlog (${schema}; this one reads up to ${known.length}). Upgrade Navlog to open it.`,
      );
    }
    missing.set(name, known.slice(Number(value)));
  }
  return new Map([...missing].filter(([, migrations]) => migrations.length > 0));
}

/**
 * Runs the missing migrations in one transaction, so a crash leaves none half done and two collectors run each once.
 * Without `features`, their tables are neither made nor checked.
 */
export async function migrate(db: Database, features?: readonly TableOwner[]): Promise<void> {
  const plan: Plan = new Map([[VERSION, MIGRATIONS]]);
  for (const { name, migrations = [] } of features ?? []) plan.set(`${VERSION}.${name}`, migrations);
  const findMissing = (queries: Queries): Promise<Plan> => missingFrom(queries, plan, features !== undefined);
  // An up-to-date database opens without waiting for a writer. Any fault here shows again below.
  if ((await findMissing(db.read).catch(() => plan)).size === 0) return;
  await db.writeAlone(async (trx) => {
    await trx.schema
      .createTable('settings')
      .ifNotExists()
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', (column) => column.notNull())
      .execute();
    for (const [name, migrations] of await findMissing(trx)) {
      for (const migration of migrations) await migration(trx, db.ddl);
      await writeSetting(trx, name, String(plan.get(name)?.length));
    }
  });
}
