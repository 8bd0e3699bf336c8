import { crc32 } from 'node:zlib';
import { sql } from 'kysely';
import type { TraceRecord } from '../../../model/records.ts';
import { storedId } from '../../../model/stored-id.ts';
import { SESSION_KEYS } from '../../../pipeline/dialects/dialects.ts';
import { firstLabel } from '../../../pipeline/dialects/values.ts';
import { type KnownValue, markerOfKnown } from '../../../pipeline/redact/carry/known-value.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

export type KnownBySession = Map<string, Set<KnownValue>>;

/** What was known when some traces were about to be written or shown. */
export interface Known {
  bySession: KnownBySession;
  /** By trace id. */
  places: Map<string, Place>;
}

/** A trace goes by its own id until its session is known. */
export interface Place {
  /** The sessions that it may belong to, the likeliest first. */
  sessionIds: [string, ...string[]];
  /** The session that has the values which it gave before. */
  gaveTo: string | null;
}

const MAX_NAMED_SESSIONS = 8;

/** A part of a trace cannot be sure of its session, since an outer span may yet name another. */
function sessionsNamedBy({ spans }: TraceRecord): string[] {
  const named: string[] = [];
  const add = (id: string | null): unknown =>
    id !== null && named.length < MAX_NAMED_SESSIONS && !named.includes(id) && named.push(id);
  for (const { attributes } of spans) add(firstLabel(attributes, SESSION_KEYS));
  if (spans[0]) add(firstLabel(spans[0].origin.resource, SESSION_KEYS));
  return named.map(storedId);
}

function bySessionOf(rows: { session_id: string | null; hashes: string | null }[]): KnownBySession {
  const bySession: KnownBySession = new Map();
  for (const { session_id, hashes } of rows) {
    if (session_id === null || hashes === null) continue;
    const values = bySession.get(session_id) ?? new Set();
    for (const value of hashes.split(' ')) values.add(value);
    bySession.set(session_id, values);
  }
  return bySession;
}

/** A session that knows nothing is left out. */
export async function knownToSessions(queries: Queries, sessionIds: Iterable<string>): Promise<KnownBySession> {
  return bySessionOf(
    await inBatches([...new Set(sessionIds)], (batch) =>
      queries.selectFrom('known_values').select(['session_id', 'hashes']).where('session_id', 'in', batch).execute(),
    ),
  );
}

/** What every session knows that these traces name or are stored under, in one query. */
export async function knownToTraces(queries: Queries, records: TraceRecord[]): Promise<Known> {
  const named = new Map(records.map((record) => [record.traceId, sessionsNamedBy(record)]));
  type Row = Record<'trace_id' | 'session_id' | 'gave_to' | 'hashes', string | null>;
  const rows = await inBatches([...named.keys()], async (traceIds) => {
    const sessionIds = [...new Set(traceIds.flatMap((id) => named.get(id) ?? []))];
    const query = sql<Row>`with stored as (
        select trace_id, summaries.session_id, own.session_id as gave_to from traces
        join summaries on summaries.trace_key = traces.key left join known_values as own on own.trace_key = traces.key
        where trace_id in (${sql.join(traceIds)}))
      select trace_id, session_id, gave_to, null as hashes from stored
      union all select null, session_id, null, hashes from known_values
        where session_id in (select session_id from stored union select gave_to from stored)
      union all select null, session_id, null, hashes from known_values
        where session_id in (${sql.join(sessionIds.length > 0 ? sessionIds : [''])})`;
    return (await query.execute(queries)).rows;
  });
  const stored = new Map(rows.map((row) => [row.trace_id, row]));
  const places = new Map<string, Place>();
  for (const [traceId, ids] of named) {
    const { session_id: sessionId = null, gave_to: gaveTo = null } = stored.get(traceId) ?? {};
    const sessionIds = [sessionId, gaveTo, ...ids].filter((id): id is string => id !== null && id !== traceId);
    places.set(traceId, { sessionIds: [...new Set(sessionIds), traceId] as unknown as Place['sessionIds'], gaveTo });
  }
  return { bySession: bySessionOf(rows), places };
}

/** The values in a trace that it did not give to its session, because it was taken for a part of another that had them. */
export function knownElsewhere(
  { bySession, places }: Known,
  traceId: string,
  sessionId: string,
  json: string,
): KnownValue[] {
  const others = places.get(traceId)?.sessionIds.filter((id) => id !== sessionId) ?? [];
  return others.flatMap((id) => [...(bySession.get(id) ?? [])]).filter((value) => json.includes(markerOfKnown(value)));
}

/** Changes whenever what a session knows does. */
export const stampOf = (values: ReadonlySet<KnownValue> | undefined): number =>
  values ? crc32([...values].sort().join(' ')) : 0;
