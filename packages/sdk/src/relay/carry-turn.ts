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
  const { turn: carried, hasFailed } = state;
  if (!carried || status === 'used' || (status === 'ended' && hasFailed)) return undefined;
  const own = waiter instanceof OpenTurn ? waiter : undefined;
  const failure = own && runtime.loops.release(own);
  if (goesOn(found, input)) return own ?? unpackTurn(carried, found, arrival);

  const shown = hasFailed ? [] : untilResults(input);
  const hasResults = newToolResults(shown).length > 0;
  if (status === 'ended' && !hasResults) return undefined;
  const turn = own ?? unpackTurn(carried, found, { ...arrival, input: shown });
  inferTools(turn, turn.frame, shown);
  turn.end({
    atMs: hasResults ? undefined : carried.leftAtMs,
    failure: hasFailed ? (failure ?? { error: FAILED_ELSEWHERE }) : undefined,
  });
  return undefined;
}

/** The application may have made an answer of a tool's result. */
const untilResults = (input: Message[]): Message[] => (newToolResults(input).length > 0 ? input : beforeReply(input));

const beforeReply = (input: Message[]): Message[] => input.slice(0, lastReplyIn(input)[0]);

/** Opens a turn again in its own trace. One that was given up meanwhile gets a second span, and its wait is no work. */
function unpackTurn(carried: CarriedTurn, { state, status, isRetry }: Found, arrival: Arrival): OpenTurn {
  const { runtime, gate, scope, session, past, input: messages } = arrival;
  const { traceId, spanId, parentSpanId, startMs, leftAtMs, madeIds } = carried;
  const isEnded = status === 'ended';
  const waitMs = isEnded ? 0 : Math.max(0, runtime.now() - leftAtMs);
  const used = state.used && { ...state.used, elapsedMs: state.used.elapsedMs + waitMs };
  const begun = { above: parentIn(traceId, parentSpanId), ...(isEnded ? { startMs: leftAtMs } : { startMs, spanId }) };
  const results = newToolResults(messages);
  // Words that come with results have yet to face the input rules.
  const input = lastUserText(isRetry && results.length === 0 ? messages : beforeReply(messages));
  const start = { input, source: 'request', within: undefined, used, past, begun } as const;
  const turn = new OpenTurn(runtime, { scope }, { session }, start);

  // A request that failed has recorded its results already.
  const echoed = (state.hasFailed ? [] : results).flatMap(({ call }) => call ?? []);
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
