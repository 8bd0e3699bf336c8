// A session that begins in a commit needs nothing that is stored, so its findings are written with its turns.
import type { Finding } from '../../model/turn.ts';
import { SessionFindings } from '../../pipeline/findings/arguments/session-findings.ts';
import type { KnownValue } from '../../pipeline/redact/carry/known-value.ts';
import type { Queries } from '../database/database.ts';
import { inBatches } from '../database/in-batches.ts';
import type { Known } from './carry/read-known.ts';
import { type Deriver, type Draft, sessionOf, type Traced } from './derived/draft.ts';

type TurnDraft = Draft & { content: NonNullable<Draft['content']> };

const isTurn = (draft: Draft): draft is TurnDraft => draft.content !== null;

function isInDoubt(turns: TurnDraft[]): boolean {
  const isExposed = turns.some(({ content }) => content.doubts.isExposed);
  return turns.some(({ content: { doubts } }) => (isExposed ? doubts.hasWrite : doubts.hasLooseId));
}

const startMs = ({ content }: TurnDraft): number => Date.parse(content.projection.turn.startedAt);
const extraNs = ({ record }: TurnDraft): number =>
  Number((record.spans[0]?.startNs ?? record.logs[0]?.timeNs ?? 0n) % 1_000_000n);

/** As a stored session is read. */
const byStart = (a: TurnDraft, b: TurnDraft): number =>
  startMs(a) - startMs(b) || extraNs(a) - extraNs(b) || (a.record.traceId < b.record.traceId ? -1 : 1);

function findIn(turns: TurnDraft[], known: KnownValue[], { redactor }: Deriver): Map<string, Finding[]> {
  const markers = redactor.carrier.markers(known);
  const session = new SessionFindings();
  try {
    for (const { content } of turns.toSorted(byStart)) session.add({ ...content.projection, markers }, content.doubts);
    return session.end();
  } catch {
    // The session is then queued, and its tracing reports the fault.
    return new Map();
  }
}

/**
 * Traces the writes of the sessions that these drafts begin. `given` is what each trace gave away. The result takes the
 * drafts that turned out to be of new traces, and gives the findings of the sessions that have no other.
 */
export async function traceNewSessions(
  queries: Queries,
  drafts: Draft[],
  given: ReadonlyMap<string, ReadonlySet<KnownValue>>,
  { bySession }: Known,
  deriver: Deriver,
): Promise<(stored: Draft[]) => Map<string, Traced>> {
  const all = Map.groupBy(drafts.filter(isTurn), (draft) => sessionOf(draft) as string);
  const sessions = new Map([...all].filter(([, turns]) => isInDoubt(turns)));
  const old = await inBatches([...sessions.keys()], (batch) =>
    queries.selectFrom('sessions').select('id').where('id', 'in', batch).execute(),
  );
  for (const { id } of old) sessions.delete(id);
  const found = Array.from(sessions, ([sessionId, turns]) => {
    const known = turns.flatMap(({ record }) => [...(given.get(record.traceId) ?? [])]);
    return { sessionId, byTrace: findIn(turns, [...(bySession.get(sessionId) ?? []), ...known], deriver) };
  });
  return (stored) => {
    const ids = new Set(stored.map(({ record }) => record.traceId));
    const traced = new Map<string, Traced>();
    for (const { sessionId, byTrace } of found) {
      if (![...byTrace.keys()].every((id) => ids.has(id))) continue;
      for (const [id, findings] of byTrace) traced.set(id, { sessionId, findings, turnCount: byTrace.size });
    }
    return traced;
  };
}
