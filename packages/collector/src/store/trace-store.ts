import type { Cursor } from '../model/cursor.ts';
import type { TurnSummary } from '../model/facts.ts';
import type { Period, TurnFilter } from '../model/filter.ts';
import type { OnProgress } from '../model/on-progress.ts';
import type { TraceRecord } from '../model/records.ts';
import type { Exchange } from '../model/session-order.ts';
import type { Turn } from '../model/turn.ts';
import type { StagedTurn } from '../pipeline/origins/backstage.ts';
import type { TermQuery } from '../pipeline/search/search-query.ts';
import type { AggregateOptions, Aggregation, Answers } from './aggregation.ts';
import type { Queries } from './database/database.ts';
import type { OnWait } from './database/obstacle.ts';

/** Reading a trace takes memory in proportion to its weight, which is about its size in bytes, with each message once. */
export const MAX_TRACE_WEIGHT = 512 * 2 ** 20;
/** The most values that are hidden throughout one session. */
export const MAX_KNOWN_VALUES = 1000;
/** Past that, a trace still has this much room for records whose long values are cut. */
export const RESERVE_WEIGHT = 128 * 2 ** 20;
/** The most ids that one query may name. */
export const MAX_IDS = 1000;

/**
 * The only door to traces. Every back end passes `test/store/trace-store.test.ts`.
 *
 * - A trace's redacted spans and logs are its record. All else is derived, and is the same whatever their order or
 *   repetition, except that of two that contradict each other, the first to arrive counts.
 * - A trace that cannot be projected is set aside, and holds up no other. `rebuild` tries it again, and throws if it stays so.
 * - No method needs a transaction across traces. What one trace changes in another, or in a session, may be left as owed
 *   work, which survives a kill and is safe to repeat. Lists and totals are exact once nothing is owed.
 * - Every query takes a filter, with values as they are stored, and shows nothing of a turn that fails it. Only a listed
 *   session is shown whole. A trace that is no turn meets only a filter that asks for nothing but a period.
 * - Under `within`, every answer is as if the other turns were not stored: a session is its own turns alone. Only its
 *   place in a list by time stays that of its very first turn.
 * - What a key gave away in a session is hidden in all its turns: before the write where the session is known, and
 *   otherwise by a rewrite that is owed. Readers never see it meanwhile. Only keyed hashes of it are kept.
 * - A query that cannot be answered in full throws. It never gives a smaller number.
 * - Any number of threads and collectors may use one store at once.
 */
export interface TraceStore {
  /**
   * Stores redacted records, at most one entry a trace. When it resolves they are durable and `read` shows them. When it
   * throws, any of them may be stored, and sending them again is safe. Late records of an expired trace are dropped.
   */
  append(records: TraceRecord[], options?: AppendOptions): Promise<Appended>;

  /** The traces that have content, in the order of their ids here. Each turn is projected afresh from its record. */
  read(filter: TurnFilter, traceIds: string[], options?: ReadOptions): Promise<ReadTrace[]>;

  /** The sessions in which a turn that has content meets the filter and the search, by default newest first. */
  list(filter: TurnFilter, search: SessionSearch): Promise<ListedSessions>;

  /** Answers several questions about the turns that meet the filter, expired ones included. */
  aggregate<Asked extends Record<string, Aggregation>>(
    filter: TurnFilter,
    asked: Asked,
    options?: AggregateOptions,
  ): Promise<Answers<Asked>>;

  /** Goes through traces without reading their records. No page is empty. One stored meanwhile may or may not show. */
  scan(filter: TurnFilter, scan?: Scan): AsyncIterable<TraceEntry[]>;

  /** At least as many traces as `scan` would give, for showing progress. Exact when the filter is only a period and a reach. */
  scanLength(filter: TurnFilter, scan?: Scan): Promise<number>;

  /** What changed after the change with this id, or undefined when nothing did. With no id, it gives the latest one. */
  changes(filter: TurnFilter, afterId?: number): Promise<Change | undefined>;

  /**
   * Deletes these traces and every turn of these sessions, with their counts and holds. It is safe to repeat.
   * `alongside` is the caller's own write: it shares the commit where the back end can, and otherwise comes first.
   * Copies may remain in the files until `scrub`.
   */
  remove(
    target: { sessionIds: string[]; traceIds: string[] },
    alongside: (trx: Queries) => Promise<void>,
  ): Promise<void>;

  /**
   * Removes the content of some traces last active before `cutoffMs`, and returns how many. Their facts stay. A session
   * in `retention_holds` is left alone. Call it until it gives 0.
   */
  expire(cutoffMs: number): Promise<number>;

  /** Hides, in text that is redacted already, what keys have given away in a session. */
  hiderOf(sessionId: string): Promise<(redacted: string) => string>;

  /**
   * Hands `work` some of the sessions that have learned a value, for the caller's own tables. Each is handed over until
   * a `work` for it has been committed. Call it until it gives 0.
   */
  takeNews(work: (trx: Queries, news: SessionNews[]) => Promise<void>): Promise<number>;

  /** How many traces are owed work that is due by `dueMs`, counting no further than `limit`. */
  backlog(dueMs?: number, limit?: number, isBusy?: boolean): Promise<number>;

  /** Does a bounded part of the work that is due by `dueMs`, and counts it. While ingest `isBusy`, what can wait does. */
  catchUp(dueMs: number, isBusy?: boolean): Promise<number>;

  /** Does all the work that is owed now, due or not. What ingest adds meanwhile cannot keep it going. */
  catchUpAll(onProgress?: OnProgress): Promise<void>;

  /** Derives everything afresh from the records, while others go on reading and writing. A kill does no harm. */
  rebuild(onProgress: OnProgress): Promise<void>;

  /**
   * A rebuild that first takes every record, and the facts of expired turns, through today's redactor. A session's holds
   * follow it to its new id. It is safe to repeat, and copies remain in the files until `scrub`.
   */
  redact(onProgress: OnProgress): Promise<void>;

  /** A hint that a period will be aggregated. It goes on only while `mayGoOn` allows, and a back end may ignore it. */
  prepare(period: Period, mayGoOn: () => Promise<boolean>): Promise<void>;

  /** Gives back some of the space that deletions freed. True when there is more to give. */
  reclaim(): Promise<boolean>;

  /** Resolves once no file keeps a copy of anything that was deleted. Writers may have to wait meanwhile. */
  scrub(onWait?: OnWait): Promise<void>;
}

export interface AppendOptions {
  /** By default `MAX_TRACE_WEIGHT`. */
  maxWeight?: number;
  /** Requests are waiting for a thread, so time matters more than space. */
  isHurried?: boolean;
  /** The records come from an export, so only their markers show what keys gave away. */
  isImported?: boolean;
  /** The records only add to stored traces. Those of any other, such as one that was just erased, are dropped. */
  isAddition?: boolean;
}

export interface Appended {
  /** Ids of traces that would pass `maxWeight`, whose new records were not stored. */
  overweight: Set<string>;
}

export interface SessionNews {
  sessionId: string;
  hide(redacted: string): string;
  /** It has just passed `MAX_KNOWN_VALUES`. */
  hasOverflowed: boolean;
}

export interface ReadOptions {
  /** Include the messages of each model call. */
  messages?: boolean;
  /** Reads that are given the same object, one after another, may share the histories that their traces repeat. */
  series?: object;
  /**
   * The traces are of one session, which is likely to be gone through again, so a back end may keep them unpacked for a
   * while. They are as fresh as any, but other readers share them: change nothing. It takes no `messages`.
   */
  keep?: boolean;
}

export interface ReadTrace {
  /** Null when the trace is set aside: it is damaged, or too large for this process's memory. Its turn then says so. */
  record: TraceRecord | null;
  /** The record, if need be in parts that may repeat each other. Throws if it is damaged. */
  parts(): Iterable<TraceRecord> | AsyncIterable<TraceRecord>;
  /** Null when the trace is no turn. A back end may work it out only when it is asked for. */
  readonly turn: Turn | null;
  /** The turn, with what origins need besides its steps. */
  readonly staged: StagedTurn | null;
}

export interface SessionSearch {
  text?: TermQuery;
  order?: SessionOrder;
  /** From a list in the same order. */
  cursor?: Cursor;
  limit: number;
}

/**
 * The largest first, each session measured whole. Costs that `exchange` cannot join are ranked a currency at a time. After
 * those come the sessions that were free, and then those with no known cost.
 */
export interface SessionOrder {
  by: 'cost' | 'duration';
  exchange: Exchange;
}

export interface ListedSessions {
  sessions: ListedSession[];
  next: Cursor | null;
  /** By cost: the currencies that the sessions which meet the filter are ranked in, in order. */
  currencies: string[];
}

export interface ListedSession {
  id: string;
  startedMs: number;
  /** All that have content, oldest first. */
  turns: TurnSummary[];
  /** The first that meets the filter and the search. */
  match: Pick<TraceEntry, 'traceId' | 'preview'> & { startedMs: number };
}

export interface Scan {
  traceIds?: string[];
  sessionIds?: string[];
  text?: TermQuery;
  /** By default only turns. A stray is a trace that is no turn. */
  kind?: 'turns' | 'strays' | 'all';
  /** Also those whose content retention has removed. */
  withExpired?: boolean;
  /** By start, to the nanosecond and then by trace id, or by first arrival. By default the oldest first. */
  order?: 'oldest' | 'newest' | 'arrival';
  /** The `cursor` of an entry, from a scan in the same order. */
  after?: Cursor;
  /** The most entries in a page. */
  pageSize?: number;
}

export interface TraceEntry {
  traceId: string;
  sessionId: string | null;
  user: string | null;
  spanCount: number;
  weight: number;
  expired: boolean;
  /** The beginning of its input. */
  preview: string | null;
  /** In the order of arrival, its `ms` is a number that rises with each new trace. */
  cursor: Cursor;
  /** Null for a stray. A back end may work it out only when it is asked for. */
  readonly summary: TurnSummary | null;
}

export interface Change {
  id: number;
  /** Null when any may have changed: they were too many to list, or the filter may hide some. Empty when all are out of reach. */
  sessionIds: string[] | null;
}
