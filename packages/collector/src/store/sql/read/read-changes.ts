import { asksForAll, type TurnFilter } from '../../../model/filter.ts';
import type { Reach } from '../../../model/reach.ts';
import { reachTerms } from '../../../pipeline/search/turn-terms.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Change } from '../../trace-store.ts';
import { changesSince, latestChange } from '../derived/changes.ts';
import { rowFilter, SUMMARY_COLUMNS } from './summary-of.ts';

/** Those of these sessions that have a turn within a reach. */
async function sessionsWithin(db: Database, within: Reach, ids: string[]): Promise<string[]> {
  const terms = reachTerms(within);
  if (terms?.length === 0) return [];
  const turns = db.read.selectFrom('summaries');
  const keys = await inBatches(ids, async (batch) => {
    const among = turns.select('trace_key').where('session_id', 'in', batch);
    return terms ? db.search.match(db.read, terms, { among }) : (await among.execute()).map((row) => row.trace_key);
  });
  const rows = await inBatches(keys, (batch) =>
    turns
      .select(['session_id', ...SUMMARY_COLUMNS])
      .where('trace_key', 'in', batch)
      .execute(),
  );
  const bySession = Map.groupBy(rows, (row) => row.session_id);
  const matches = rowFilter({ within });
  return ids.filter((id) => bySession.get(id)?.some(matches));
}

export async function readChanges(db: Database, filter: TurnFilter, afterId?: number): Promise<Change | undefined> {
  if (afterId === undefined) return { id: await latestChange(db.read), sessionIds: null };
  const change = await changesSince(db.read, afterId);
  if (!change?.sessionIds || asksForAll(filter)) return change;
  const { within, ...rest } = filter;
  return { id: change.id, sessionIds: asksForAll(rest) ? await sessionsWithin(db, within, change.sessionIds) : null };
}
