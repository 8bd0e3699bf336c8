import { type Part, textMessage, textOf } from '../messages/messages.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { Holds } from '../protocols/reply-reader.ts';
import { isBlocked } from '../record/gate/blocked-error.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { isLeftToHook, judgeAsked } from '../record/models/judge-asked.ts';
import type { ClientCall } from '../record/models/start-client-call.ts';
import { recordProviderCall } from '../record/tools/unseen-tools.ts';
import { type AskedCall, refuseAll } from '../record/turns/asked-calls.ts';
import { currentFrame, type Frame } from '../record/turns/frame.ts';
import { toText } from '../support/to-text.ts';
import type { Placed } from './outgoing.ts';
import { noteReply } from './stored-history.ts';

/** A model call whose request has gone out. */
export interface Flight {
  call: ClientCall;
  request: ProtocolRequest;
  gate: LoadedGate | undefined;
  onEnd?: Placed['onEnd'] | undefined;
}

export function holdsOf(
  gate: LoadedGate | undefined,
  frame: Frame,
  { operation, tools = [] }: ProtocolRequest,
): Holds | undefined {
  if (!gate?.stopsCalls || operation === 'embeddings') return undefined;
  const isJudgedHere = (name: string): boolean => !isLeftToHook(frame, name);
  // A call that is refused takes those before it with it, so they wait too.
  const mayMix = tools.some(({ type, name }) => type === 'function' && isJudgedHere(name));
  return { text: gate.stopsAnswers, call: (name) => mayMix || isJudgedHere(name) };
}

/** Records a whole reply and judges it. Returns the message that must stand in for it, if it is refused. */
export async function judgeReply(
  flight: Flight,
  given: ProtocolResponse,
  unwanted: AbortSignal,
): Promise<string | undefined> {
  const { call, request, gate } = flight;
  const { client } = currentFrame();
  const { turn } = call.model;
  const response = gate ? withOutputAsText(flight, given) : given;
  let refusal: string | undefined;
  turn.root.repliesDue++;
  try {
    if (call.model.asked) call.model.noteCalls(response);
    call.hear(response);
    for (const ran of response.providerCalls ?? []) await recordProviderCall(gate, turn, call.model.outer, ran);
    if (gate) refusal = await findRefusal(gate, flight, response, unwanted);
    else turn.lastModelText ??= toText(call.model.asked?.find(({ name }) => isOutput(flight, name))?.arguments);
  } catch (error) {
    if (!isBlocked(error)) {
      call.fail(error);
      throw error;
    }
    refusal = error.message;
  } finally {
    turn.root.repliesDue--;
  }

  if (refusal !== undefined) {
    refuseAll(call.model.asked);
    turn.standIn(refusal);
  }
  try {
    if (request.stream && !gate?.stopsAnswers) call.completeStreamed(response);
    else await call.complete(response);
  } catch (error) {
    if (!isBlocked(error)) throw error;
    if (client && !request.stream) client.refusal = error;
    refusal = error.message;
  }
  // A reply that its caller has given up is lost, unless it can be fetched again.
  if (gate && !response.background) refuseOnAbort(unwanted, call.model.asked);
  noteReply(request, given, refusal);
  await flight.onEnd?.(turn, refusal === undefined ? given : { ...given, output: [textMessage('assistant', refusal)] });
  return refusal;
}

/** A turn that waits keeps the signal, whose listener must therefore hold nothing of the request. */
function refuseOnAbort(signal: AbortSignal, asked: AskedCall[] | undefined): void {
  if (signal.aborted) refuseAll(asked);
  else if (asked?.length) signal.addEventListener('abort', () => refuseAll(asked), { once: true });
}

/** Whether a call of this tool is structured output, and so no action. With no policy it is known only if no result follows. */
function isOutput({ call, request, gate }: Flight, tool: string): boolean {
  return tool === request.forcedTool && !gate?.knowsTool(tool) && !isLeftToHook(call.frame, tool);
}

function withOutputAsText(flight: Flight, response: ProtocolResponse): ProtocolResponse {
  if (flight.request.forcedTool === undefined) return response;
  const read = (part: Part): Part =>
    part.type === 'tool_call' && isOutput(flight, part.name)
      ? { type: 'text', content: toText(part.arguments) ?? '' }
      : part;
  return { ...response, output: response.output?.map(({ role, parts }) => ({ role, parts: parts.map(read) })) };
}

/** Resolves to an output rule's message, and rejects when a tool call is refused. */
async function findRefusal(
  gate: LoadedGate,
  { call, request }: Flight,
  { output = [] }: ProtocolResponse,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { turn } = call.model;
  // Streamed words beside a tool call reach the user too, and so may those of every choice.
  const goesOut = request.stream || turn.streams || output.length > 1;
  const text = gate.stopsAnswers && goesOut ? output.flatMap((message) => textOf(message) ?? []).join('\n') : '';
  const reply = text ? await turn.checkAnswer(text, true) : undefined;
  if (!reply) await judgeAsked(gate, call.model, call.frame, signal);
  return reply?.text;
}
