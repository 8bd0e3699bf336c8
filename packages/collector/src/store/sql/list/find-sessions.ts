import { isOnlyPeriod, type TurnFilter } from '../../../model/filter.ts';
import { filterTerms } from '../../../pipeline/search/turn-terms.ts';
import type { Database } from '../../database/database.ts';
import type { SessionSearch } from '../../trace-store.ts';
import { rowFilter, SUMMARY_COLUMNS } from '../read/summary-of.ts';
import { type Candidate, candidateTurns } from './candidate-turns.ts';
import type { Ranking } from './rank-sessions.ts';
import { rankedTurns } from './ranked-turns.ts';

/** The first matching turn of each matching session, in order, and one more than `limit` if there is one. */
export async function findSessions(
  db: Database,
  filter: TurnFilter,
  search: SessionSearch,
  ranking: Ranking | undefined,
): Promise<Candidate[]> {
  const facets = filterTerms(filter);
  const terms = search.text?.flatMap((words) => (facets ?? [[]]).map((each) => words.concat(each))) ?? facets;
  if (terms?.length === 0) return [];
  const matches = rowFilter(filter);
  const needsFacts = !isOnlyPeriod(filter);

  /** The index cannot tell whether one check met every condition, so the facts have the last word. */
  const confirm = async (batch: Candidate[]): Promise<Candidate[]> => {
    const rows = await db.read
      .selectFrom('summaries')
      .select(['trace_key', ...SUMMARY_COLUMNS])
      .where(
        'trace_key',
        'in',
        batch.map(({ key }) => key),
      )
      .execute();
    const confirmed = rows.filter(matches);
    const keys = new Set(confirmed.map((row) => row.trace_key));
    return batch.filter(({ key }) => keys.has(key));
  };

  const found = new Map<string, Candidate>();
  const wanted = (): number => search.limit + 1 - found.size;
  const asked = { filter, cursor: search.cursor, terms, wanted };
  // A ranking holds only sessions that meet the filter, so the index is asked for the words alone.
  const candidates = ranking ? rankedTurns(db, ranking, { ...asked, terms: search.text }) : candidateTurns(db, asked);
  for await (const all of candidates) {
    for (let start = 0; start < all.length; start += 200) {
      const batch = all.slice(start, start + 200).filter(({ id }) => !found.has(id));
      for (const candidate of needsFacts && batch.length > 0 ? await confirm(batch) : batch) {
        if (!found.has(candidate.id)) found.set(candidate.id, candidate);
        if (wanted() === 0) return [...found.values()];
      }
    }
  }
  return [...found.values()];
}
