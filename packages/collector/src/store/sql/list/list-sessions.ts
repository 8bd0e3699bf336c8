import type { TurnFilter } from '../../../model/filter.ts';
import { isWithin } from '../../../model/reach.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { ListedSessions, SessionSearch } from '../../trace-store.ts';
import type { TurnScanner } from '../aggregate/turn-scanner.ts';
import { SUMMARY_COLUMNS, summaryOf } from '../read/summary-of.ts';
import { findSessions } from './find-sessions.ts';
import { rankSessions } from './rank-sessions.ts';
import { requireCursorOf } from './session-ranks.ts';

export async function listSessions(
  { db, scanner }: { db: Database; scanner: TurnScanner },
  filter: TurnFilter,
  search: SessionSearch,
): Promise<ListedSessions> {
  const { order, cursor } = search;
  if (cursor) requireCursorOf(order?.by ?? 'newest', cursor);
  const ranking = order && (await rankSessions(db.read, scanner, filter, order));
  const found = await findSessions(db, filter, search, ranking);
  const page = found.slice(0, search.limit);
  const turnRows = await inBatches(
    page.map(({ id }) => id),
    (ids) =>
      db.read
        .selectFrom('summaries')
        .select(['session_id', ...SUMMARY_COLUMNS])
        .where('session_id', 'in', ids)
        .where('expired', '=', 0)
        .orderBy('session_id')
        .orderBy('started_ms')
        .orderBy('extra_ns')
        .execute(),
  );
  const matchRows = await inBatches(
    page.map(({ key }) => key),
    (keys) =>
      db.read
        .selectFrom('summaries')
        .innerJoin('traces', 'traces.key', 'summaries.trace_key')
        .select(['key', 'trace_id as traceId', 'preview', 'started_ms as startedMs'])
        .where('trace_key', 'in', keys)
        .execute(),
  );
  const turnsBySession = Map.groupBy(turnRows, (row) => row.session_id);
  const matches = new Map(matchRows.map(({ key, ...match }) => [key, match]));
  const sessions = page.flatMap(({ id, ms, key }) => {
    const all = turnsBySession.get(id)?.flatMap((row) => summaryOf(row) ?? []) ?? [];
    const turns = all.filter((turn) => isWithin(filter.within, turn));
    const [first] = turns;
    const match = matches.get(key);
    return first && match ? { id, startedMs: filter.within ? first.startedMs : ms, turns, match } : [];
  });
  const last = page.at(-1);
  return {
    sessions,
    next: last && found.length > page.length ? last.next : null,
    currencies: ranking?.currencies ?? [],
  };
}
