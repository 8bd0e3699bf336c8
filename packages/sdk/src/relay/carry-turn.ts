import { hrTimeToMilliseconds } from '@opentelemetry/core';
import { lastUserText, type Message, newToolResults } from '../messages/messages.ts';
import type { BookmarkState, ClaimedBookmark } from '../policy/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { TurnPast } from '../record/gate/gated-turn.ts';
import { parentIn } from '../record/steps/place.ts';
import type { Scope } from '../record/steps/scope.ts';
import { inferTools } from '../record/tools/unseen-tools.ts';
import { type AskedCall, toAskedCall } from '../record/turns/asked-calls.ts';
import { OpenTurn } from '../record/turns/open-turn.ts';
import type { Runtime } from '../record/turns/runtime.ts';
import { isNewRequest } from './is-new-request.ts';
import { lastReplyIn } from './read-history.ts';

type CarriedTurn = NonNullable<BookmarkState['turn']>;
type Found = ClaimedBookmark & { waiter?: unknown };

const FAILED_ELSEWHERE = 'The model gave no reply, and the request was not sent again';

export interface Arrival {
  runtime: Runtime;
  gate: LoadedGate | undefined;
  scope: Scope;
  session: string | undefined;
  input: Message[];
  /** What the conversation had before it came to this gateway. */
  past: TurnPast | undefined;
}

/** All that another process needs to go on with a turn, beside what the turn's next request holds. */
export function packTurn({ span, runtime }: OpenTurn, madeIds: string[]): CarriedTurn {
  const { traceId, spanId } = span.spanContext();
  const [startMs, leftAtMs] = [hrTimeToMilliseconds(span.startTime), runtime.now()];
  return { traceId, spanId, parentSpanId: span.parentSpanContext?.spanId, startMs, leftAtMs, madeIds };
}

/** Whether a request is more work on what the user last asked for, and so gets no new budget. */
export const goesOn = ({ isRetry }: Found, input: Message[]): boolean => isRetry || !isNewRequest(input);

/** The turn that waited at a bookmark, if the request belongs in it. Otherwise that turn is over. */
export function takeUpTurn(found: Found, arrival: Arrival): OpenTurn | undefined {
  const { state, status, waiter } = found;
  const { runtime, input } = arrival;
  const carried = state.turn;
  const isResumed = goesOn(found, input);
  if (!carried || status === 'used' || (status === 'ended' && state.hasFailed)) return undefined;
  const own = waiter instanceof OpenTurn ? waiter : undefined;
  const failure = own && runtime.loops.release(own);
  if (isResumed) return own ?? unpackTurn(carried, found, arrival, state.hasFailed ? [] : input, input);
  if (status === 'ended' && newToolResults(input).length === 0) return undefined;

  // The application may have made an answer of a tool's result.
  const results = state.hasFailed
    ? []
    : newToolResults(input).length > 0
      ? input
      : input.slice(0, lastReplyIn(input)[0]);
  const turn = own ?? unpackTurn(carried, found, arrival, results, results);
  inferTools(turn, turn.frame, results);
  const atMs = newToolResults(results).length > 0 ? undefined : carried.leftAtMs;
  turn.end({ atMs, failure: state.hasFailed ? (failure ?? { error: FAILED_ELSEWHERE }) : undefined });
  return undefined;
}

/** Opens a turn again in its own trace. One that was given up meanwhile gets a second span, and its wait is no work. */
function unpackTurn(
  carried: CarriedTurn,
  { state, status }: Found,
  { runtime, gate, scope, session, past }: Arrival,
  results: Message[],
  messages: Message[],
): OpenTurn {
  const { traceId, spanId, parentSpanId, startMs, leftAtMs, madeIds } = carried;
  const isEnded = status === 'ended';
  const waitMs = isEnded ? 0 : Math.max(0, runtime.now() - leftAtMs);
  const used = state.used && { ...state.used, elapsedMs: state.used.elapsedMs + waitMs };
  const begun = { above: parentIn(traceId, parentSpanId), ...(isEnded ? { startMs: leftAtMs } : { startMs, spanId }) };
  // Words that come with results have yet to face the input rules.
  const input = lastUserText(state.hasFailed ? messages : messages.slice(0, lastReplyIn(messages)[0]));
  const start = { input, source: 'request', within: undefined, used, past, begun } as const;
  const turn = new OpenTurn(runtime, { scope }, { session }, start);

  const echoed = newToolResults(results).flatMap(({ call }) => call ?? []);
  const asked = echoed.map((each, index): AskedCall => {
    const id = madeIds[index];
    const known = id ? { ...toAskedCall({ ...each, id }, leftAtMs), isIdMade: true } : toAskedCall(each, leftAtMs);
    const about = { turn, scope: turn.scope, risk: undefined, cost: undefined };
    const call = { ...about, name: known.name, callId: known.id, arguments: known.arguments };
    return { ...known, granted: used && gate ? { call, permit: gate.honour(call) } : undefined };
  });
  turn.asked.add(asked);
  return turn;
}
