// A commit of traces touches no row that other traces share. What it means for those is owed, and is paid afterwards.
import { sql } from 'kysely';
import type { CostSample } from '../../across/costs.ts';
import type { SessionChange } from '../../across/doubts.ts';
import type { Database, Queries } from '../../database/database.ts';
import { type KnownCheck, staleByKnown } from '../carry/remember-known.ts';
import { queueProjection, queueSearches, raiseRevisions } from '../record/pending.ts';
import { BucketChanges, type BucketRow } from './buckets.ts';
import { recordChange } from './changes.ts';
import { extendCostSamples } from './cost-samples.ts';
import { doubtsDueBy } from './doubts.ts';
import { type GatewayDaysCheck, staleByGatewayDays } from './gateway-days.ts';
import { type MentionsCheck, staleByMentions } from './mentions.ts';
import { type ResponsesCheck, staleByResponses } from './responses.ts';
import { updateSessions } from './sessions.ts';
import { staleByWaits, type WaitsCheck } from './waits.ts';

/** How long a writer waits to pay its own note. After that it answers all the same, and any collector may pay. */
const PATIENCE_MS = 250;
const PAGE_NOTES = 20;

export interface SharedChanges {
  buckets: BucketRow[];
  sessionIds: string[];
  costs: CostSample[];
  turns?: SessionChange[];
}

/**
 * What the traces claimed, and what they saw of others. Two commits at one moment do not see each other, but each looks
 * again afterwards, and the later one then sees both.
 */
export interface Checks {
  responses: ResponsesCheck;
  gatewayDays?: GatewayDaysCheck;
  waits: WaitsCheck;
  mentions: MentionsCheck;
  known?: KnownCheck;
}

/** Stored as JSON, which a later version may have to pay. */
export interface Owed extends SharedChanges, Checks {
  traceCount: number;
}

export type Owe = (owed: Owed) => Promise<void>;

interface Note {
  id: number;
  owed: Owed;
}

async function queueStaleTraces(db: Database, trx: Queries, checks: Checks[]): Promise<void> {
  const keys: number[][] = [];
  for (const { responses, gatewayDays, waits, mentions } of checks) {
    keys.push(await staleByResponses(trx, responses), await staleByWaits(trx, waits));
    keys.push(await staleByMentions(trx, mentions));
    if (gatewayDays) keys.push(await staleByGatewayDays(trx, gatewayDays));
  }
  const sessions = await staleByKnown(
    trx,
    checks.flatMap(({ known = [] }) => known),
  );
  await db.locks.traces(trx, [...keys, ...sessions].flat());
  await queueProjection(trx, await raiseRevisions(trx, keys.flat()));
  await queueSearches(trx, sessions);
}

/** The one step that writers take in turn, so the caller holds `locks.shared`, or writes alone. */
export async function applyShared(trx: Queries, changes: SharedChanges[]): Promise<void> {
  const buckets = new BucketChanges(changes.flatMap((change) => change.buckets));
  const sessionIds = new Set(changes.flatMap((change) => change.sessionIds));
  const turns = changes.flatMap((change) => change.turns ?? []);
  await updateSessions(trx, [...sessionIds], turns, buckets);
  await buckets.write(trx);
  await extendCostSamples(
    trx,
    changes.flatMap((change) => change.costs),
  );
  await recordChange(trx, sessionIds);
}

async function payNotes(db: Database, trx: Queries, notes: Note[]): Promise<void> {
  // Before the turn is taken, since this may wait for a writer of one of those traces.
  await queueStaleTraces(
    db,
    trx,
    notes.map(({ owed }) => owed),
  );
  await db.locks.shared(trx);
  const ids = notes.map(({ id }) => id);
  // Whoever deletes a note adds its counts, so they are added once.
  const deleted = await trx.deleteFrom('owed').where('id', 'in', ids).returning('id').execute();
  await applyShared(
    trx,
    notes.flatMap(({ id, owed }) => (deleted.some((row) => row.id === id) ? owed : [])),
  );
}

/** Commits `work`, which writes only its own traces' rows and says what it owes, and then pays that. */
export async function writeAndPay(db: Database, work: (trx: Queries, owe: Owe) => Promise<void>): Promise<void> {
  const notes: Note[] = [];
  await db.writeTraces((trx) =>
    work(trx, async (owed) => {
      if (db.hasOneWriter) {
        await queueStaleTraces(db, trx, [owed]);
        return applyShared(trx, [owed]);
      }
      const row = { due_ms: Date.now() + PATIENCE_MS, trace_count: owed.traceCount, steps: JSON.stringify(owed) };
      notes.push({ owed, ...(await trx.insertInto('owed').values(row).returning('id').executeTakeFirstOrThrow()) });
    }),
  );
  if (notes.length === 0) return;
  // The traces are stored whatever happens here. A fault that lasts shows when `payDue` meets it.
  await db.writeTraces((trx) => payNotes(db, trx, notes), { isRepeatable: true, waitMs: PATIENCE_MS }).catch(() => {});
}

async function readNotes(queries: Queries, byMs: number, lastId = Number.MAX_SAFE_INTEGER): Promise<Note[]> {
  const rows = await queries
    .selectFrom('owed')
    .select(['id', 'steps'])
    .where('due_ms', '<=', byMs)
    .where('id', '<=', lastId)
    .orderBy('id')
    .limit(PAGE_NOTES)
    .execute();
  return rows.map(({ id, steps }) => ({ id, owed: JSON.parse(steps) }));
}

/** Pays one page of the notes that their writers left, and returns for how many traces. */
export async function payDue(db: Database, byMs: number, lastId?: number): Promise<number> {
  const notes = await readNotes(db.read, byMs, lastId);
  if (notes.length > 0) await db.writeTraces((trx) => payNotes(db, trx, notes), { isRepeatable: true });
  return notes.reduce((sum, { owed }) => sum + owed.traceCount, 0);
}

/** Pays every note that there is now, due or not. */
export async function payAll(db: Database): Promise<void> {
  const last = await db.read.selectFrom('owed').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
  while (last && (await payDue(db, Number.MAX_SAFE_INTEGER, last.id)) > 0);
}

/** For rare work that must find nothing owed and no trace half written. Ingest waits meanwhile. */
export function writeSettled(db: Database, work: (trx: Queries) => Promise<void>): Promise<void> {
  return db.writeAlone(async (trx) => {
    for (;;) {
      const notes = await readNotes(trx, Number.MAX_SAFE_INTEGER);
      if (notes.length === 0) return work(trx);
      await payNotes(db, trx, notes);
    }
  });
}

/** For how many traces and sessions something is due by `byMs`. One statement, since paying a note may queue a trace. */
export async function countOwed(queries: Queries, byMs: number, limit: number, isBusy = false): Promise<number> {
  const { rows } = await sql<{ count: number | null }>`select sum(trace_count) as count from (
    select trace_count from owed where due_ms <= ${byMs}
    union all select 1 from doubts where due_ms <= ${doubtsDueBy(byMs, isBusy)}
    union all select 1 from pending where due_ms <= ${byMs} limit ${limit}) as due`.execute(queries);
  return Math.min(limit, rows[0]?.count ?? 0);
}
