import { type BookmarkClaim, type BookmarkReport, keptKeys } from '@navlog/sdk/protocol';
import { sql } from 'kysely';
import type { Queries } from '../../store/database/database.ts';
import { insertRows } from '../../store/database/in-batches.ts';
import { type BookmarkRow, bookmarkTables, type KeyRow } from './tables.ts';

type Keyed = Pick<BookmarkRow, 'serial' | 'keys' | 'is_open'>;

export const keysOf = ({ keys }: Keyed): string[] => JSON.parse(keys);

function addKeys(trx: Queries, rows: Keyed[]): Promise<void> {
  const keys = rows.flatMap((row) => keysOf(row).map((key) => ({ key, is_open: row.is_open, serial: row.serial })));
  return insertRows(bookmarkTables(trx), 'bookmark_keys', keys);
}

export async function removeKeys(trx: Queries, row: Keyed): Promise<void> {
  const keys = keysOf(row);
  if (keys.length === 0) return;
  await bookmarkTables(trx)
    .deleteFrom('bookmark_keys')
    .where('key', 'in', keys)
    .where('is_open', '=', row.is_open)
    .where('serial', '=', row.serial)
    .execute();
}

export async function addBookmarks(
  trx: Queries,
  { gateway, group, left }: BookmarkReport,
  nowMs: number,
): Promise<void> {
  if (left.length === 0) return;
  const rows = left.map(({ id, keys, state }) => ({
    id,
    gateway,
    group_hash: group,
    keys: JSON.stringify(keys),
    state: JSON.stringify(state),
    status: 'open' as const,
    is_open: 1 as const,
    changed_ms: nowMs,
    session_id: state.session ?? null,
    trace_id: state.turn?.traceId ?? null,
  }));
  const added = await bookmarkTables(trx)
    .insertInto('bookmarks')
    .values(rows)
    .onConflict((conflict) => conflict.column('id').doNothing())
    .returning(['serial', 'keys', 'is_open'])
    .execute();
  await addKeys(trx, added);
}

/** `asked` are the keys of the request that goes on from it. */
export async function useBookmark(
  trx: Queries,
  row: BookmarkRow,
  asked: string[],
  change: Pick<BookmarkRow, 'changed_ms'> & Partial<Pick<BookmarkRow, 'claim_id' | 'is_retry' | 'untold'>>,
): Promise<void> {
  const used = { is_open: 0, keys: JSON.stringify(keptKeys(keysOf(row), asked)) } as const;
  await removeKeys(trx, row);
  await addKeys(trx, [{ ...used, serial: row.serial }]);
  await bookmarkTables(trx)
    .updateTable('bookmarks')
    .set({ ...used, ...change })
    .where('serial', '=', row.serial)
    .execute();
}

export interface Found {
  row: BookmarkRow;
  isRetry: boolean;
}

/** The bookmark that a claim has won before, or else the one that it would get. It reads one row for each key. */
export async function findBookmark(queries: Queries, claim: BookmarkClaim): Promise<Found | undefined> {
  const bookmarks = bookmarkTables(queries).selectFrom('bookmarks').selectAll();
  const won = await bookmarks.where('claim_id', '=', claim.id).executeTakeFirst();
  if (won) return { row: won, isRetry: won.is_retry === 1 };

  const lastUnder = (key: string) => sql`select * from (select key, is_open, serial from bookmark_keys
    where key = ${key} order by is_open desc, serial desc limit 1) as last`;
  const lookups = sql.join([claim.retryKey, ...claim.keys].map(lastUnder), sql` union all `);
  const { rows } = await sql<KeyRow>`${lookups}`.execute(queries);
  const under = (key: string): KeyRow[] => rows.filter((row) => row.key === key);
  const retried = under(claim.retryKey).find(({ is_open }) => is_open);
  const best = retried ?? claim.keys.flatMap(under)[0];
  const row = best && (await bookmarks.where('serial', '=', best.serial).executeTakeFirst());
  return row && { row, isRetry: retried !== undefined };
}
