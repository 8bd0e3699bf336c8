import type { SessionSort } from '../../../model/session-order.ts';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { MAX_IDS } from '../../trace-store.ts';
import { idKey } from '../aggregate/packed-turns.ts';
import { type Candidate, type CandidateSearch, turnsWithin } from './candidate-turns.ts';
import type { Ranking } from './rank-sessions.ts';
import { cursorOf, type Rank, rankOf, rankOrder } from './session-ranks.ts';

/** By round: with fewer matches than this in the whole index, it is quicker to keep only their sessions than to walk on. */
const RARE_MATCHES = [1000, 10_000, Number.MAX_SAFE_INTEGER];

/** The first `count` in order, without sorting the rest. */
function foremost(ranks: Rank[], count: number, compare: (a: Rank, b: Rank) => number): Rank[] {
  let best: Rank[] = [];
  let last: Rank | undefined;
  // From the newest, since those win a tie.
  for (const rank of ranks.toReversed()) {
    if ((last && compare(rank, last) > 0) || best.push(rank) < 2 * count) continue;
    best = best.sort(compare).slice(0, count);
    last = best.at(-1);
  }
  return best.sort(compare).slice(0, count);
}

/** The ids of the sessions of some turns, by their keys. */
async function sessionsOf(
  queries: Queries,
  column: 'trace_key' | 'started_ms',
  values: number[],
): Promise<Map<number, string>> {
  const rows = await inBatches(values, (batch) =>
    queries.selectFrom('summaries').select('session_id').distinct().where(column, 'in', batch).execute(),
  );
  return new Map(rows.flatMap(({ session_id: id }) => (id === null ? [] : [[idKey(id), id]])));
}

async function turnsOf(
  db: Database,
  window: Rank[],
  sort: SessionSort,
  { filter, terms }: CandidateSearch,
  allMatches: Set<number> | undefined,
): Promise<Candidate[]> {
  const ids = await sessionsOf(db.read, 'started_ms', [...new Set(window.map(({ startedMs }) => startedMs))]);
  const wanted = window.flatMap(({ key }) => ids.get(key) ?? []);
  if (wanted.length === 0) return [];
  const rows = await turnsWithin(db.read, filter).where('session_id', 'in', wanted).execute();
  const among = db.read.selectFrom('summaries').select('trace_key').where('session_id', 'in', wanted);
  const matching = allMatches ?? (terms && new Set(await db.search.match(db.read, terms, { among })));
  const bySession = Map.groupBy(rows, (row) => row.session_id);
  return window.flatMap((rank) =>
    (bySession.get(ids.get(rank.key) ?? '') ?? [])
      .filter(({ key }) => matching?.has(key) ?? true)
      .sort((a, b) => a.turnMs - b.turnMs)
      .map(({ session_id: id, key, turnMs }) => ({ id, ms: rank.startedMs, key, turnMs, next: cursorOf(sort, rank) })),
  );
}

/** Yields candidates in the order of a ranking, a window of sessions at a time. */
export async function* rankedTurns(
  db: Database,
  { by: sort, ranks, first }: Ranking,
  search: CandidateSearch,
): AsyncGenerator<Candidate[]> {
  const compare = rankOrder(first);
  const { terms } = search;
  let allMatches: Set<number> | undefined;
  let after = search.cursor && rankOf(search.cursor);
  for (let round = 0, left = ranks; ; round++) {
    const limit = RARE_MATCHES[round];
    const rare = terms && limit && !allMatches ? await db.search.match(db.read, terms, { limit }) : undefined;
    if (rare && rare.length !== limit) {
      const sessions = await sessionsOf(db.read, 'trace_key', rare);
      left = left.filter(({ key }) => sessions.has(key));
      allMatches = new Set(rare);
    }
    const size = Math.min(MAX_IDS, search.wanted() * (terms && !allMatches ? 6 : 1) * 4 ** round);
    left = left.filter((rank) => !after || compare(rank, after) > 0);
    const window = foremost(left, size, compare);
    yield turnsOf(db, window, sort, search, allMatches);
    if (window.length < size) return;
    after = window.at(-1);
  }
}
