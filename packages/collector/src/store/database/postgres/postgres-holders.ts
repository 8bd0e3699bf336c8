// Who stands in the way. Every role may read these columns, also of other roles' connections.
import { type RawBuilder, sql } from 'kysely';
import type { Queries } from '../database.ts';

const CONNECTION = sql`concat(coalesce(nullif(application_name, ''), backend_type, 'a connection'), ' (pid ', a.pid, ')')`;
/** Navlog's own connections are brief, and are usually held back by another. */
const IS_OWN = sql`application_name = 'navlog'`;

export const ageOf = (xid: number): RawBuilder<number> => sql`age(${String(xid)}::xid)`;

/** An id later than that of every transaction that has committed. */
export async function newTransactionId(queries: Queries): Promise<number> {
  const { rows } = await sql<{ xid: number }>`select txid_current() % 4294967296 as xid`.execute(queries);
  return rows[0]?.xid as number;
}

/** Someone for whom a rewrite would keep the rows that were deleted before `xid`. A write in any database counts. */
export async function snapshotHolder(queries: Queries, xid: number): Promise<string | undefined> {
  const age = ageOf(xid);
  const { rows } = await sql<{ holder: string }>`
    select ${CONNECTION} as holder, ${IS_OWN} as is_own from pg_stat_activity as a
      where pid <> pg_backend_pid() and (age(backend_xid) >= ${age}
        or (age(backend_xmin) >= ${age} and coalesce(datname = current_database(), true)))
    union all select 'prepared transaction ' || gid, false from pg_prepared_xacts where age(transaction) >= ${age}
    union all select 'replication slot ' || slot_name, false from pg_replication_slots
      where greatest(age(xmin), age(catalog_xmin)) >= ${age}
    order by is_own, holder limit 1`.execute(queries);
  return rows[0]?.holder;
}

export interface LockHolder {
  transaction: string;
  holder: string;
}

export async function lockHolders(queries: Queries, tableOid: number): Promise<LockHolder[]> {
  const { rows } = await sql<LockHolder>`select virtualtransaction as transaction, ${CONNECTION} as holder
    from pg_locks as l left join pg_stat_activity as a on a.pid = l.pid
    where granted and relation = ${tableOid} and l.pid is distinct from pg_backend_pid()
      and database = (select oid from pg_database where datname = current_database())
    order by ${IS_OWN}, holder`.execute(queries);
  return rows;
}
