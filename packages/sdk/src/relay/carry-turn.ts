import { hrTimeToMilliseconds } from '@opentelemetry/core';
import { lastUserText, newToolResults } from '../messages/messages.ts';
import type { BookmarkState } from '../policy/protocol.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { parentIn } from '../record/steps/place.ts';
import type { Scope } from '../record/steps/scope.ts';
import { toAskedCall } from '../record/turns/asked-calls.ts';
import { OpenTurn } from '../record/turns/open-turn.ts';
import type { Runtime } from '../record/turns/runtime.ts';

type CarriedTurn = NonNullable<BookmarkState['turn']>;

/** All that another process needs to go on with a turn, beside what the turn's next request holds. */
export function packTurn(turn: OpenTurn, gate: LoadedGate | undefined, madeIds: string[]): CarriedTurn {
  const { span } = turn;
  const { traceId, spanId } = span.spanContext();
  const [startMs, leftAtMs] = [hrTimeToMilliseconds(span.startTime), turn.runtime.now()];
  const parentSpanId = span.parentSpanContext?.spanId;
  return { traceId, spanId, parentSpanId, startMs, leftAtMs, madeIds, used: gate?.setAside(turn) };
}

export interface Arrival {
  runtime: Runtime;
  gate: LoadedGate | undefined;
  scope: Scope;
  session: string | undefined;
  request: ProtocolRequest;
}

/** Goes on with a turn in its own trace. One that was given up meanwhile gets a second span, and its wait is no work. */
export function unpackTurn(carried: CarriedTurn, isEnded: boolean, arrival: Arrival): OpenTurn {
  const { runtime, gate, scope, session, request } = arrival;
  const { traceId, spanId, parentSpanId, startMs, leftAtMs } = carried;
  const waitMs = isEnded ? 0 : Math.max(0, runtime.now() - leftAtMs);
  const used = carried.used && { ...carried.used, elapsedMs: carried.used.elapsedMs + waitMs };
  const begun = { above: parentIn(traceId, parentSpanId), ...(isEnded ? { startMs: leftAtMs } : { startMs, spanId }) };
  const start = { input: lastUserText(request.input), source: 'request', within: undefined, used, begun } as const;
  const turn = new OpenTurn(runtime, { scope }, { session }, start);

  const madeIds = [...carried.madeIds];
  const echoed = newToolResults(request.input).flatMap(({ call }) => call ?? []);
  const asked = echoed.map((each) => {
    const id = madeIds.shift();
    const known = id ? { ...toAskedCall({ ...each, id }, leftAtMs), isIdMade: true } : toAskedCall(each, leftAtMs);
    const about = { turn, scope: turn.scope, risk: undefined, cost: undefined };
    const call = { ...about, name: known.name, callId: known.id, arguments: known.arguments };
    return { ...known, granted: used && gate ? { call, permit: gate.honour(call) } : undefined };
  });
  turn.asked.add(asked);
  return turn;
}
