import { sql } from 'kysely';
import type { Finding, Turn } from '../../../model/turn.ts';
import { otherUsersData } from '../../../pipeline/findings/other-users-data.ts';
import { addGivers, type Givers, isAnothers, type Mention, type Mentions } from '../../across/mentions.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';

export interface MentionsCheck {
  shown: (Mention & { trace_key: number; wasAnothers: boolean })[];
  newlyGiven: string[];
}

/** The two ends of a value's index cost the same however many givers there are. */
async function giversOf(trx: Queries, mentions: Mention[]): Promise<Givers> {
  const givers = sql`from mentions where marker = asked.column1 and given = 1`;
  const rows = await inBatches([...new Set(mentions.map(({ marker }) => marker))], async (batch) => {
    const query = sql<{ marker: string; first: string | null; last: string }>`select column1 as marker,
      (select min(user_id) ${givers}) as first, (select max(user_id) ${givers}) as last
      from (values ${sql.join(batch.map((marker) => sql`(${marker})`))}) as asked`;
    return (await query.execute(trx)).rows;
  });
  return new Map(rows.flatMap(({ marker, first, last }) => (first === null ? [] : [[marker, new Set([first, last])]])));
}

/** Records who gave and who was shown each personal value, and finds the turns that showed one user another's. */
export async function recordMentions(
  trx: Queries,
  turns: { key: number; turn: Turn; mentions: Mentions }[],
  knownGivers: Mention[],
): Promise<{ findings: Map<number, Finding[]>; check: MentionsCheck }> {
  const rows = turns.flatMap(({ key, turn, mentions }) => {
    const row = (given: number) => (marker: string) => ({
      trace_key: key,
      marker,
      given,
      user_id: turn.user as string,
    });
    return [...mentions.given.map(row(1)), ...mentions.returned.map(row(0))];
  });
  const givers = await giversOf(trx, rows);
  await insertRows(trx, 'mentions', rows);
  const newlyGiven = addGivers(
    givers,
    rows.filter(({ given }) => given),
    knownGivers,
  );
  const shown = rows.flatMap(({ given, ...row }) => (given ? [] : { ...row, wasAnothers: isAnothers(row, givers) }));
  const showing = turns.filter(({ mentions }) => mentions.returned.length > 0);
  return {
    findings: new Map(showing.map(({ key, turn }) => [key, otherUsersData(turn, givers)])),
    check: { shown, newlyGiven },
  };
}

/** The other turns that returned a value whose giver has only now arrived, and those whose givers have changed since. */
export async function staleByMentions(trx: Queries, { shown, newlyGiven }: MentionsCheck): Promise<number[]> {
  const returning = await inBatches(newlyGiven, (batch) =>
    trx
      .selectFrom('mentions')
      .select('trace_key')
      .where('marker', 'in', batch)
      .where('given', '=', 0)
      .limit(1000 + shown.length)
      .execute(),
  );
  const ownKeys = new Set(shown.map((row) => row.trace_key));
  const givers = await giversOf(trx, shown);
  return [
    ...returning.filter((row) => !ownKeys.has(row.trace_key)),
    ...shown.filter((row) => row.wasAnothers !== isAnothers(row, givers)),
  ].map((row) => row.trace_key);
}
