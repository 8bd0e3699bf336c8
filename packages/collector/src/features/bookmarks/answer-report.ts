import {
  type BookmarkClaim,
  type BookmarkNews,
  type BookmarkReport,
  type BookmarkState,
  type ClaimedBookmark,
  GATEWAY_PULSE_MS,
  MAX_BOOKMARKS,
  rankAmong,
} from '@navlog/sdk/protocol';
import { keyedHash } from '../../host/keyed-hash.ts';
import type { Queries } from '../../store/database/database.ts';
import { addBookmarks, type Found, findBookmark, keysOf, useBookmark } from './bookmark-rows.ts';
import { bookmarkTables } from './tables.ts';

const GONE_AFTER_MS = 3 * GATEWAY_PULSE_MS;
/** A pulse is stored only this often. */
const FRESH_MS = 1.5 * GATEWAY_PULSE_MS;

/** The report as it is stored: its group and its keys are keyed hashes. */
export function hashReport(secret: Uint8Array, report: BookmarkReport): BookmarkReport {
  const hash = (key: string): string => keyedHash(secret, report.group, key);
  const hashed = <Item extends { keys: string[] }>(item: Item): Item => ({
    ...item,
    keys: [...new Set(item.keys)].map(hash),
  });
  return {
    ...report,
    group: keyedHash(secret, report.group),
    left: report.left.map(hashed),
    used: report.used.map(hashed),
    claims: report.claims.map((claim) => ({ ...hashed(claim), retryKey: hash(claim.retryKey) })),
  };
}

/** The answer to a report that changes nothing, which so need not wait for a writer. */
export async function answerByReading(
  queries: Queries,
  report: BookmarkReport,
  nowMs: number,
): Promise<BookmarkNews | undefined> {
  const { gateway, left, used, heard, ending, claims, isLeaving } = report;
  if (isLeaving || [left, used, heard, ending].some(({ length }) => length > 0)) return undefined;
  const claimed: BookmarkNews['claimed'] = [];
  for (const claim of claims) {
    const found = await findBookmark(queries, claim);
    if (found?.row.is_open) return undefined;
    claimed.push(found ? describe(found, claim) : null);
  }
  const gateways = bookmarkTables(queries).selectFrom('gateways');
  const own = await gateways.select('seen_ms').where('id', '=', gateway).executeTakeFirst();
  return own && nowMs - own.seen_ms < FRESH_MS ? { ...(await newsFor(queries, report, nowMs)), claimed } : undefined;
}

export async function applyReport(trx: Queries, report: BookmarkReport, nowMs: number): Promise<BookmarkNews> {
  await notePulse(trx, report, nowMs);
  await addBookmarks(trx, report, nowMs);
  await markOwn(trx, report, nowMs);
  const claimed: BookmarkNews['claimed'] = [];
  for (const claim of report.claims) claimed.push(await grant(trx, report.gateway, claim, nowMs));
  return { ...(await newsFor(trx, report, nowMs)), claimed };
}

function notePulse(trx: Queries, { gateway: id, group, isLeaving }: BookmarkReport, nowMs: number): Promise<unknown> {
  const tables = bookmarkTables(trx);
  if (isLeaving) return tables.deleteFrom('gateways').where('id', '=', id).execute();
  return tables
    .insertInto('gateways')
    .values({ id, group_hash: group, seen_ms: nowMs })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ seen_ms: nowMs }))
    .execute();
}

async function markOwn(trx: Queries, { used, heard, ending }: BookmarkReport, nowMs: number): Promise<void> {
  const tables = bookmarkTables(trx);
  const asked = new Map(used.map(({ id, keys }) => [id, keys]));
  const ids = [...asked.keys()];
  const rows = ids.length > 0 ? await tables.selectFrom('bookmarks').selectAll().where('id', 'in', ids).execute() : [];
  for (const row of rows) if (row.is_open) await useBookmark(trx, row, asked.get(row.id) ?? [], { changed_ms: nowMs });
  const update = tables.updateTable('bookmarks');
  if (heard.length > 0) await update.set({ untold: null }).where('id', 'in', heard).execute();
  if (ending.length > 0)
    await update.set({ status: 'ended' }).where('id', 'in', ending).where('claim_id', 'is', null).execute();
}

async function grant(
  trx: Queries,
  gateway: string,
  claim: BookmarkClaim,
  nowMs: number,
): Promise<ClaimedBookmark | null> {
  const found = await findBookmark(trx, claim);
  if (!found) return null;
  const { row, isRetry } = found;
  const claimed = describe(found, claim);
  if (!row.is_open) return claimed;
  const { turn, hasFailed } = claimed.state;
  const untold = row.gateway !== gateway && row.status === 'open' && (turn || hasFailed) ? row.gateway : null;
  await useBookmark(trx, row, claim.keys, { changed_ms: nowMs, claim_id: claim.id, is_retry: isRetry ? 1 : 0, untold });
  return claimed;
}

function describe({ row, isRetry }: Found, claim: BookmarkClaim): ClaimedBookmark {
  const state: BookmarkState = JSON.parse(row.state);
  const status = row.is_open || row.claim_id === claim.id ? row.status : 'used';
  return { id: row.id, state, status, isRetry, rank: rankAmong(keysOf(row), claim.keys) };
}

async function newsFor(
  queries: Queries,
  { gateway, group, ending }: BookmarkReport,
  nowMs: number,
): Promise<Omit<BookmarkNews, 'claimed'>> {
  const tables = bookmarkTables(queries);
  const peer = await tables
    .selectFrom('gateways')
    .select('id')
    .where('group_hash', '=', group)
    .where('id', '!=', gateway)
    .where('seen_ms', '>', nowMs - GONE_AFTER_MS)
    .limit(1)
    .executeTakeFirst();
  const untold = tables.selectFrom('bookmarks').select('id').where('untold', '=', gateway);
  const taken = await untold.limit(MAX_BOOKMARKS).execute();
  if (taken.length === MAX_BOOKMARKS && ending.length > 0)
    taken.push(...(await untold.where('id', 'in', ending).execute()));
  return { hasPeers: peer !== undefined, taken: [...new Set(taken.map(({ id }) => id))] };
}
