import type { Store } from '../../../host/open-store.ts';
import { compileFilter } from '../../../model/match-filter.ts';
import type { Turn } from '../../../model/turn.ts';
import { decodeFacts } from '../../../store/format/facts-codec.ts';
import { readTurns } from '../../../store/sql/read/read-turns.ts';
import type { TrafficFilter } from '../api.ts';

/** Some traces, newest first, for a worker thread to go through. */
export interface TrafficPage {
  keys: number[];
  filter: TrafficFilter;
}

/** The turns of a page that meet its filter. Summaries tell which, so the others are never unpacked. */
export async function readPage(
  store: Store,
  { keys, filter }: TrafficPage,
  needed: 'all' | 'with_calls',
): Promise<Turn[]> {
  const rows = await store.db.read
    .selectFrom('summaries')
    .select(['trace_key', 'started_ms', 'facts'])
    .where('trace_key', 'in', keys)
    .execute();
  const matches = compileFilter(filter, Date.now());
  const wanted = new Set<number>();
  for (const row of rows) {
    const facts = row.facts === null ? undefined : decodeFacts(row.facts);
    if (!facts || !matches({ startedMs: row.started_ms, user: null, facts })) continue;
    if (needed === 'all' || facts.checks.length > 0 || facts.calls.some(({ kind }) => kind === 'tool'))
      wanted.add(row.trace_key);
  }
  const turns = await readTurns(
    store,
    keys.filter((key) => wanted.has(key)),
  );
  return turns.map(({ turn }) => turn);
}
