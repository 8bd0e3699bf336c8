import type { Cursor } from '../../../model/cursor.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { ListedSession, SessionSearch } from '../../trace-store.ts';
import { findSessions } from './find-sessions.ts';
import { SUMMARY_COLUMNS, summaryOf } from './summary-of.ts';

export async function listSessions(
  db: Database,
  filter: TurnFilter,
  search: SessionSearch,
): Promise<{ sessions: ListedSession[]; next: Cursor | null }> {
  const found = await findSessions(db, filter, search);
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
    const turns = turnsBySession.get(id)?.flatMap((row) => summaryOf(row) ?? []);
    const match = matches.get(key);
    return turns && match ? { id, startedMs: ms, turns, match } : [];
  });
  const last = page.at(-1);
  return { sessions, next: last && found.length > page.length ? { ms: last.ms, id: last.id } : null };
}
