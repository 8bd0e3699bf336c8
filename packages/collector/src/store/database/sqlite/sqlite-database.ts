import { closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { OnProgress } from '../../../model/on-progress.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Database, Ddl, Queries } from '../database.ts';
import { type Obstacle, type OnWait, persist, waitBriefly } from '../obstacle.ts';
import type { Tables } from '../tables.ts';
import { isBusy, runSolely } from './sole-runner.ts';
import { sqliteLocks } from './sqlite-locks.ts';
import { CREATE_SEARCH_INDEX, sqliteSearch } from './sqlite-search.ts';
import type { WriteLock } from './write-lock.ts';

/** "NVLG". */
const APPLICATION_ID = 0x4e564c47;
const PAGE_BYTES = 8192;
/** Each connection drops its cache whenever another one writes, so a larger one would gain little. */
const CACHE_KIB = 8192;
const CHECKPOINT_BYTES = 32 * 2 ** 20;
const MAX_WAL_BYTES = 2 * CHECKPOINT_BYTES;
const RECLAIM_PAGES = 512;
const BACKUP_PAGES = 2048;
const SCAN_ROWS = 500;
/** How long to wait for another process. A collector's senders try again, but a command must find a gap in steady ingest. */
const BUSY_MS = { collector: 2000, command: 30_000 };
const RECLAIM_WAIT_MS = 150;
/** Writers stand still while a checkpoint waits for readers. */
const SCRUB_WAIT_MS = 150;
const READER: Obstacle = { reason: 'reader', detail: '' };
const WRITER: Obstacle = { reason: 'writer', detail: '' };

const DDL: Ddl = {
  bytes: 'blob',
  serial: ['integer', (column) => column.primaryKey().autoIncrement()],
  serialRef: 'integer',
  clustered: (table) => table.modifyEnd(sql`without rowid`),
  createSearchIndex: CREATE_SEARCH_INDEX,
  // Its newer rows carry a term that tells them apart.
  markJointlessRows: [],
};

function connect(path: string, busyMs: number): Sqlite.Database {
  mkdirSync(dirname(path), { recursive: true });
  // Made here so that it is its owner's alone. An existing file is left unopened: closing it would drop SQLite's locks.
  if (!statSync(path, { throwIfNoEntry: false })) closeSync(openSync(path, 'a', 0o600));
  const sqlite = new Sqlite(path, { timeout: busyMs });
  const isEmpty = sqlite.prepare('select 1 from sqlite_schema').get() === undefined;
  if (isEmpty) {
    sqlite.pragma(`page_size = ${PAGE_BYTES}`);
    sqlite.pragma('auto_vacuum = incremental');
    sqlite.pragma(`application_id = ${APPLICATION_ID}`);
  } else if (sqlite.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    sqlite.close();
    throw new UserError(`${path} is another program's database. Give --db a file of Navlog's own.`);
  }
  sqlite.pragma('journal_mode = wal');
  sqlite.pragma('synchronous = full');
  // A turn that is rewritten leaves no old words in the pages that stay in use.
  sqlite.pragma('secure_delete = fast');
  sqlite.pragma('temp_store = memory');
  sqlite.pragma(`cache_size = -${CACHE_KIB}`);
  sqlite.pragma(`wal_autocheckpoint = ${CHECKPOINT_BYTES / PAGE_BYTES}`);
  sqlite.pragma(`journal_size_limit = ${CHECKPOINT_BYTES}`);
  return sqlite;
}

export class SqliteDatabase implements Database {
  readonly kind = 'sqlite';
  readonly search = sqliteSearch;
  readonly ddl = DDL;
  readonly locks = sqliteLocks;
  readonly hasOneWriter = true;
  readonly writeTraces = this.write;
  readonly writeAlone = this.write;
  readonly read: Queries;
  readonly #sqlite: Sqlite.Database;
  readonly #lock: WriteLock;
  readonly #busyMs: number;

  constructor(path: string, lock: WriteLock, user: keyof typeof BUSY_MS) {
    this.#busyMs = BUSY_MS[user];
    const sqlite = connect(path, this.#busyMs);
    const statements = new LRUCache<string, Sqlite.Statement>({
      maxSize: 400_000,
      sizeCalculation: (_statement, text) => text.length,
      memoMethod: (text) => sqlite.prepare(text),
    });
    const database = { close: () => void sqlite.close(), prepare: (text: string) => statements.memo(text) };
    this.read = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    this.#sqlite = sqlite;
    this.#lock = lock;
  }

  write<T>(work: (trx: Queries) => Promise<T>): Promise<T> {
    return this.#exclusive(async (connection) => {
      // Kysely's own transactions are deferred, and fail at once when another process has written since their first read.
      this.#sqlite.exec('begin immediate');
      try {
        const result = await work(connection);
        this.#sqlite.exec('commit');
        return result;
      } finally {
        if (this.#sqlite.inTransaction) this.#sqlite.exec('rollback');
      }
    });
  }

  snapshot<T>(work: (trx: Queries) => Promise<T>): Promise<T> {
    return this.read.transaction().execute(work);
  }

  reclaim(): Promise<boolean> {
    return this.#exclusive(async () => {
      const changesBefore = this.#totalChanges();
      // Merging is what drops deleted turns from the search index. It counts two changes or more when it found work.
      this.#sqlite.exec(`insert into search (search, rank) values ('merge', ${RECLAIM_PAGES})`);
      const merged = this.#totalChanges() - changesBefore > 1;
      this.#sqlite.exec(`pragma incremental_vacuum(${RECLAIM_PAGES})`);
      if (merged || this.#sqlite.pragma('freelist_count', { simple: true }) !== 0) return true;
      this.#truncateWal(RECLAIM_WAIT_MS);
      return false;
    });
  }

  async scrub(onWait: OnWait = waitBriefly): Promise<void> {
    const emptyWal = (): Promise<Obstacle | undefined> =>
      this.#lock.hold(() =>
        this.read.connection().execute(async () => (this.#truncateWal(SCRUB_WAIT_MS) ? undefined : READER)),
      );
    // A rewrite passes through the WAL, and would stay there beside the old file for as long as a reader does.
    await persist(onWait, emptyWal);
    await persist(onWait, () => this.#exclusive(async () => this.#rewrite()));
    await persist(onWait, emptyWal);
  }

  solely<T>(work: () => Promise<T>): Promise<T | undefined> {
    return runSolely(this.#sqlite.name, work);
  }

  async tableNames(): Promise<string[]> {
    const tables = `select name from pragma_table_list where schema = 'main' and type = 'table' and name not like 'sqlite_%'`;
    return this.#sqlite.prepare<[], string>(tables).pluck().all();
  }

  async *scan(_trx: Queries, table: string): AsyncIterable<Record<string, unknown>[]> {
    let page: Record<string, unknown>[] = [];
    for (const row of this.#sqlite.prepare<[], Record<string, unknown>>(`select * from "${table}"`).iterate()) {
      if (page.push(row) < SCAN_ROWS) continue;
      yield page;
      page = [];
    }
    yield page;
  }

  /** SQLite does so by itself. */
  async resumeSerials(): Promise<void> {}

  /** Copies the file page by page. The open snapshot keeps the copy from starting over at each write. */
  backUp(path: string, onProgress: OnProgress): Promise<unknown> {
    return this.snapshot(async (trx) => {
      await trx.selectFrom('settings').selectAll().execute();
      const progress = ({ totalPages, remainingPages }: Sqlite.BackupMetadata): number => {
        onProgress(totalPages - remainingPages, totalPages);
        return BACKUP_PAGES;
      };
      const { totalPages } = await this.#sqlite.backup(path, { progress });
      onProgress(totalPages, totalPages);
    });
  }

  async close(): Promise<void> {
    await this.read.destroy();
    this.#sqlite.close();
  }

  #exclusive<T>(work: (connection: Queries) => Promise<T>): Promise<T> {
    return this.#lock.hold(() =>
      this.read.connection().execute(async (connection) => {
        // SQLite starts its WAL afresh only at a moment with no reader, which steady reading may never leave.
        const walBytes = statSync(`${this.#sqlite.name}-wal`, { throwIfNoEntry: false })?.size ?? 0;
        if (walBytes > MAX_WAL_BYTES) this.#truncateWal(100);
        return work(connection);
      }),
    );
  }

  #rewrite(): Obstacle | undefined {
    try {
      // The search index only marks what is deleted, and pages keep stale copies of rows that were moved.
      this.#sqlite.exec(`insert into search (search) values ('optimize'); pragma temp_store = file; vacuum`);
      return undefined;
    } catch (error) {
      if (isBusy(error)) return WRITER;
      throw error;
    } finally {
      this.#sqlite.pragma('temp_store = memory');
    }
  }

  #truncateWal(waitMs: number): boolean {
    this.#sqlite.pragma(`busy_timeout = ${waitMs}`);
    try {
      return this.#sqlite.pragma('wal_checkpoint(truncate)', { simple: true }) === 0;
    } finally {
      this.#sqlite.pragma(`busy_timeout = ${this.#busyMs}`);
    }
  }

  #totalChanges(): number {
    return this.#sqlite.prepare('select total_changes()').pluck().get() as number;
  }
}
