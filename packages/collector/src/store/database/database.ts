import type { ColumnDefinitionBuilder, CreateTableBuilder, Expression, Kysely, RawBuilder } from 'kysely';
import type { TermQuery } from '../../pipeline/search/search-query.ts';
import type { OnWait } from './obstacle.ts';
import type { Tables } from './tables.ts';

/** A connection or a transaction. A feature adds its own tables with `withTables`. */
export type Queries = Kysely<Tables>;

/** All that differs between SQLite and PostgreSQL is behind this interface. */
export interface Database {
  readonly kind: 'sqlite' | 'postgres';
  /** For reads, which never wait for a writer. Inside `write` or `snapshot`, use the transaction instead. */
  readonly read: Queries;
  readonly search: SearchIndex;
  readonly ddl: Ddl;
  readonly locks: Locks;
  /** True when every kind of write takes turns with every other. */
  readonly hasOneWriter: boolean;
  /**
   * Runs `work` in a transaction that is on disk when this resolves. These writes take turns, across threads and
   * collectors, so what `work` reads cannot change under it, except that traces go on arriving. Keep it short, and await
   * nothing in it but its queries.
   */
  write<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
  /** A transaction that may run beside a `write` and beside others of its kind. It guards what it changes with `locks`. */
  writeTraces<T>(work: (trx: Queries) => Promise<T>, options?: TraceWriteOptions): Promise<T>;
  /** A `write` beside which no traces are written either. */
  writeAlone<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
  /** Runs several reads against one state of the database. */
  snapshot<T>(work: (trx: Queries) => Promise<T>): Promise<T>;
  /** Gives back some of the space that deletions freed. True when there is more to give. */
  reclaim(): Promise<boolean>;
  /**
   * Resolves once the files keep no copy of anything that was deleted before the call. Writers wait while a file is being
   * rewritten, and not while it waits for an obstacle to go. Without `onWait` it throws after half a minute of that.
   */
  scrub(onWait?: OnWait): Promise<void>;
  /** Runs `work`, unless any thread or process is inside this method: then it gives undefined. A kill frees the place. */
  solely<T>(work: () => Promise<T>): Promise<T | undefined>;
  /** Navlog's tables, without the search index. */
  tableNames(): Promise<string[]>;
  /** Every row of a table, a page at a time, inside a `snapshot`. */
  scan(trx: Queries, table: string): AsyncIterable<Record<string, unknown>[]>;
  /** After rows were inserted with their own serial keys, makes the next key follow the highest. */
  resumeSerials(trx: Queries): Promise<void>;
  close(): Promise<void>;
}

export interface TraceWriteOptions {
  /** Work that would be done again if a crash lost it need not wait for the disk. */
  isRepeatable?: boolean;
  /** It fails sooner than wait longer than this for a lock. */
  waitMs?: number;
}

/** Each lasts until its transaction ends. To rule out deadlocks, lock traces once, then texts, then what is shared. */
export interface Locks {
  /** Selects the columns of `traces` from a JSON list of rows without keys, in the order in which traces are locked. */
  arrivals(json: string): RawBuilder<unknown>;
  /** A trace's row stands for every row that has its key. */
  traces(trx: Queries, keys: number[]): Promise<void>;
  /** Takes the turn at freeing texts. Two that each drop a text's last reference but one would not see each other. */
  texts(trx: Queries): Promise<void>;
  /** Takes the turn at `sessions`, `buckets`, `cost_samples` and `changes`, whose ids so commit in order. */
  shared(trx: Queries): Promise<void>;
  /** Ends a select whose rows must stay. It never waits, and leaves out those that another writer may be deleting. */
  toKeep: RawBuilder<unknown>;
  /** Ends a select of rows to delete. It waits for the writers that keep them. */
  toDelete: RawBuilder<unknown>;
}

export interface SearchEntry {
  key: number;
  /** Separated by spaces. */
  terms: string;
}

export type MatchBound = { limit: number } | { among: Expression<{ trace_key: number }> };

export interface SearchIndex {
  add(trx: Queries, entries: SearchEntry[]): Promise<void>;
  remove(trx: Queries, keys: number[]): Promise<void>;
  /** Keys of matching traces, in no promised order: at most `limit`, or all of those that `among` selects. */
  match(queries: Queries, query: TermQuery, bound: MatchBound): Promise<number[]>;
}

/** What migrations need in order to be written once for both databases. */
export interface Ddl {
  bytes: 'blob' | 'bytea';
  /** The type and constraints of a primary key that counts up and never reuses a value. */
  serial: ['integer' | 'bigint', (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder];
  /** The type of a primary key that holds another table's serial. */
  serialRef: 'integer' | 'bigint';
  /** Stores a table of narrow rows inside its primary key, where the database can. */
  clustered<T extends string, C extends string>(table: CreateTableBuilder<T, C>): CreateTableBuilder<T, C>;
  createSearchIndex: RawBuilder<unknown>[];
  markJointlessRows: RawBuilder<unknown>[];
}
