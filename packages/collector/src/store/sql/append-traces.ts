import { sql } from 'kysely';
import type { TraceRecord } from '../../model/records.ts';
import { EARLIEST_SANE_MS } from '../../model/sane-time.ts';
import type { KnownValue } from '../../pipeline/redact/carry/known-value.ts';
import type { Database } from '../database/database.ts';
import { type Chunk, packChunk } from '../format/chunk.ts';
import { type Appended, type AppendOptions, MAX_TRACE_WEIGHT } from '../trace-store.ts';
import { hideKnown } from './carry/hide-known.ts';
import type { Place } from './carry/read-known.ts';
import { type Giver, rememberKnown } from './carry/remember-known.ts';
import { type Deriver, type Draft, draftOf, type KeyedDraft, sessionOf } from './derived/draft.ts';
import { writeAndPay } from './derived/owed.ts';
import { writeDerived } from './derived/write-derived.ts';
import { queueProjection } from './record/pending.ts';
import { addWeights, insertChunks, type PlacedChunk } from './record/write-chunks.ts';
import { traceNewSessions } from './trace-new-sessions.ts';

const MAX_TRACED_AT_ONCE = 40;

interface Arrival {
  chunk: Chunk;
  draft: Draft;
}

/** Retention counts from a trace's last activity, or from its arrival when its clock is wrong. */
function keptFromMs({ spans, logs }: TraceRecord, nowMs: number): number {
  const times = [...spans.map((span) => span.endNs), ...logs.map((log) => log.timeNs)];
  const lastMs = times.reduce((last, ns) => Math.max(last, Number(ns / 1_000_000n)), 0);
  return lastMs < EARLIEST_SANE_MS ? nowMs : Math.min(lastMs, nowMs);
}

const ON_MORE_RECORDS = {
  revision: sql<number>`traces.revision + 1`,
  weight: sql<number>`traces.weight + excluded.weight`,
  kept_from_ms: sql<number>`case when traces.kept_from_ms < excluded.kept_from_ms
    then excluded.kept_from_ms else traces.kept_from_ms end`,
};

/**
 * Stores redacted records, at most one entry a trace, in one transaction. Sending them again is safe.
 * A trace seen for the first time is derived at once. Any other is queued, so that its parts are read together once.
 */
export async function appendTraces(
  db: Database,
  records: TraceRecord[],
  deriver: Deriver,
  { maxWeight = MAX_TRACE_WEIGHT, isHurried, isImported, isAddition }: AppendOptions,
): Promise<Appended> {
  const overweight = new Set<string>();
  if (records.length === 0) return { overweight };
  const nowMs = Date.now();
  const { redactor } = deriver;
  const { carrier } = redactor;
  const givenBy = (record: TraceRecord): Set<KnownValue> =>
    isImported ? new Set([...carrier.givenBy(record), ...carrier.markedIn(record)]) : carrier.givenBy(record);
  const given = new Map(
    records.map((record) => [record.traceId, givenBy(record)] as const).filter(([, values]) => values.size > 0),
  );
  const carried = await hideKnown(db.read, records, redactor, given);
  const arrivals = new Map<string, Arrival>();
  const rows = records.map((record) => {
    const { json, ...chunk } = packChunk(record, isHurried);
    arrivals.set(record.traceId, { chunk, draft: draftOf(record, json, deriver) });
    return { trace_id: record.traceId, revision: 1, weight: chunk.weight, kept_from_ms: keptFromMs(record, nowMs) };
  });
  // While exporters wait or send in bulk, all tracing is put off, and more of a session's turns then share it.
  const arrived = Array.from(arrivals.values(), ({ draft }) => draft);
  const isPutOff = isHurried || records.length > MAX_TRACED_AT_ONCE;
  const traced = isPutOff ? undefined : await traceNewSessions(db.read, arrived, given, carried, deriver);

  await writeAndPay(db, async (trx, owe) => {
    const traces = await trx
      .insertInto('traces')
      .columns(['key', 'trace_id', 'revision', 'weight', 'kept_from_ms'])
      .expression(db.locks.arrivals(JSON.stringify(rows)))
      .onConflict((conflict) => conflict.column('trace_id').doUpdateSet(ON_MORE_RECORDS))
      .returningAll()
      .execute();
    const chunks: PlacedChunk[] = [];
    const drafts: KeyedDraft[] = [];
    const givers: Giver[] = [];
    const known: typeof traces = [];
    for (const trace of traces.sort((a, b) => a.key - b.key)) {
      const { key, revision, trace_id: traceId } = trace;
      const { chunk, draft } = arrivals.get(traceId) as Arrival;
      // A straggler of an expired trace is past retention too, and alone it would spoil the counts that remain.
      if (trace.kept_from_ms === null) continue;
      if (isAddition && revision === 1) {
        await trx.deleteFrom('traces').where('key', '=', key).execute();
        continue;
      }
      if (trace.weight > maxWeight && revision > 1) {
        overweight.add(traceId);
        await addWeights(trx, [[key, -chunk.weight]]);
        continue;
      }
      chunks.push({ key, revision, chunk });
      if (revision === 1) drafts.push({ key, revision, ...draft });
      else known.push(trace);
      // A later part may only guess at its session, until the whole trace is projected.
      const { sessionIds, gaveTo } = carried.places.get(traceId) as Place;
      const sessionId = (revision === 1 && sessionOf(draft)) || sessionIds[0];
      if (revision === 1 || given.has(traceId) || (gaveTo ?? sessionId) !== sessionId)
        givers.push({ key, traceId, sessionId, values: given.get(traceId) ?? [] });
    }
    await insertChunks(db, trx, chunks);
    await queueProjection(trx, known);
    const check = await rememberKnown(trx, givers, carried);
    await writeDerived(db, trx, drafts, { ...deriver, traced: traced?.(drafts) }, owe, check);
  });
  return { overweight };
}
