import type { Host } from '../../host/host.ts';
import { rowsWithin } from '../../host/own-reach.ts';
import { type Cursor, encodeCursor } from '../../model/cursor.ts';
import { isWithin } from '../../model/reach.ts';
import type { CallContent, InboxCounts, InboxDetail, InboxItem, InboxPage, InboxView } from './api.ts';
import { currentRow, expireLapsed } from './expiry.ts';
import { toItem } from './rows.ts';
import { approvalTables, ROW_COLUMNS } from './tables.ts';

const RELATED_ITEMS = 5;

/** What will expire soonest leads those that wait. The other two begin with the newest. */
const ORDERS = {
  waiting: { column: 'expires_ms', direction: 'asc', beyond: '>' },
  reviews: { column: 'opened_ms', direction: 'desc', beyond: '<' },
  history: { column: 'decided_ms', direction: 'desc', beyond: '<' },
} as const;

export async function listInbox(
  { db, reach }: Host,
  { view, limit, cursor }: { view: InboxView; limit: number; cursor?: Cursor | undefined },
): Promise<InboxPage> {
  await expireLapsed(db);
  const { column, direction, beyond } = ORDERS[view];
  let query = approvalTables(db.read).selectFrom('approvals').select(ROW_COLUMNS).where(rowsWithin(reach));
  query =
    view === 'history'
      ? query.where('decided_ms', 'is not', null)
      : query.where('status', '=', 'pending').where('kind', '=', view === 'waiting' ? 'approval' : 'review');
  if (cursor) query = query.where((eb) => eb(eb.refTuple(column, 'id'), beyond, eb.tuple(cursor.ms, cursor.id)));
  const rows = await query
    .orderBy(column, direction)
    .orderBy('id', direction)
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(toItem),
    nextCursor: last ? encodeCursor({ ms: last[column] ?? 0, id: last.id }) : null,
  };
}

export async function countInbox({ db, reach }: Host): Promise<InboxCounts> {
  await expireLapsed(db);
  const rows = await approvalTables(db.read)
    .selectFrom('approvals')
    .select((eb) => ['kind', eb.fn.countAll<number>().as('count')])
    .where('status', '=', 'pending')
    .where(rowsWithin(reach))
    .groupBy('kind')
    .execute();
  const counts = new Map(rows.map(({ kind, count }) => [kind, count]));
  return { waiting: counts.get('approval') ?? 0, reviews: counts.get('review') ?? 0 };
}

export async function readRequest({ db, reach }: Host, id: string): Promise<(InboxItem & CallContent) | undefined> {
  const row = await currentRow(db, id);
  if (!row || !isWithin(reach, row)) return undefined;
  const approvals = approvalTables(db.read).selectFrom('approvals');
  const stored = await approvals.select('content').where('id', '=', id).executeTakeFirst();
  return stored && { ...toItem(row), ...(JSON.parse(stored.content) as CallContent) };
}

export async function readDetail(host: Host, id: string): Promise<InboxDetail | undefined> {
  const { db, reach } = host;
  const request = await readRequest(host, id);
  if (!request) return undefined;
  await expireLapsed(db);
  const related = await approvalTables(db.read)
    .selectFrom('approvals')
    .select(ROW_COLUMNS)
    .where(request.user ? 'user_id' : 'session_id', '=', request.user || request.sessionId)
    .where('id', '!=', id)
    .where('kind', '=', 'approval')
    .where(rowsWithin(reach))
    .orderBy('opened_ms', 'desc')
    .limit(RELATED_ITEMS)
    .execute();
  return { ...request, related: related.map(toItem) };
}
