import type { PriceBook } from '@navlog/sdk/pricing';
import type { Cursor } from '../../../model/cursor.ts';
import { statusAt } from '../../../model/facts.ts';
import type { TraceRecord } from '../../../model/records.ts';
import { storedId } from '../../../model/stored-id.ts';
import type { Turn } from '../../../model/turn.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { NO_CONTEXT, projectStored } from '../derived/project-stored.ts';
import { lightPrefix, readRecords } from '../record/read-records.ts';

/** A short first page opens a replay soon, and long later ones save round trips. */
const PAGE_TURNS = { first: 200, later: 1000 };

export interface TurnReader {
  db: Database;
  prices: PriceBook;
}

export interface ReadTurn {
  key: number;
  turn: Turn;
  record: TraceRecord;
}

export interface ReadOptions {
  /** Include the messages of each model call. */
  messages?: boolean;
}

interface PageOptions extends ReadOptions {
  cursor?: Cursor;
  limit?: number;
}

/** Projects turns from their records, so they are as fresh as the last acknowledged request. Others are left out. */
export async function readTurns(
  { db, prices }: TurnReader,
  keys: number[],
  options: ReadOptions = {},
): Promise<ReadTurn[]> {
  const rows = await inBatches(keys, (batch) =>
    db.read.selectFrom('summaries').select(['trace_key', 'context']).where('trace_key', 'in', batch).execute(),
  );
  const contexts = new Map(rows.map((row) => [row.trace_key, row.context]));
  return (await readRecords(db, keys)).flatMap(({ key, record }) => {
    const context = contexts.get(key);
    const turn = projectStored(record, context ? JSON.parse(context) : NO_CONTEXT, { prices, ...options })?.turn;
    if (!turn) return [];
    turn.status = statusAt(turn, Date.parse(turn.startedAt), Date.now());
    return { key, turn, record };
  });
}

export async function findTraceKey(queries: Queries, traceId: string): Promise<number | undefined> {
  const row = await queries
    .selectFrom('traces')
    .select('key')
    .where('trace_id', '=', traceId.toLowerCase())
    .executeTakeFirst();
  return row?.key;
}

export async function readTurn(
  reader: TurnReader,
  traceId: string,
  options?: ReadOptions,
): Promise<ReadTurn | undefined> {
  const key = await findTraceKey(reader.db.read, traceId);
  return key === undefined ? undefined : (await readTurns(reader, [key], options))[0];
}

/** The stored id of a session that has content, given that id or its spelling before redaction. */
export async function findSessionId(queries: Queries, redactor: Redactor, id: string): Promise<string | undefined> {
  const spellings = [storedId(id), storedId(redactor.identifier(id))];
  const rows = await queries
    .selectFrom('sessions')
    .select('id')
    .where('id', 'in', spellings)
    .where('listed', '=', 1)
    .execute();
  return spellings.find((spelling) => rows.some((row) => row.id === spelling));
}

/** One page of a session's turns, oldest first. */
export async function readSessionPage(
  reader: TurnReader,
  sessionId: string,
  { cursor, limit = PAGE_TURNS[cursor ? 'later' : 'first'], ...options }: PageOptions = {},
): Promise<{ turns: ReadTurn[]; next: Cursor | null }> {
  let query = reader.db.read
    .selectFrom('summaries')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['key', 'trace_id', 'started_ms', 'extra_ns', 'weight'])
    .where('session_id', '=', sessionId)
    .where('expired', '=', 0)
    .orderBy('started_ms')
    .orderBy('extra_ns')
    .orderBy('trace_id')
    .limit(limit + 1);
  if (cursor) {
    const [, extraNs = '0', traceId = ''] = /^(\d{1,6}) (.+)$/.exec(cursor.id) ?? [];
    query = query.where((eb) =>
      eb(eb.refTuple('started_ms', 'extra_ns', 'trace_id'), '>', eb.tuple(cursor.ms, Number(extraNs), traceId)),
    );
  }
  const rows = await query.execute();
  const page = lightPrefix(rows.slice(0, limit));
  const last = page.at(-1);
  return {
    turns: await readTurns(
      reader,
      page.map(({ key }) => key),
      options,
    ),
    next: last && page.length < rows.length ? { ms: last.started_ms, id: `${last.extra_ns} ${last.trace_id}` } : null,
  };
}

/** Every turn of a session, oldest first, a page in memory at a time. */
export async function* readSession(
  reader: TurnReader,
  sessionId: string,
  options: ReadOptions = {},
): AsyncGenerator<ReadTurn> {
  let cursor: Cursor | undefined;
  do {
    const { turns, next } = await readSessionPage(reader, sessionId, { ...options, cursor });
    yield* turns;
    cursor = next ?? undefined;
  } while (cursor);
}
