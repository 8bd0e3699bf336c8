import { sql } from 'kysely';
import { isBare } from '../../../pipeline/redact/carry/bare-markers.ts';
import type { KnownValue } from '../../../pipeline/redact/carry/known-value.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import { MAX_KNOWN_VALUES } from '../../trace-store.ts';
import { type Known, knownToSessions, stampOf } from './read-known.ts';

/** Stands after the last value of a session that had more. It has no form, so it hides nothing. */
export const OVERFLOW: KnownValue = 'overflow';

/** The stamp of what each session knew when a writer read it. */
export type KnownCheck = [sessionId: string, stamp: number][];

export interface Giver {
  key: number;
  traceId: string;
  sessionId: string;
  values: Iterable<KnownValue>;
}

/**
 * Gives each session the values that it lacks, with those that a trace gave before its session was known. The caller
 * has locked the traces, and owes the check that this returns.
 */
export async function rememberKnown(trx: Queries, givers: Giver[], { bySession, places }: Known): Promise<KnownCheck> {
  const moved = givers.filter(({ traceId, sessionId }) => (places.get(traceId)?.gaveTo ?? sessionId) !== sessionId);
  const taken = await inBatches(
    moved.map(({ key }) => key),
    (batch) => trx.deleteFrom('known_values').where('trace_key', 'in', batch).returningAll().execute(),
  );
  const earlier = new Map(taken.map((row) => [row.trace_key, row.hashes.split(' ')]));
  const grown = new Map<string, Set<KnownValue>>();
  const rows: Tables['known_values'][] = [];
  for (const { key, sessionId, values } of givers) {
    const added: KnownValue[] = [];
    for (const value of [...(earlier.get(key) ?? []), ...values]) {
      const known = grown.get(sessionId) ?? new Set(bySession.get(sessionId));
      grown.set(sessionId, known);
      if (isBare(value) && [...known].some((other) => other.startsWith(value))) continue;
      const kept = known.has(value) || known.size < MAX_KNOWN_VALUES ? value : OVERFLOW;
      if (!known.has(kept)) added.push(kept);
      known.add(kept);
    }
    if (added.length > 0) rows.push({ trace_key: key, session_id: sessionId, hashes: added.join(' '), is_news: 1 });
  }
  await inBatches(rows, (batch) =>
    trx
      .insertInto('known_values')
      .values(batch)
      .onConflict((conflict) =>
        conflict.column('trace_key').doUpdateSet({
          session_id: sql`excluded.session_id`,
          hashes: sql`known_values.hashes || ' ' || excluded.hashes`,
          is_news: 1,
        }),
      )
      .execute(),
  );
  return Array.from(new Set(givers.map(({ sessionId }) => sessionId)), (id) => [id, stampOf(bySession.get(id))]);
}

/** The traces of each session that knows more than a writer saw, be it through that writer or through another. */
export async function staleByKnown(trx: Queries, check: KnownCheck): Promise<number[][]> {
  const now = await knownToSessions(
    trx,
    check.map(([id]) => id),
  );
  const grown = check.flatMap(([id, stamp]) => (now.has(id) && stampOf(now.get(id)) !== stamp ? id : []));
  const rows = await inBatches([...new Set(grown)], (batch) =>
    trx
      .selectFrom('summaries')
      .select(['session_id', 'trace_key'])
      .where('session_id', 'in', batch)
      .where('expired', '=', 0)
      .execute(),
  );
  return Array.from(Map.groupBy(rows, (row) => row.session_id).values(), (turns) => turns.map((row) => row.trace_key));
}

/** After retention: a value stays while its session has content, since the next turn may repeat it. */
export async function expireKnown(trx: Queries, keys: number[], sessionIds: string[]): Promise<void> {
  await trx
    .deleteFrom('known_values')
    .where((eb) => eb.or([eb('trace_key', 'in', keys), eb('session_id', 'in', ['', ...sessionIds])]))
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('sessions').select('id').whereRef('id', '=', 'session_id').where('listed', '=', 1))),
    )
    .execute();
}
