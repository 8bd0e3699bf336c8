import type { Queries } from '../../database/database.ts';

const KEPT_CHANGES = 256;
const TRIM_EVERY = 16;
const MAX_LISTED_SESSIONS = 20;

/** Tells the live views of every collector that these sessions changed. Null stands for any session. */
export async function recordChange(trx: Queries, sessionIds: ReadonlySet<string> | null): Promise<void> {
  if (sessionIds?.size === 0) return;
  const listed = sessionIds && sessionIds.size <= MAX_LISTED_SESSIONS ? [...sessionIds] : null;
  const { id } = await trx
    .insertInto('changes')
    .values({ session_ids: JSON.stringify(listed) })
    .returning('id')
    .executeTakeFirstOrThrow();
  if (id % TRIM_EVERY !== 0) return;
  await trx
    .deleteFrom('changes')
    .where('id', '<=', id - KEPT_CHANGES)
    .execute();
}

export async function latestChange(queries: Queries): Promise<number> {
  const row = await queries.selectFrom('changes').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  return row?.id ?? 0;
}

/** The sessions changed since `afterId`, or undefined when none was. */
export async function changesSince(
  queries: Queries,
  afterId: number,
): Promise<{ id: number; sessionIds: string[] | null } | undefined> {
  const rows = await queries.selectFrom('changes').selectAll().where('id', '>', afterId).orderBy('id').execute();
  const last = rows.at(-1);
  if (!last) return undefined;
  const lists = rows.map((row): string[] | null => JSON.parse(row.session_ids));
  const isComplete = rows[0]?.id === afterId + 1 && !lists.includes(null);
  return { id: last.id, sessionIds: isComplete ? [...new Set(lists.flatMap((list) => list ?? []))] : null };
}
