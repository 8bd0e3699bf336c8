// Whether a write used an untrusted value or an invented id depends on its whole session, which is read outside any lock.
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { Finding } from '../../model/turn.ts';
import { isOfArgument, SessionFindings } from '../../pipeline/findings/arguments/session-findings.ts';
import { endMs } from '../across/doubts.ts';
import type { Database } from '../database/database.ts';
import { readablePages } from '../read-traces.ts';
import { type Doubt, finishDoubts } from './derived/doubts.ts';
import type { Deriver, Traced } from './derived/draft.ts';
import { applyShared } from './derived/owed.ts';
import type { TraceContext } from './derived/project-stored.ts';
import { replaceFindings } from './derived/replace-findings.ts';
import { readTraces } from './read/read-traces.ts';
import { reprojectSurely } from './reproject-traces.ts';
import type { Weighed } from './set-aside.ts';

/** Few, so that a trace which becomes due does not wait long behind them. */
const PAGE_SESSIONS = 25;

type Row = Weighed & { session_id: string; trace_id: string; context: string | null };

const hasLooseId = ({ context }: Row): boolean =>
  context !== null && (JSON.parse(context) as TraceContext).hasLooseId === true;

/** Session by session, oldest first. A turn that began after the last write in doubt ended cannot have given it anything. */
function turnsOf(db: Database, doubts: Doubt[]): Promise<Row[]> {
  return db.read
    .selectFrom('sessions')
    .innerJoin('summaries', 'summaries.session_id', 'sessions.id')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['sessions.id as session_id', 'key', 'trace_id', 'weight', 'failures', 'context'])
    .where(
      'sessions.id',
      'in',
      doubts.map((doubt) => doubt.session_id),
    )
    .where('summaries.started_ms', '<=', sql<number>`case when exposed = 1 then write_ms else doubt_ms end`)
    .orderBy('sessions.id')
    .orderBy('summaries.started_ms')
    .orderBy('extra_ns')
    .orderBy('trace_id')
    .execute();
}

/** The findings of the turns whose stored ones are out of date, by trace id. */
async function findChanges(db: Database, doubts: Doubt[], rows: Row[], deriver: Deriver): Promise<Map<string, Traced>> {
  const fromMs = new Map(doubts.map((doubt) => [doubt.session_id, doubt.from_ms]));
  const lastRows = new Map(rows.map((row) => [row.session_id, row]));
  const stored = new Map<string, Finding[]>();
  const changes = new Map<string, Traced>();
  let session = new SessionFindings();
  let series = { sessionId: '' };
  for await (const page of readablePages([rows])) {
    // The pages of one session share its history, which is then read once.
    const sessionId = (page[0] as Row).session_id;
    if (series.sessionId !== sessionId) series = { sessionId };
    const ids = page.map((row) => row.trace_id);
    const traces = await readTraces(db, {}, ids, { series }, deriver);
    const byId = new Map(traces.map((trace) => [trace.record?.traceId ?? trace.turn?.traceId, trace]));
    for (const row of page) {
      const isLast = lastRows.get(row.session_id) === row;
      try {
        const trace = byId.get(row.trace_id);
        const staged = trace?.staged;
        if (staged) {
          stored.set(row.trace_id, staged.turn.findings.filter(isOfArgument));
          const isJudged = endMs(staged.turn) >= (fromMs.get(row.session_id) as number);
          session.add(staged, isJudged ? { hasLooseId: hasLooseId(row) } : undefined);
        } else if (!trace) session.add('expired');
        for (const [id, findings] of isLast ? session.end() : [])
          if (!isDeepStrictEqual(findings, stored.get(id))) changes.set(id, { sessionId: row.session_id, findings });
      } catch (error) {
        // One session must hold up no other. What is left of it lacks this turn's texts.
        deriver.onFault(error, row.trace_id);
        session = new SessionFindings();
        session.add('expired');
      }
      if (isLast) session = new SessionFindings();
    }
  }
  return changes;
}

async function traceSessions(db: Database, doubts: Doubt[], deriver: Deriver): Promise<void> {
  const rows = await turnsOf(db, doubts);
  const traced = await findChanges(db, doubts, rows, deriver);
  const inPlace = new Map<number, Traced>();
  const unindexed: Row[] = [];
  for (const row of rows) {
    const found = traced.get(row.trace_id);
    if (found && hasLooseId(row) && found.findings.every(({ kind }) => kind === 'invented_id'))
      inPlace.set(row.key, found);
    else if (found) unindexed.push(row);
  }
  for await (const page of readablePages([unindexed])) await reprojectSurely(db, page, { ...deriver, traced }, {});
  const weights = new Map<string, number>();
  for (const { session_id: id, weight } of rows) weights.set(id, (weights.get(id) ?? 0) + weight);
  const written = new Set(Array.from(traced.values(), ({ sessionId }) => sessionId));
  await db.writeTraces(
    async (trx) => {
      await db.locks.traces(trx, [...inPlace.keys()]);
      const changes = await replaceFindings(trx, inPlace);
      await db.locks.shared(trx);
      await applyShared(trx, [changes]);
      await finishDoubts(trx, doubts, written, weights);
    },
    { isRepeatable: true },
  );
}

const queued = (db: Database) => db.read.selectFrom('doubts').selectAll().orderBy('due_ms');

/** Does one page of the sessions that are due by `byMs`, and returns how many that was. */
export async function traceDueWrites(db: Database, deriver: Deriver, byMs: number): Promise<number> {
  const doubts = await queued(db).where('due_ms', '<=', byMs).limit(PAGE_SESSIONS).execute();
  if (doubts.length > 0) await traceSessions(db, doubts, deriver);
  return doubts.length;
}

/** Does the sessions that are queued now, due or not. */
export async function traceQueuedWrites(db: Database, deriver: Deriver): Promise<void> {
  const doubts = await queued(db).execute();
  for (let start = 0; start < doubts.length; start += PAGE_SESSIONS)
    await traceSessions(db, doubts.slice(start, start + PAGE_SESSIONS), deriver);
}
