import type { TraceRecord } from '../../model/records.ts';
import type { KnownValue } from '../../pipeline/redact/carry/known-value.ts';
import type { Database, Queries } from '../database/database.ts';
import { inBatches } from '../database/in-batches.ts';
import { packChunk } from '../format/chunk.ts';
import { hideKnown } from './carry/hide-known.ts';
import { knownElsewhere, type Place } from './carry/read-known.ts';
import { type Giver, rememberKnown } from './carry/remember-known.ts';
import { type Deriver, draftOf, sessionOf } from './derived/draft.ts';
import { writeAndPay } from './derived/owed.ts';
import { writeDerived } from './derived/write-derived.ts';
import { queueProjection, raiseRevisions } from './record/pending.ts';
import { readRecords } from './record/read-records.ts';
import { replaceChunks } from './record/write-chunks.ts';
import { trySettingAside, type Weighed } from './set-aside.ts';

export const PAGE_TRACES = 250;

/** Makes a trace be derived although its rows are up to date. */
export interface Forced {
  /** Changes the record in place, and returns what keys gave away in it. */
  rewrite?(record: TraceRecord): Set<KnownValue>;
}

async function derivedRevisions(queries: Queries, keys: number[]): Promise<Map<number, number>> {
  const rows = await inBatches(keys, (batch) =>
    queries.selectFrom('summaries').select(['trace_key', 'revision']).where('trace_key', 'in', batch).execute(),
  );
  return new Map(rows.map((row) => [row.trace_key, row.revision]));
}

/**
 * Derives traces afresh from their whole record, with their session's known values hidden, and joins their chunks, which
 * drops repeats and old snapshots. Returns the keys of those that another writer changed first.
 */
export async function reproject(db: Database, keys: number[], deriver: Deriver, forced?: Forced): Promise<number[]> {
  // Before the records, so that a trace which seems up to date has been read as its last writer left it.
  const derived = await derivedRevisions(db.read, keys);
  const stored = await readRecords(db, keys);
  const records = stored.map(({ record }) => record);
  const rewrite = forced?.rewrite;
  const given = new Map(rewrite && records.map((record) => [record.traceId, rewrite(record)]));
  const carried = await hideKnown(db.read, records, deriver.redactor, given);

  const givers = new Map<number, Giver>();
  const traces = stored.flatMap((trace) => {
    const { key, record, revision: readRevision } = trace;
    const { traceId } = record;
    const isBehind = readRevision > (derived.get(key) ?? 0);
    const isRewritten = given.has(traceId) || carried.changed.has(traceId);
    const { sessionIds } = carried.places.get(traceId) as Place;
    if (!isBehind && !isRewritten && !forced) {
      givers.set(key, { key, traceId, sessionId: sessionIds[0], values: [] });
      return [];
    }
    const { json, ...chunk } = packChunk(record);
    const draft = draftOf(record, json, deriver);
    const sessionId = sessionOf(draft) ?? sessionIds[0];
    const values = [...(given.get(traceId) ?? []), ...knownElsewhere(carried, traceId, sessionId, json)];
    givers.set(key, { key, traceId, sessionId, values });
    const revision = isBehind ? readRevision : readRevision + 1;
    const isWorthStoring = isRewritten || trace.chunkCount > 1 || chunk.weight < trace.weight / 2;
    return {
      ...trace,
      ...draft,
      isUnchanged: !isBehind && !isRewritten,
      readRevision,
      revision,
      chunk: isWorthStoring ? chunk : null,
    };
  });

  let overtaken: number[] = [];
  await writeAndPay(db, async (trx, owe) => {
    await db.locks.traces(trx, keys);
    const rows = await inBatches(keys, (batch) =>
      trx
        .selectFrom('traces')
        .leftJoin('summaries', 'summaries.trace_key', 'traces.key')
        .select(['key', 'weight', 'failures', 'traces.revision', 'summaries.revision as derivedRevision'])
        .where('key', 'in', batch)
        .where('kept_from_ms', 'is not', null)
        .execute(),
    );
    // Since the read, more records may have come, another collector may have done this work, or the trace may be gone.
    const now = new Map(rows.map((row) => [row.key, row]));
    const isCurrent = ({ key, revision, readRevision }: (typeof traces)[number]): boolean => {
      const row = now.get(key);
      if (!row) return false;
      return revision === readRevision ? revision > (row.derivedRevision ?? 0) : row.revision === readRevision;
    };
    const current = traces.filter(isCurrent);
    overtaken = traces.flatMap((trace) => (now.has(trace.key) && !isCurrent(trace) ? trace.key : []));
    const readRevisions = new Map(stored.map(({ key, revision }) => [key, revision]));
    await inBatches(keys, (batch) => trx.deleteFrom('pending').where('trace_key', 'in', batch).execute());
    for (const { key, failures } of rows)
      if (failures > 0) await trx.updateTable('traces').set({ failures: 0 }).where('key', '=', key).execute();
    await queueProjection(
      trx,
      rows.filter(({ key, revision }) => revision > (readRevisions.get(key) ?? revision)),
    );
    await raiseRevisions(
      trx,
      current.flatMap(({ key, revision, readRevision }) => (revision > readRevision ? key : [])),
    );
    await replaceChunks(
      db,
      trx,
      current.flatMap(({ key, revision, chunk, weight }) => (chunk ? { key, revision, chunk, oldWeight: weight } : [])),
    );
    const present = [...givers.values()].filter(({ key }) => now.has(key) && !overtaken.includes(key));
    await writeDerived(db, trx, current, deriver, owe, await rememberKnown(trx, present, carried));
  });
  return overtaken;
}

/** Derives these traces although their rows are up to date, and again if another writer changes one first. */
export function reprojectSurely(db: Database, page: Weighed[], deriver: Deriver, forced: Forced): Promise<void> {
  return trySettingAside(db, page, deriver, async (all) => {
    for (let keys = all; keys.length > 0; ) keys = await reproject(db, keys, deriver, forced);
  });
}
