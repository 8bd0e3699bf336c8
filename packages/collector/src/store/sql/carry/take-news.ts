import { sql } from 'kysely';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import type { Database, Queries } from '../../database/database.ts';
import type { SessionNews } from '../../trace-store.ts';
import { knownToSessions } from './read-known.ts';
import { OVERFLOW } from './remember-known.ts';

const PAGE_TRACES = 200;

/** Hands a page of the sessions that have learned a value to `work`, in the commit that takes them off the list. */
export async function takeNews(
  db: Database,
  { carrier }: Redactor,
  work: (trx: Queries, news: SessionNews[]) => Promise<void>,
): Promise<number> {
  // Written out, so that the partial index is seen to fit.
  const isNews = sql<boolean>`is_news = 1`;
  const page = await db.read.selectFrom('known_values').select('trace_key').where(isNews).limit(PAGE_TRACES).execute();
  const keys = page.map((row) => row.trace_key);
  if (keys.length === 0) return 0;
  await db.write(async (trx) => {
    await db.locks.traces(trx, keys);
    const rows = await trx
      .updateTable('known_values')
      .set({ is_news: 0 })
      .where('trace_key', 'in', keys)
      .where(isNews)
      .returning(['session_id', 'hashes'])
      .execute();
    const overflowed = new Set(rows.flatMap((row) => (row.hashes.split(' ').includes(OVERFLOW) ? row.session_id : [])));
    const known = await knownToSessions(
      trx,
      rows.map((row) => row.session_id),
    );
    await work(
      trx,
      Array.from(known, ([sessionId, values]) => ({
        sessionId,
        hide: carrier.hider(values).text,
        hasOverflowed: overflowed.has(sessionId),
      })),
    );
  });
  return keys.length;
}
