import type { Host } from '../../host/host.ts';
import { type Cursor, encodeCursor } from '../../model/cursor.ts';
import type { Reach } from '../../model/reach.ts';
import { JOINT, withoutJoints } from '../../pipeline/search/joints.ts';
import type { TermQuery } from '../../pipeline/search/search-query.ts';
import { scanAmong } from '../../store/read-traces.ts';
import type { IncidentList } from './api.ts';
import { readIncidents } from './read-incidents.ts';
import { withIncidents } from './tables.ts';
import { whollyWithin } from './within-reach.ts';

export interface IncidentQuery {
  text?: TermQuery;
  cause?: keyof IncidentList['counts'];
  sessionId?: string;
  limit: number;
  cursor?: Cursor;
}

/** Ids of the incidents that hold the words, in what people wrote or in one turn of the session. */
async function search({ db, traces }: Host, text: TermQuery): Promise<Set<string>> {
  const tables = withIncidents(db.read);
  const found = new Set<string>();
  if (text.length === 0) return found;
  for (const terms of text) {
    const rows = await tables
      .selectFrom('incident_terms')
      .select(['incident_id', 'term'])
      .where('term', 'in', [JOINT, ...terms])
      .execute();
    for (const [id, own] of Map.groupBy(rows, (row) => row.incident_id)) {
      const held = new Set(own.map(({ term }) => term));
      // A joint alone marks an incident that was indexed with them.
      if ((held.has(JOINT) ? terms : withoutJoints(terms)).every((term) => held.has(term))) found.add(id);
    }
  }
  const rows = await tables.selectFrom('incidents').select(['session_id', 'id']).execute();
  const bySession = new Map(rows.map((row) => [row.session_id, row.id]));
  for await (const turns of scanAmong(traces, {}, { sessionIds: [...bySession.keys()], text }))
    for (const { sessionId } of turns) found.add(bySession.get(sessionId ?? '') ?? '');
  return found;
}

/** Newest first. People write incidents one by one, so there are few enough to sift in memory. */
export async function listIncidents(host: Host, reach: Reach, query: IncidentQuery): Promise<IncidentList> {
  const { db } = host;
  const { text, cause, sessionId, limit, cursor } = query;
  const found = text && (await search(host, text));
  const rows = await withIncidents(db.read)
    .selectFrom('incidents')
    .select(['id', 'cause', 'created_ms as ms', 'session_id as sessionId'])
    .$if(sessionId !== undefined, (all) => all.where('session_id', '=', sessionId ?? ''))
    .orderBy('created_ms', 'desc')
    .orderBy('id', 'desc')
    .execute();

  const counts = { not_designed: 0, not_enforced: 0, bypassed: 0, unclassified: 0 };
  const wanted: Cursor[] = [];
  for (const row of await whollyWithin(host, reach, rows)) {
    if (found && !found.has(row.id)) continue;
    const group = row.cause ?? 'unclassified';
    counts[group]++;
    const isAfterCursor = !cursor || row.ms < cursor.ms || (row.ms === cursor.ms && row.id < cursor.id);
    if (isAfterCursor && group === (cause ?? group)) wanted.push({ ms: row.ms, id: row.id });
  }
  const ids = wanted.slice(0, limit).map(({ id }) => id);
  const last = wanted.length > limit ? wanted[limit - 1] : undefined;
  return { incidents: await readIncidents(db.read, 'id', ids), counts, nextCursor: last ? encodeCursor(last) : null };
}
