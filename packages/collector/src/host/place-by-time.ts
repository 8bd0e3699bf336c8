// Some coding agents' records name a session and no prompt. Records are never taken out of a trace, so when a prompt comes
// late, the turn before it is told where it ends, and what it holds from then on is copied to where it belongs.
import { GEN_AI } from '@navlog/sdk/conventions';
import type { Origin, Span } from '../model/records.ts';
import { storedId } from '../model/stored-id.ts';
import { PART, partOf } from '../pipeline/dialects/coding/piece.ts';
import { momentOf, opensTurn, promptTimeOf, sessionKeyOf, turnAt } from '../pipeline/dialects/coding/timeline.ts';
import { mergeRecords } from '../pipeline/otlp/merge-records.ts';
import type { Host } from './host.ts';

interface Session {
  key: string;
  id: string;
  /** Marks are filed under the agent, or an import of them would show an unnamed source. */
  origin: Origin;
}

async function storedPrompts({ traces }: Host, { key, id }: Pick<Session, 'key' | 'id'>): Promise<string[]> {
  const traceIds: string[] = [];
  for await (const page of traces.scan({}, { sessionIds: [id], withExpired: true }))
    for (const { traceId } of page)
      if (sessionKeyOf(traceId) === key && promptTimeOf(traceId) > 0n) traceIds.push(traceId);
  return traceIds.sort();
}

function endMark(traceId: string, nextId: string, origin: Origin): Span {
  const timeNs = promptTimeOf(nextId);
  return {
    traceId,
    spanId: timeNs.toString(16).padStart(16, '0'),
    parentSpanId: null,
    name: 'next prompt',
    kind: 1,
    startNs: timeNs,
    endNs: timeNs,
    attributes: { [PART]: 'next' },
    events: [],
    links: [],
    statusCode: 0,
    statusMessage: '',
    origin,
    arrivedMs: Date.now(),
  };
}

/** Makes room for a prompt among the others. */
async function divideAt({ traces }: Host, { key, origin }: Session, prompts: string[], traceId: string): Promise<void> {
  const timeNs = promptTimeOf(traceId);
  const [before] = await traces.read({}, [turnAt(key, prompts, timeNs - 1n)]);
  const spans = (before?.record?.spans ?? [])
    .filter((span) => partOf(span) !== undefined && partOf(span) !== 'next' && momentOf(span) >= timeNs)
    .map((span): Span => ({ ...span, traceId: turnAt(key, prompts, momentOf(span)) }));
  if (before?.record) spans.push(endMark(before.record.traceId, traceId, origin));
  const nextId = prompts.find((other) => other > traceId);
  if (nextId) spans.push(endMark(traceId, nextId, origin));
  const parts = [...Map.groupBy(spans, (span) => span.traceId)];
  await traces.append(parts.map(([id, own]) => mergeRecords(id, [{ spans: own, logs: [] }])));
}

/** Every writer looks again after it has written, so of two that cross, at least one sees the other's work. */
async function divide(host: Host, session: Session, heeded: Set<string>): Promise<void> {
  const prompts = await storedPrompts(host, session);
  const fresh = prompts.filter((traceId) => !heeded.has(traceId));
  for (const traceId of fresh) await divideAt(host, session, prompts, traceId);
  if (fresh.length > 0) await divide(host, session, new Set(prompts));
}

export interface Placement {
  /** For each prompt's trace, the turns beside it, which may be stored already and would be told of it. */
  neighbours: Map<string, string[]>;
  /** Call it once the spans are stored, with the traces that were turned away. */
  divideTurns(refusedIds: readonly string[]): Promise<void>;
}

/** Gives each span the trace of the latest prompt before it. */
export async function placeByTime(host: Host, unplaced: readonly Span[]): Promise<Placement> {
  const neighbours = new Map<string, string[]>();
  const placed: [Session, heeded: Set<string>][] = [];
  for (const [key, spans] of Map.groupBy(unplaced, ({ traceId }) => sessionKeyOf(traceId))) {
    const id = storedId(host.redactor.identifier(String(spans[0]?.attributes[GEN_AI.conversationId])));
    const stored = await storedPrompts(host, { key, id });
    const own = new Set(spans.filter(opensTurn).map(({ traceId }) => traceId));
    const prompts = [...stored, ...own].sort();
    for (const span of spans) span.traceId = turnAt(key, prompts, momentOf(span));
    for (const traceId of own)
      neighbours.set(traceId, [turnAt(key, stored, promptTimeOf(traceId) - 1n), ...stored.slice(-1)]);
    // A prompt that is sent again may have been stored by a request that got no further.
    const { origin } = spans[0] as Span;
    placed.push([{ key, id, origin }, new Set(stored.filter((traceId) => !own.has(traceId)))]);
  }
  return {
    neighbours,
    async divideTurns(refusedIds) {
      for (const [session, heeded] of placed) await divide(host, session, new Set([...heeded, ...refusedIds]));
    },
  };
}
