import { randomBytes } from 'node:crypto';
import { previewOf } from '../../model/preview.ts';
import { JOINT } from '../../pipeline/search/joints.ts';
import { documentTerms, markerTerms } from '../../pipeline/search/words.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches, insertRows } from '../../store/database/in-batches.ts';
import { holdSession, releaseHolds } from '../../store/retention-holds.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Incident } from './api.ts';
import { readIncident } from './read-incidents.ts';
import { withIncidents } from './tables.ts';

const FIRST_TITLE_CHARS = 120;

export const holderOf = (id: string): string => `incident:${id}`;

/** The beginning of the session's first request. */
export async function firstTitle(traces: TraceStore, sessionId: string): Promise<string> {
  for await (const turns of traces.scan({}, { sessionIds: [sessionId] })) {
    const preview = turns.find((turn) => turn.preview !== null)?.preview;
    if (preview) return previewOf(preview.replace(/\s+/g, ' ').trim(), FIRST_TITLE_CHARS);
  }
  return '';
}

/** Adds an incident, and holds its session against retention. */
export async function insertIncident(
  trx: Queries,
  sessionId: string,
  title: string,
  createdBy: string | null,
): Promise<Incident> {
  const id = randomBytes(6).toString('hex');
  const nowMs = Date.now();
  await withIncidents(trx)
    .insertInto('incidents')
    .values({
      id,
      session_id: sessionId,
      title,
      summary: '',
      remedy: '',
      created_by: createdBy,
      created_ms: nowMs,
      updated_ms: nowMs,
    })
    .execute();
  await holdSession(trx, sessionId, holderOf(id));
  return settleIncident(trx, id);
}

/** Ends every change to an incident: dates it, brings its search terms up to date, and returns it. */
export async function settleIncident(trx: Queries, id: string): Promise<Incident> {
  await withIncidents(trx).updateTable('incidents').set({ updated_ms: Date.now() }).where('id', '=', id).execute();
  return indexIncident(trx, id);
}

export async function indexIncident(trx: Queries, id: string): Promise<Incident> {
  const tables = withIncidents(trx);
  const incident = (await readIncident(trx, 'id', id)) as Incident;
  const { title, summary, remedy, sessionId, pins } = incident;
  const texts = [id, sessionId, title, summary, remedy, ...pins.map(({ note }) => note)];
  const terms = new Set([JOINT, ...texts.flatMap(markerTerms), ...documentTerms(texts).split(' ')]);
  const stored = await tables.selectFrom('incident_terms').select('term').where('incident_id', '=', id).execute();
  const stale = stored.map(({ term }) => term).filter((term) => !terms.delete(term));
  await inBatches(stale, (batch) =>
    tables.deleteFrom('incident_terms').where('incident_id', '=', id).where('term', 'in', batch).execute(),
  );
  await insertRows(
    tables,
    'incident_terms',
    Array.from(terms, (term) => ({ incident_id: id, term })),
  );
  return incident;
}

/** Their sessions are left to retention again. */
export async function deleteIncidents(trx: Queries, ids: string[]): Promise<void> {
  const tables = withIncidents(trx);
  await inBatches(ids, async (batch) => {
    await tables.deleteFrom('incident_pins').where('incident_id', 'in', batch).execute();
    await tables.deleteFrom('incident_terms').where('incident_id', 'in', batch).execute();
    await releaseHolds(trx, batch.map(holderOf));
    return tables.deleteFrom('incidents').where('id', 'in', batch).execute();
  });
}
