import { sql } from 'kysely';
import type { Finding, Turn } from '../../../model/turn.ts';
import { givenMarkers, otherUsersData, resultMarkers } from '../../../pipeline/findings/other-users-data.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import { invalidateProjections } from '../record/pending.ts';

/** A tool result that lists thousands of people is judged by the first of them. */
const MAX_MARKERS_PER_TURN = 200;

export interface Mentions {
  given: string[];
  returned: string[];
}

export function mentionsOf(turn: Turn): Mentions {
  if (turn.user === null) return { given: [], returned: [] };
  const first = (markers: string[]): string[] => [...new Set(markers)].slice(0, MAX_MARKERS_PER_TURN);
  return { given: first(givenMarkers(turn)), returned: first(resultMarkers(turn)) };
}

/** Two givers of a value say as much as all, and the two ends of its index cost the same however many there are. */
async function giversOf(trx: Queries, markers: string[]): Promise<Map<string, Set<string>>> {
  const givers = sql`from mentions where marker = asked.column1 and given = 1`;
  const rows = await inBatches([...new Set(markers)], async (batch) => {
    const query = sql<{ marker: string; first: string | null; last: string }>`select column1 as marker,
      (select min(user_id) ${givers}) as first, (select max(user_id) ${givers}) as last
      from (values ${sql.join(batch.map((marker) => sql`(${marker})`))}) as asked`;
    return (await query.execute(trx)).rows;
  });
  return new Map(rows.flatMap(({ marker, first, last }) => (first === null ? [] : [[marker, new Set([first, last])]])));
}

/**
 * Records who gave and who was shown each personal value, and finds the turns that showed one user another's.
 * A stored turn that returned a value whose giver has only now arrived is queued to be projected again.
 */
export async function settleMentions(
  trx: Queries,
  turns: { key: number; turn: Turn; mentions: Mentions }[],
  knownGivers: { marker: string; user_id: string }[],
): Promise<Map<number, Finding[]>> {
  const rows = turns.flatMap(({ key, turn, mentions }) => {
    const row = (given: number) => (marker: string) => ({
      trace_key: key,
      marker,
      given,
      user_id: turn.user as string,
    });
    return [...mentions.given.map(row(1)), ...mentions.returned.map(row(0))];
  });
  const givers = await giversOf(
    trx,
    rows.map(({ marker }) => marker),
  );
  const known = new Set(knownGivers.map(({ marker, user_id }) => `${marker} ${user_id}`));
  const newlyGiven = new Set<string>();
  for (const { marker, given, user_id } of rows) {
    const users = givers.get(marker) ?? new Set<string>();
    if (!given || users.has(user_id) || users.size > 1) continue;
    givers.set(marker, users.add(user_id));
    if (!known.has(`${marker} ${user_id}`)) newlyGiven.add(marker);
  }
  const affected = await inBatches([...newlyGiven], (batch) =>
    trx
      .selectFrom('mentions')
      .select('trace_key')
      .where('marker', 'in', batch)
      .where('given', '=', 0)
      .limit(1000)
      .execute(),
  );
  await invalidateProjections(
    trx,
    affected.map((row) => row.trace_key),
  );
  await insertRows(trx, 'mentions', rows);

  const shown = turns.filter(({ mentions }) => mentions.returned.length > 0);
  return new Map(shown.map(({ key, turn }) => [key, otherUsersData(turn, givers)]));
}
