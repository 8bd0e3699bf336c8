// Origins are worked out from a session's turns whenever they are asked for. Nothing is kept, so nothing outlives erasure.
import { setImmediate } from 'node:timers/promises';
import type { TurnOrigins, Uses } from '../model/origins.ts';
import { type Moment, SessionOrigins } from '../pipeline/origins/session-origins.ts';
import { idsOf, readablePages, turnsAmong } from './read-traces.ts';
import type { TraceEntry, TraceStore } from './trace-store.ts';

/** Other requests are let in this often. */
const SLICE_MS = 20;

/** Calls `visit` before each step of a session, in time order. With `last`, turns that start after its end are not read. */
export async function visitSession(
  traces: TraceStore,
  sessionId: string,
  visit: (moment: Moment) => void,
  last?: TraceEntry,
): Promise<void> {
  const session = new SessionOrigins();
  let sliceStart = performance.now();
  async function take(moments: Iterable<Moment>): Promise<void> {
    for (const moment of moments) {
      visit(moment);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await setImmediate();
      sliceStart = performance.now();
    }
  }
  const to = last && new Date(last.cursor.ms + (last.summary?.durationMs ?? 0) + 2).toISOString();
  for await (const page of readablePages(traces.scan({ to }, { sessionIds: [sessionId], withExpired: true }))) {
    const read = new Map(
      (await traces.read({}, idsOf(page))).map((trace) => [trace.record?.traceId ?? trace.turn?.traceId, trace]),
    );
    for (const { traceId } of page) {
      const trace = read.get(traceId);
      for (const turn of trace ? turnsAmong([trace]) : ['expired' as const]) await take(session.add(turn));
    }
  }
  await take(session.end());
}

async function findTurn(traces: TraceStore, traceId: string): Promise<TraceEntry | undefined> {
  for await (const [entry] of traces.scan({}, { traceIds: [traceId.toLowerCase()] })) return entry;
  return undefined;
}

function note(origins: TurnOrigins, { step, call }: Moment): void {
  if (call) origins[call.stopped ? 'stopped' : 'calls'].push({ stepId: step.id, values: call.values() });
}

/** Undefined when no turn has this id. */
export async function readTurnOrigins(traces: TraceStore, traceId: string): Promise<TurnOrigins | undefined> {
  const entry = await findTurn(traces, traceId);
  if (!entry?.sessionId) return undefined;
  const origins: TurnOrigins = { calls: [], stopped: [] };
  const visit = (moment: Moment): void => {
    if (moment.turn.traceId === entry.traceId) note(origins, moment);
  };
  await visitSession(traces, entry.sessionId, visit, entry);
  return origins;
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
  const entry = await findTurn(traces, traceId);
  if (!entry?.sessionId) return undefined;
  const uses: Uses['uses'] = [];
  let [isReached, isFound] = [false, false];
  await visitSession(traces, entry.sessionId, ({ turn, step, call }) => {
    isReached ||= turn.traceId === entry.traceId;
    isFound ||= turn.traceId === entry.traceId && step.id === stepId;
    for (const { path, value, ...origin } of (isReached && call?.values()) || []) {
      if (!call || origin.traceId !== entry.traceId || origin.stepId !== stepId) continue;
      uses.push({
        traceId: turn.traceId,
        stepId: step.id,
        tool: call.tool,
        path,
        value,
        ...(call.stopped && { stopped: true }),
      });
    }
  });
  return isFound ? { uses } : undefined;
}
