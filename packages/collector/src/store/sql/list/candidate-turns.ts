import { sql } from 'kysely';
import type { Cursor } from '../../../model/cursor.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import type { TermQuery } from '../../../pipeline/search/search-query.ts';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

/** A turn that may match, with its session's id and start. */
export interface Candidate {
  id: string;
  ms: number;
  key: number;
  turnMs: number;
  /** Where the list goes on after its session. */
  next: Cursor;
}

export interface CandidateSearch {
  filter: TurnFilter;
  terms: TermQuery | undefined;
  cursor: Cursor | undefined;
  /** How many more sessions the caller needs, in the light of the candidates so far. */
  wanted(): number;
}

/** By round: with fewer matches than this in the whole index, it is quicker to sort them all than to walk on. */
const RARE_MATCHES = [1000, 0, 10_000];
const MAX_WINDOW_SESSIONS = 5000;

/** Sessions that overlap the period, from the cursor on. */
function listedSessions(queries: Queries, { from, to }: TurnFilter, cursor: Cursor | undefined) {
  let query = queries.selectFrom('sessions').where('listed', '=', sql.lit(1));
  if (from) query = query.where('last_turn_ms', '>=', Date.parse(from));
  if (to) query = query.where('sessions.started_ms', '<', Date.parse(to));
  if (cursor)
    query = query.where((eb) => eb(eb.refTuple('sessions.started_ms', 'id'), '<', eb.tuple(cursor.ms, cursor.id)));
  return query.select(['id', 'sessions.started_ms as ms']).orderBy('sessions.started_ms', 'desc').orderBy('id', 'desc');
}

type Sessions = ReturnType<typeof listedSessions>;

/** A cross join makes SQLite start from the sessions. The index of a session's turns holds their keys. */
function keysIn(queries: Queries, sessions: Sessions) {
  return queries
    .selectFrom(sessions.clearOrderBy().as('page'))
    .crossJoin('summaries')
    .whereRef('session_id', '=', 'page.id')
    .select('trace_key');
}

/** The same keys and a few more, for less work: a stretch of the index by time, and the sessions that run on past it. */
function keysAround(queries: Queries, window: Sessions, { from, to }: TurnFilter, oldest: Cursor, newer?: Cursor) {
  let turns = queries.selectFrom('summaries').select('trace_key');
  turns = turns.where('started_ms', '>=', Math.max(oldest.ms, from ? Date.parse(from) : oldest.ms));
  if (!newer) return to ? turns.where('started_ms', '<', Date.parse(to)) : turns;
  return turns
    .where('started_ms', '<=', newer.ms)
    .unionAll(keysIn(queries, window.where('last_turn_ms', '>', newer.ms)));
}

/** The turns with content that meet a filter as far as their columns can tell. */
export function turnsWithin(queries: Queries, { from, to, minCost }: TurnFilter) {
  let turns = queries.selectFrom('summaries').where('expired', '=', 0);
  if (from) turns = turns.where('started_ms', '>=', Date.parse(from));
  if (to) turns = turns.where('started_ms', '<', Date.parse(to));
  if (minCost) turns = turns.where('top_cost', '>=', minCost);
  return turns.select(['trace_key as key', 'started_ms as turnMs', 'session_id']).$narrowType<{ session_id: string }>();
}

async function placeTurns(
  queries: Queries,
  sessions: Sessions,
  filter: TurnFilter,
  keys: number[],
): Promise<Candidate[]> {
  const rows = await inBatches(keys, (batch) => turnsWithin(queries, filter).where('trace_key', 'in', batch).execute());
  const bySession = Map.groupBy(rows, (row) => row.session_id);
  if (bySession.size === 0) return [];
  return (await sessions.where('id', 'in', [...bySession.keys()]).execute()).flatMap(({ id, ms }) =>
    (bySession.get(id) ?? [])
      .sort((a, b) => a.turnMs - b.turnMs)
      .map(({ key, turnMs }) => ({ id, ms, key, turnMs, next: { ms, id } })),
  );
}

/**
 * Yields candidates, newest session first. A rare term is read from the search index and sorted. For any other, the list is walked
 * in windows, each sized by how often the earlier ones matched, and only a window's matches leave the database.
 */
export async function* candidateTurns(db: Database, search: CandidateSearch): AsyncGenerator<Candidate[]> {
  const { filter, terms } = search;
  let { cursor } = search;
  const wantedAtFirst = search.wanted();
  for (let round = 0, size = terms ? 6 * wantedAtFirst : wantedAtFirst, walked = 0; ; round++) {
    const sessions = listedSessions(db.read, filter, cursor);
    const limit = RARE_MATCHES[round];
    const rare = terms && limit ? await db.search.match(db.read, terms, { limit }) : undefined;
    if (rare && rare.length !== limit) {
      yield placeTurns(db.read, sessions, filter, rare);
      return;
    }

    const last = await sessions
      .offset(size - 1)
      .limit(1)
      .executeTakeFirst();
    // A bound in place of a count, so that a session which arrives meanwhile pushes none out of the window.
    const window = last
      ? sessions.where((eb) => eb(eb.refTuple('sessions.started_ms', 'id'), '>=', eb.tuple(last.ms, last.id)))
      : sessions;
    const among = terms && last ? keysAround(db.read, window, filter, last, cursor) : keysIn(db.read, window);
    const keys = terms
      ? await db.search.match(db.read, terms, { among })
      : (await among.execute()).map((row) => row.trace_key);
    yield placeTurns(db.read, window, filter, keys);
    if (!last) return;
    cursor = last;
    walked += size;
    const sessionsPerMatch = walked / Math.max(1, wantedAtFirst - search.wanted());
    size = Math.min(MAX_WINDOW_SESSIONS, 16 * walked, Math.ceil(1.3 * sessionsPerMatch * (search.wanted() + 3)));
  }
}
