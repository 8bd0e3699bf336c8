// Whether a write used an untrusted value or an invented id depends on its whole session, which is read outside any lock.
import { isDeepStrictEqual } from 'node:util';
import type { Finding } from '../../model/turn.ts';
import { isOfArgument, SessionFindings } from '../../pipeline/findings/arguments/session-findings.ts';
import { endMs } from '../across/doubts.ts';
import type { Database } from '../database/database.ts';
import { insertRows } from '../database/in-batches.ts';
import type { Tables } from '../database/tables.ts';
import { readablePages } from '../read-traces.ts';
import { dueMsFor } from './derived/doubts.ts';
import type { Deriver } from './derived/draft.ts';
import { readTraces } from './read/read-traces.ts';
import { reprojectSurely } from './reproject-traces.ts';
import type { Weighed } from './set-aside.ts';

const PAGE_SESSIONS = 100;

type Doubt = Tables['doubts'];
type Row = Weighed & { session_id: string; trace_id: string };

/** Session by session, oldest first. A turn that began after the last write ended cannot have given it anything. */
function turnsOf(db: Database, doubts: Doubt[]): Promise<Row[]> {
  return db.read
    .selectFrom('sessions')
    .innerJoin('summaries', 'summaries.session_id', 'sessions.id')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['sessions.id as session_id', 'key', 'trace_id', 'weight', 'failures'])
    .where(
      'sessions.id',
      'in',
      doubts.map((doubt) => doubt.session_id),
    )
    .whereRef('summaries.started_ms', '<=', 'sessions.write_ms')
    .orderBy('sessions.id')
    .orderBy('summaries.started_ms')
    .orderBy('extra_ns')
    .orderBy('trace_id')
    .execute();
}

/** The findings of the turns whose stored ones are out of date, by trace id. */
async function findChanges(
  db: Database,
  doubts: Doubt[],
  rows: Row[],
  deriver: Deriver,
): Promise<Map<string, Finding[]>> {
  const fromMs = new Map(doubts.map((doubt) => [doubt.session_id, doubt.from_ms]));
  const lastRows = new Map(rows.map((row) => [row.session_id, row]));
  const stored = new Map<string, Finding[]>();
  const changes = new Map<string, Finding[]>();
  let session = new SessionFindings();
  for await (const page of readablePages([rows])) {
    const ids = page.map((row) => row.trace_id);
    const traces = await readTraces(db, {}, ids, {}, deriver);
    const byId = new Map(traces.map((trace) => [trace.record?.traceId ?? trace.turn?.traceId, trace]));
    for (const row of page) {
      const isLast = lastRows.get(row.session_id) === row;
      try {
        const trace = byId.get(row.trace_id);
        const staged = trace?.staged;
        if (staged) {
          stored.set(row.trace_id, staged.turn.findings.filter(isOfArgument));
          session.add(staged, endMs(staged.turn) >= (fromMs.get(row.session_id) as number));
        } else if (!trace) session.add('expired', false);
        for (const [id, findings] of isLast ? session.end() : [])
          if (!isDeepStrictEqual(findings, stored.get(id))) changes.set(id, findings);
      } catch (error) {
        // One session must hold up no other. What is left of it lacks this turn's texts.
        deriver.onFault(error, row.trace_id);
        session = new SessionFindings();
        session.add('expired', false);
      }
      if (isLast) session = new SessionFindings();
    }
  }
  return changes;
}

/** A session that has changed since it was read stays in the queue. */
function dequeue(db: Database, doubts: Doubt[], rows: Row[]): Promise<void> {
  const weights = new Map<string, number>();
  for (const { session_id: id, weight } of rows) weights.set(id, (weights.get(id) ?? 0) + weight);
  const read = new Map(doubts.map((doubt) => [doubt.session_id, doubt.stamp]));
  return db.writeTraces(
    async (trx) => {
      await db.locks.shared(trx);
      const now = await trx
        .selectFrom('doubts')
        .selectAll()
        .where('session_id', 'in', [...read.keys()])
        .execute();
      await trx
        .deleteFrom('doubts')
        .where('session_id', 'in', [...read.keys()])
        .execute();
      const changed = now.filter((doubt) => doubt.stamp !== read.get(doubt.session_id));
      const later = changed.map((doubt) => ({ ...doubt, due_ms: dueMsFor(weights.get(doubt.session_id) ?? 0) }));
      await insertRows(trx, 'doubts', later);
    },
    { isRepeatable: true },
  );
}

async function traceSessions(db: Database, doubts: Doubt[], deriver: Deriver): Promise<void> {
  const rows = await turnsOf(db, doubts);
  const traced = await findChanges(db, doubts, rows, deriver);
  // Storing a finding queues its session once more, which mends what a slower collector stored from an older reading.
  for await (const page of readablePages([rows.filter((row) => traced.has(row.trace_id))]))
    await reprojectSurely(db, page, { ...deriver, traced }, {});
  await dequeue(db, doubts, rows);
}

const queued = (db: Database) => db.read.selectFrom('doubts').selectAll().orderBy('due_ms');

/** Does one page of the sessions that are due by `byMs`, and returns how many that was. */
export async function traceDueWrites(db: Database, deriver: Deriver, byMs: number): Promise<number> {
  const doubts = await queued(db).where('due_ms', '<=', byMs).limit(PAGE_SESSIONS).execute();
  if (doubts.length > 0) await traceSessions(db, doubts, deriver);
  return doubts.length;
}

/** Does the sessions that are queued now, due or not, and returns how many that was. */
export async function traceQueuedWrites(db: Database, deriver: Deriver): Promise<number> {
  const doubts = await queued(db).execute();
  for (let start = 0; start < doubts.length; start += PAGE_SESSIONS)
    await traceSessions(db, doubts.slice(start, start + PAGE_SESSIONS), deriver);
  return doubts.length;
}
