import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely, PostgresDialect, PostgresQueryCompiler, type QueryCompiler, sql } from 'kysely';
import pg from 'pg';
import type { Database, Ddl, Queries, TraceWriteOptions } from '../database.ts';
import { type OnWait, waitBriefly } from '../obstacle.ts';
import type { Tables } from '../tables.ts';
import { isLockRefused, LOCKS, lockWaitMs, postgresLocks, SOLE_LOCK } from './postgres-locks.ts';
import { scrubPostgres } from './postgres-scrub.ts';
import { CREATE_SEARCH_INDEX, MARK_JOINTLESS_ROWS, postgresSearch } from './postgres-search.ts';

const WAIT_MS = 10_000;
const CONNECTIONS = 4;

const DDL: Ddl = {
  bytes: 'bytea',
  serial: ['bigint', (column) => column.primaryKey().generatedByDefaultAsIdentity()],
  serialRef: 'bigint',
  clustered: (table) => table,
  createSearchIndex: CREATE_SEARCH_INDEX,
  markJointlessRows: MARK_JOINTLESS_ROWS,
};

/** PostgreSQL refuses NUL in text, and a trace or a request may hold one anywhere. */
class NulReplacingCompiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value);
  }
}

class NulReplacingDialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new NulReplacingCompiler();
  }
}

function createPool(url: string): pg.Pool {
  // Counts, sums and times all fit a double, and SQLite gives them as numbers.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: CONNECTIONS,
    keepAlive: true,
    application_name: 'navlog',
    connectionTimeoutMillis: WAIT_MS,
    lock_timeout: WAIT_MS,
    // A collector that hangs in the middle of a write must not hold up the others.
    idle_in_transaction_session_timeout: 6 * WAIT_MS,
  });
  // A lost connection fails the query that is using it, and is replaced. Unheard, it would also end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export class PostgresDatabase implements Database {
  readonly kind = 'postgres';
  readonly search = postgresSearch;
  readonly ddl = DDL;
  readonly locks = postgresLocks;
  readonly hasOneWriter = false;
  readonly read: Queries;

  constructor(url: string) {
    this.read = new Kysely<Tables>({ dialect: new NulReplacingDialect({ pool: createPool(url) }) });
  }

  write<T>(work: (trx: Queries) => Promise<T>): Promise<T> {
    return this.#transaction(`select pg_advisory_xact_lock(${LOCKS.write})`, work);
  }

  writeTraces<T>(work: (trx: Queries) => Promise<T>, { isRepeatable, waitMs }: TraceWriteOptions = {}): Promise<T> {
    const opening = `${isRepeatable ? 'set local synchronous_commit = off;' : ''}
      ${waitMs ? `set local lock_timeout = ${waitMs};` : ''} select pg_advisory_xact_lock_shared(${LOCKS.traces})`;
    return this.#transaction(opening, work);
  }

  /** Ingest queues behind the request for its lock, so it asks briefly, and lets ingest pass before it asks again. */
  async writeAlone<T>(work: (trx: Queries) => Promise<T>): Promise<T> {
    const deadline = Date.now() + WAIT_MS;
    for (let refusals = 0, hasBegun = false; ; refusals++) {
      const opening = `select pg_advisory_xact_lock(${LOCKS.write}); set local lock_timeout = ${lockWaitMs(refusals)};
        select pg_advisory_xact_lock(${LOCKS.traces}); set local lock_timeout to default`;
      try {
        return await this.#transaction(opening, (trx) => {
          hasBegun = true;
          return work(trx);
        });
      } catch (error) {
        if (hasBegun || !isLockRefused(error) || Date.now() > deadline) throw error;
      }
      await sleep(lockWaitMs(refusals));
    }
  }

  snapshot<T>(work: (trx: Queries) => Promise<T>): Promise<T> {
    return this.read.transaction().setIsolationLevel('repeatable read').execute(work);
  }

  /** Autovacuum makes the space reusable. */
  async reclaim(): Promise<boolean> {
    return false;
  }

  scrub(onWait: OnWait = waitBriefly): Promise<void> {
    return this.read.connection().execute((connection) => scrubPostgres(connection, onWait));
  }

  solely<T>(work: () => Promise<T>): Promise<T | undefined> {
    // Stores in different schemas of one database each have their own.
    const lock = sql`${SOLE_LOCK}, hashtext(current_schema())`;
    return this.read.connection().execute(async (holder) => {
      const { rows } = await sql<{ got: boolean }>`select pg_try_advisory_lock(${lock}) as got`.execute(holder);
      if (!rows[0]?.got) return undefined;
      try {
        return await work();
      } finally {
        // This fails only on a lost connection, which has let go already.
        await sql`select pg_advisory_unlock(${lock})`.execute(holder).catch(() => {});
      }
    });
  }

  async tableNames(): Promise<string[]> {
    const { rows } = await sql<{ name: string }>`select tablename as name from pg_tables
      where schemaname = current_schema() and tablename <> 'search'`.execute(this.read);
    return rows.map(({ name }) => name);
  }

  async *scan(trx: Queries, table: string): AsyncIterable<Record<string, unknown>[]> {
    await sql`declare scan cursor for select * from ${sql.id(table)}`.execute(trx);
    for (;;) {
      const { rows } = await sql<Record<string, unknown>>`fetch 500 from scan`.execute(trx);
      if (rows.length === 0) break;
      yield rows;
    }
    await sql`close scan`.execute(trx);
  }

  async resumeSerials(trx: Queries): Promise<void> {
    const { rows } = await sql<{ table_name: string; column_name: string }>`select table_name, column_name
      from information_schema.columns where table_schema = current_schema() and is_identity = 'YES'`.execute(trx);
    for (const { table_name: table, column_name: column } of rows) {
      await sql`select setval(pg_get_serial_sequence(${table}, ${column}), max(${sql.id(column)}))
        from ${sql.id(table)}`.execute(trx);
    }
  }

  close(): Promise<void> {
    return this.read.destroy();
  }

  /** Not Kysely's own, so that it begins and takes its locks in one round trip. */
  #transaction<T>(opening: string, work: (trx: Queries) => Promise<T>): Promise<T> {
    return this.read.connection().execute(async (trx) => {
      try {
        await sql.raw(`begin isolation level read committed; ${opening}`).execute(trx);
        const result = await work(trx);
        const { rows } = await sql<{ command: string }>`commit`.execute(trx);
        if (rows[0]?.command === 'ROLLBACK') throw new Error('a statement of the transaction failed');
        return result;
      } catch (error) {
        // This fails only on a lost connection, which the pool drops.
        await sql`rollback`.execute(trx).catch(() => {});
        throw error;
      }
    });
  }
}
