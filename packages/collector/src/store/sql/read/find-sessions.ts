import type { Cursor } from '../../../model/cursor.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import { compileFilter } from '../../../model/match-filter.ts';
import { filterTerms } from '../../../pipeline/search/turn-terms.ts';
import type { Database, TermQuery } from '../../database/database.ts';
import { decodeFacts } from '../../format/facts-codec.ts';
import { type Candidate, candidateTurns } from './candidate-turns.ts';

export interface SessionSearch {
  /** With `user` as it is stored. */
  filter: TurnFilter;
  /** Undefined for no search. */
  text?: TermQuery;
  cursor?: Cursor;
  limit: number;
}

/** The first matching turn of each matching session, newest session first, and one more than `limit` if there is one. */
export async function findSessions(db: Database, search: SessionSearch): Promise<Candidate[]> {
  if (search.text?.length === 0) return [];
  const tags = filterTerms(search.filter);
  const terms = search.text?.map((words) => words.concat(tags)) ?? (tags.length > 0 ? [tags] : undefined);
  const matches = compileFilter(search.filter, Date.now());
  const needsFacts = tags.length > 0 || search.filter.minCost !== undefined;

  /** The index cannot tell whether one check met every condition, so the facts have the last word. */
  const confirm = async (batch: Candidate[]): Promise<Candidate[]> => {
    const rows = await db.read
      .selectFrom('summaries')
      .select(['trace_key', 'started_ms', 'user_id', 'facts'])
      .where(
        'trace_key',
        'in',
        batch.map(({ key }) => key),
      )
      .execute();
    const confirmed = rows.filter(
      (row) =>
        row.facts !== null && matches({ startedMs: row.started_ms, user: row.user_id, facts: decodeFacts(row.facts) }),
    );
    const keys = new Set(confirmed.map((row) => row.trace_key));
    return batch.filter(({ key }) => keys.has(key));
  };

  const found = new Map<string, Candidate>();
  const wanted = (): number => search.limit + 1 - found.size;
  for await (const all of candidateTurns(db, { filter: search.filter, cursor: search.cursor, terms, wanted })) {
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
