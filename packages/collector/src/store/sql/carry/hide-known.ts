import type { TraceRecord } from '../../../model/records.ts';
import type { Hider } from '../../../pipeline/redact/carry/hider.ts';
import type { KnownValue } from '../../../pipeline/redact/carry/known-value.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import type { Queries } from '../../database/database.ts';
import { type Known, type KnownBySession, knownToSessions, knownToTraces, type Place } from './read-known.ts';

export interface Carried extends Known {
  /** Ids of the traces that held a known value. */
  changed: Set<string>;
}

/**
 * Hides in each record, in place, what its session knows. `given`, by trace id, is what they have just given away.
 * `hiddenFor`, by trace id, is the session whose values a record is known to be free of.
 */
export async function hideKnown(
  queries: Queries,
  records: TraceRecord[],
  { carrier }: Redactor,
  given: ReadonlyMap<string, ReadonlySet<KnownValue>> = new Map(),
  hiddenFor: ReadonlyMap<string, string | null> = new Map(),
): Promise<Carried> {
  const { bySession, places } = await knownToTraces(queries, records);
  const sessionsOf = (traceId: string): Place['sessionIds'] => (places.get(traceId) as Place).sessionIds;
  const news: KnownBySession = new Map();
  for (const [traceId, values] of given) {
    for (const id of sessionsOf(traceId)) {
      const all = news.get(id) ?? new Set();
      for (const value of values) all.add(value);
      if (id !== traceId || sessionsOf(traceId).length === 1) news.set(id, all);
    }
  }

  const hiders = new Map<string, Hider>();
  const changed = new Set<string>();
  for (const record of records) {
    const ids = sessionsOf(record.traceId).filter((id) => bySession.has(id) || news.has(id));
    if (ids.every((id) => id === hiddenFor.get(record.traceId))) continue;
    const name = ids.join('\0');
    const hider =
      hiders.get(name) ??
      carrier.hider(new Set(ids.flatMap((id) => [...(bySession.get(id) ?? []), ...(news.get(id) ?? [])])));
    hiders.set(name, hider);
    if (hider.trace(record)) changed.add(record.traceId);
  }
  return { bySession, places, changed };
}

/** A preview may be older than a value that its session now knows. */
export async function hideInPreviews(
  queries: Queries,
  turns: [sessionId: string | null, turn: { preview: string | null }][],
  { carrier }: Redactor,
): Promise<void> {
  const bySession = Map.groupBy(turns, ([sessionId]) => sessionId);
  const sessionIds = [...bySession.keys()].filter((id) => id !== null);
  for (const [id, values] of await knownToSessions(queries, sessionIds)) {
    const { text } = carrier.hider(values);
    for (const [, turn] of bySession.get(id) ?? []) turn.preview &&= text(turn.preview);
  }
}
