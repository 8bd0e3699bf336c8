import { type RawBuilder, sql } from 'kysely';
import type { Queries } from '../database.ts';
import { type Obstacle, type OnWait, persist } from '../obstacle.ts';
import { ageOf, type LockHolder, lockHolders, newTransactionId, snapshotHolder } from './postgres-holders.ts';
import { isLockRefused, lockWaitMs } from './postgres-locks.ts';

interface Table {
  oid: number;
  /** Quoted where it must be. */
  name: string;
  file: number;
  mayRewrite: boolean;
}

/** Navlog's tables, and last the catalogue that holds samples of their values. */
async function readTables(queries: Queries): Promise<Table[]> {
  const { rows } = await sql<Table>`select oid, oid::regclass::text as name, pg_relation_filenode(oid) as file,
      pg_has_role(relowner, 'usage')
        or pg_has_role((select datdba from pg_database where datname = current_database()), 'usage') as "mayRewrite"
    from pg_class where oid = 'pg_statistic'::regclass
      or (relkind = 'r' and relnamespace = (select oid from pg_namespace where nspname = current_schema()))
    order by oid = 'pg_statistic'::regclass, relname`.execute(queries);
  return rows;
}

/**
 * Gives a function that tries a statement which locks a table. All who come later queue behind a request for a lock, so
 * the request is brief, and is not made again while a transaction that refused it goes on.
 */
function lockTaker(
  connection: Queries,
  table: Table,
): (statement: RawBuilder<unknown>) => Promise<Obstacle | undefined> {
  let refusals = 0;
  let refusers: LockHolder[] = [];
  return async (statement) => {
    const holders = refusers.length > 0 ? await lockHolders(connection, table.oid) : [];
    refusers = holders.filter(({ transaction }) => refusers.some((known) => known.transaction === transaction));
    if (refusers.length === 0) {
      await sql.raw(`set lock_timeout = ${lockWaitMs(refusals)}; set statement_timeout = 0`).execute(connection);
      try {
        await statement.execute(connection);
        return undefined;
      } catch (error) {
        if (!isLockRefused(error)) throw error;
      } finally {
        await sql`reset lock_timeout; reset statement_timeout`.execute(connection);
      }
      refusals++;
      refusers = await lockHolders(connection, table.oid);
    }
    return { reason: 'lock', detail: [table.name, ...refusers.slice(0, 1).map(({ holder }) => holder)].join(', ') };
  };
}

/**
 * `analyze` leaves the old statistics of an empty table, and of a partial index on an expression. Setting a column's type
 * drops its statistics and those of its indexes, and rewrites nothing when the type is the same.
 */
async function droppingStaleStatistics(
  queries: Queries,
  { oid, name }: Table,
): Promise<RawBuilder<unknown> | undefined> {
  const { rows } = await sql<{ change: string }>`select format('alter column %I type %s collate %s', attname,
      format_type(atttypid, atttypmod), attcollation::regcollation) as change
    from pg_attribute where attrelid = ${oid} and attcollation <> 0 and not attisdropped and exists (
      select from pg_class as c join pg_stats on schemaname = current_schema() and tablename = relname
      where (c.oid = ${oid} and reltuples <= 0 and pg_stats.attname = pg_attribute.attname)
        or c.oid in (select indexrelid from pg_index where indrelid = ${oid} and indpred is not null))`.execute(
    queries,
  );
  const changes = rows.map(({ change }) => change).join(', ');
  return changes ? sql.raw(`alter table ${name} ${changes}; analyze ${name}`) : undefined;
}

/** Leaves in `pg_stats` only values that the tables still hold. */
async function resample(connection: Queries, onWait: OnWait): Promise<void> {
  let tables: Table[] = [];
  // PostgreSQL would pass over another role's table with only a warning.
  await persist(onWait, async () => {
    tables = (await readTables(connection)).slice(0, -1);
    const refused = tables.find(({ mayRewrite }) => !mayRewrite);
    return refused && { reason: 'privilege', detail: refused.name };
  });
  // A dump lets this first round pass, and may hold up the second.
  const drops = new Map<Table, RawBuilder<unknown>>();
  const run = (table: Table, statement: RawBuilder<unknown>): Promise<void> => {
    const tryLocking = lockTaker(connection, table);
    return persist(onWait, () => tryLocking(statement));
  };
  for (const table of tables) {
    await run(table, sql.raw(`analyze ${table.name}`));
    const drop = await droppingStaleStatistics(connection, table);
    if (drop) drops.set(table, drop);
  }
  for (const [table, drop] of drops) await run(table, drop);
}

/** A rewrite sets `relfrozenxid` to the oldest transaction for which it kept deleted rows. */
async function isRewritten(queries: Queries, { oid, file }: Table, xid: number): Promise<boolean> {
  const { rows } = await sql`select from pg_class
    where oid = ${oid} and pg_relation_filenode(oid) <> ${file} and age(relfrozenxid) < ${ageOf(xid)}`.execute(queries);
  return rows.length > 0;
}

/** Gives the table, its TOAST table and its indexes new files, without any row that was deleted before `xid`. */
function rewrite(connection: Queries, table: Table, xid: number, onWait: OnWait): Promise<void> {
  const tryLocking = lockTaker(connection, table);
  return persist(onWait, async () => {
    const holder = await snapshotHolder(connection, xid);
    if (holder) return { reason: 'snapshot', detail: holder };
    const obstacle = await tryLocking(sql.raw(`vacuum full ${table.name}`));
    if (obstacle || (await isRewritten(connection, table, xid))) return obstacle;
    const now = (await readTables(connection)).find(({ oid }) => oid === table.oid);
    return { reason: now?.mayRewrite ? 'snapshot' : 'privilege', detail: table.name };
  });
}

/** Needs a connection to itself, outside any transaction. */
export async function scrubPostgres(connection: Queries, onWait: OnWait): Promise<void> {
  // First, since the statistics that it replaces are deleted rows too.
  await resample(connection, onWait);
  const xid = await newTransactionId(connection);
  for (const table of await readTables(connection)) await rewrite(connection, table, xid, onWait);
}
