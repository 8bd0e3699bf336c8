import { setImmediate } from 'node:timers/promises';
import type { Cursor } from '../../../model/cursor.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import { reachTerms } from '../../../pipeline/search/turn-terms.ts';
import type { Database, Queries } from '../../database/database.ts';
import type { Scan, TraceEntry } from '../../trace-store.ts';
import { rowFilter, SUMMARY_COLUMNS, summaryOf } from './summary-of.ts';

const PAGE_SIZE = 1000;
/** Where many rows may be others', fewer than this are not worth a query. */
const MIN_SIFTED = 100;

/** As far as columns can tell. The facts and the search have the last word. */
function candidates(queries: Queries, { from, to }: TurnFilter, scan: Scan) {
  const { traceIds, sessionIds, kind = 'turns' } = scan;
  let query = queries.selectFrom('summaries').innerJoin('traces', 'traces.key', 'summaries.trace_key');
  if (traceIds) query = query.where('trace_id', 'in', traceIds);
  if (sessionIds) query = query.where('session_id', 'in', sessionIds);
  if (kind !== 'all') query = query.where('facts', kind === 'turns' ? 'is not' : 'is', null);
  if (!scan.withExpired) query = query.where('expired', '=', 0);
  if (from) query = query.where('started_ms', '>=', Date.parse(from));
  if (to) query = query.where('started_ms', '<', Date.parse(to));
  return query;
}

const asksForNone = ({ traceIds, sessionIds, text }: Scan): boolean =>
  [traceIds, sessionIds, text].some((list) => list?.length === 0);

function pageAfter(queries: Queries, filter: TurnFilter, scan: Scan, after: Cursor | undefined) {
  const query = candidates(queries, filter, scan)
    .select([
      'key',
      'trace_id',
      'session_id',
      'extra_ns',
      'span_count',
      'weight',
      'expired',
      'preview',
      ...SUMMARY_COLUMNS,
    ])
    .limit(scan.pageSize ?? PAGE_SIZE);
  if (scan.order === 'arrival') return query.where('trace_key', '>', after?.ms ?? 0).orderBy('trace_key');
  const [direction, beyond] = scan.order === 'newest' ? (['desc', '<'] as const) : (['asc', '>'] as const);
  const ordered = query.orderBy('started_ms', direction).orderBy('extra_ns', direction).orderBy('trace_id', direction);
  if (!after) return ordered;
  const [, extraNs = '0', traceId = ''] = /^(\d{1,6}) (.+)$/.exec(after.id) ?? [];
  // The first condition follows from the second, and is the one that an index can use.
  return ordered
    .where('started_ms', `${beyond}=`, after.ms)
    .where((eb) =>
      eb(eb.refTuple('started_ms', 'extra_ns', 'trace_id'), beyond, eb.tuple(after.ms, Number(extraNs), traceId)),
    );
}

async function* scanPages(db: Database, filter: TurnFilter, scan: Scan): AsyncGenerator<TraceEntry[]> {
  if (asksForNone(scan)) return;
  const matches = rowFilter(filter);
  for (let { after } = scan; ; ) {
    const rows = await pageAfter(db.read, filter, scan, after).execute();
    const cursorOf = (row: (typeof rows)[number]): Cursor => ({
      ms: scan.order === 'arrival' ? row.key : row.started_ms,
      id: `${row.extra_ns} ${row.trace_id}`,
    });
    let kept = rows.filter(matches);
    if (scan.text && kept.length > 0) {
      const among = db.read
        .selectFrom('summaries')
        .select('trace_key')
        .where(
          'trace_key',
          'in',
          kept.map(({ key }) => key),
        );
      const found = new Set(await db.search.match(db.read, scan.text, { among }));
      kept = kept.filter(({ key }) => found.has(key));
    }
    if (kept.length > 0)
      yield kept.map((row) => ({
        traceId: row.trace_id,
        sessionId: row.session_id,
        user: row.user_id,
        spanCount: row.span_count,
        weight: row.weight,
        expired: row.expired === 1,
        preview: row.preview,
        cursor: cursorOf(row),
        get summary() {
          return summaryOf(row);
        },
      }));
    const last = rows[(scan.pageSize ?? PAGE_SIZE) - 1];
    if (!last) return;
    after = cursorOf(last);
    // Many pages in a row may give nothing, and other requests are let in between them.
    if (filter.within) await setImmediate();
  }
}

/** Others' turns leave no gaps in the pages, so a short one is the last, as it is for a reader with no limit. */
async function* fullPages(db: Database, filter: TurnFilter, scan: Scan): AsyncGenerator<TraceEntry[]> {
  const { pageSize = PAGE_SIZE } = scan;
  const waiting: TraceEntry[] = [];
  for await (const entries of scanPages(db, filter, { ...scan, pageSize: Math.max(pageSize, MIN_SIFTED) })) {
    waiting.push(...entries);
    while (waiting.length >= pageSize) yield waiting.splice(0, pageSize);
  }
  if (waiting.length > 0) yield waiting;
}

export const scanTraces = (db: Database, filter: TurnFilter, scan: Scan): AsyncGenerator<TraceEntry[]> =>
  (filter.within ? fullPages : scanPages)(db, filter, scan);

async function countWithin(db: Database, { from, to, within }: TurnFilter, scan: Scan): Promise<number> {
  // The search index holds no expired turn.
  const terms = scan.withExpired ? undefined : reachTerms(within);
  const among = candidates(db.read, { from, to }, scan).select('trace_key');
  if (terms) return terms.length === 0 ? 0 : (await db.search.match(db.read, terms, { among })).length;
  let count = 0;
  for await (const { length } of scanPages(db, { from, to, within }, { ...scan, pageSize: PAGE_SIZE })) count += length;
  return count;
}

export async function scanLength(db: Database, filter: TurnFilter, scan: Scan): Promise<number> {
  if (asksForNone(scan)) return 0;
  if (filter.within) return countWithin(db, filter, scan);
  const count = candidates(db.read, filter, scan).select((eb) => eb.fn.countAll<number>().as('count'));
  return (await count.executeTakeFirstOrThrow()).count;
}
