// Origins are worked out from a session's turns whenever they are asked for. No answer is kept, so none outlives erasure.
import { setImmediate } from 'node:timers/promises';
import type { TurnOrigins, Uses } from '../model/origins.ts';
import type { Turn } from '../model/turn.ts';
import type { StagedTurn } from '../pipeline/origins/backstage.ts';
import { type Moment, SessionOrigins } from '../pipeline/origins/session-origins.ts';
import { SERIES_PAGE_WEIGHT } from './format/weight.ts';
import { idsOf, readablePages } from './read-traces.ts';
import type { TraceStore } from './trace-store.ts';

/** Other requests are let in this often. */
const SLICE_MS = 20;

type Visit = (moment: Moment) => void;

export async function* storedTurns(
  traces: TraceStore,
  sessionId: string,
  to?: string,
  own?: StagedTurn,
): AsyncGenerator<StagedTurn | 'expired'> {
  const series = {};
  let unlisted = own;
  const entries = traces.scan({ to }, { sessionIds: [sessionId], withExpired: true });
  for await (const page of readablePages(entries, SERIES_PAGE_WEIGHT)) {
    const read = await traces.read({}, idsOf(page), { series, keep: true });
    const byId = new Map(read.map((trace) => [trace.record?.traceId ?? trace.turn?.traceId, trace]));
    for (const { traceId } of page) {
      if (traceId === own?.turn.traceId) unlisted = undefined;
      const turn = byId.has(traceId) ? byId.get(traceId)?.staged : 'expired';
      if (turn) yield turn;
    }
  }
  // A turn that is still arriving is listed under its session only a little later.
  if (unlisted) yield unlisted;
}

export async function visitTurns(
  turns: AsyncIterable<StagedTurn | 'expired'>,
  visit: Visit,
  session = new SessionOrigins(),
): Promise<void> {
  let sliceStart = performance.now();
  async function take(moments: Iterable<Moment>): Promise<void> {
    for (const moment of moments) {
      visit(moment);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await setImmediate();
      sliceStart = performance.now();
    }
  }
  for await (const turn of turns) await take(session.add(turn));
  await take(session.end());
}

/** Calls `visit` before each step of a session, in time order. */
export const visitSession = (traces: TraceStore, sessionId: string, visit: Visit): Promise<void> =>
  visitTurns(storedTurns(traces, sessionId), visit);

const readStaged = async (traces: TraceStore, traceId: string): Promise<StagedTurn | undefined> =>
  (await traces.read({}, [traceId.toLowerCase()], { keep: true }))[0]?.staged ?? undefined;

const justAfter = ({ startedAt, durationMs }: Turn): string =>
  new Date(Date.parse(startedAt) + durationMs + 2).toISOString();

/** Calls `visit` before each step of one turn, and reads no turn that starts after it. False when no turn has this id. */
export async function visitTurn(traces: TraceStore, traceId: string, visit: Visit): Promise<boolean> {
  const own = await readStaged(traces, traceId);
  if (!own) return false;
  await visitTurns(storedTurns(traces, own.turn.sessionId, justAfter(own.turn), own), (moment) => {
    if (moment.turn.traceId === own.turn.traceId) visit(moment);
  });
  return true;
}

function note(origins: TurnOrigins, { step, call }: Moment): void {
  if (call) origins[call.stopped ? 'stopped' : 'calls'].push({ stepId: step.id, values: call.values() });
}

/** Undefined when no turn has this id. */
export async function readTurnOrigins(traces: TraceStore, traceId: string): Promise<TurnOrigins | undefined> {
  const origins: TurnOrigins = { calls: [], stopped: [] };
  return (await visitTurn(traces, traceId, (moment) => note(origins, moment))) ? origins : undefined;
}

/** By trace id, in one pass. A turn with no call has no entry. */
export async function readSessionOrigins(traces: TraceStore, sessionId: string): Promise<Map<string, TurnOrigins>> {
  const byTrace = new Map<string, TurnOrigins>();
  await visitSession(traces, sessionId, (moment) => {
    if (!moment.call) return;
    const origins = byTrace.get(moment.turn.traceId) ?? { calls: [], stopped: [] };
    byTrace.set(moment.turn.traceId, origins);
    note(origins, moment);
  });
  return byTrace;
}

/** The arguments that a step was the origin of. Undefined when there is no such turn or step. */
export async function readUses(traces: TraceStore, traceId: string, stepId: string): Promise<Uses | undefined> {
  const own = await readStaged(traces, traceId);
  if (!own?.turn.steps.some(({ id }) => id === stepId)) return undefined;
  const uses: Uses['uses'] = [];
  let isReached = false;
  await visitTurns(storedTurns(traces, own.turn.sessionId, undefined, own), ({ turn, step, call }) => {
    isReached ||= turn.traceId === own.turn.traceId;
    if (!isReached || !call) return;
    const user = {
      traceId: turn.traceId,
      stepId: step.id,
      tool: call.tool,
      ...(call.stopped && { stopped: true as const }),
    };
    for (const { path, value, foundAs, untrusted, ...origin } of call.values())
      if (origin.traceId === own.turn.traceId && origin.stepId === stepId)
        uses.push({ ...user, path, value, ...(foundAs && { foundAs }), ...(untrusted && { untrusted }) });
  });
  return { uses };
}
