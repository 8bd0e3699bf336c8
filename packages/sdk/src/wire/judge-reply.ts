import { DECISION, GEN_AI } from '../conventions.ts';
import { isBlocked } from '../guard/blocked-error.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { Holds } from '../protocols/reply-reader.ts';
import type { LoadedGate } from '../record/gate.ts';
import { isLeftToHook, judgeAsked } from '../record/judge-asked.ts';
import { textOf } from '../record/messages.ts';
import type { ProviderCall } from '../record/model-exchange.ts';
import type { OpenModelCall } from '../record/open-model-call.ts';
import { randomHex } from '../record/random-hex.ts';
import { recordInstant, setCost, setToolCall } from '../record/spans.ts';
import type { ClientCall } from '../record/start-client-call.ts';
import { currentFrame, type Frame, inFrame } from '../record/state.ts';
import type { StepSpan } from '../record/step-span.ts';
import { toText } from '../record/to-text.ts';
import { noteReply } from './stored-history.ts';

/** A model call whose request has gone out. */
export interface Flight {
  call: ClientCall;
  request: ProtocolRequest;
  gate: LoadedGate | undefined;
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
  response: ProtocolResponse,
  unwanted: AbortSignal,
): Promise<string | undefined> {
  const { call, request, gate } = flight;
  const { client } = currentFrame();
  const { turn } = call.model;
  call.hear(response);
  for (const ran of response.providerCalls ?? []) await recordProviderCall(gate, call.model, ran);
  const asked = call.model.asked ?? [];
  let refusal = await findRefusal(flight, response, unwanted).catch((error: unknown) => {
    if (isBlocked(error)) return error.message;
    call.fail(error);
    throw error;
  });
  if (refusal !== undefined) {
    for (const each of asked) each.refused = true;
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
  noteReply(request, response, asked, refusal);
  return refusal;
}

async function findRefusal(
  { call, request, gate }: Flight,
  { output = [] }: ProtocolResponse,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { turn, asked = [] } = call.model;
  const isOutput = (name: string): boolean =>
    name === request.forcedTool && !gate?.knowsTool(name) && !isLeftToHook(call.frame, name);
  const structured = asked.find(({ name }) => isOutput(name));
  if (structured) turn.lastModelText = toText(structured.arguments);
  if (!gate) return undefined;
  // Structured output is an answer, and no result will come for it.
  if (structured) structured.refused = true;

  // Words beside a tool call reach the user too, and so do those of every choice.
  const text = [...output.map(textOf), structured && turn.lastModelText].filter(Boolean).join('\n');
  const goesOut = request.stream || turn.streams || output.length > 1;
  const reply = gate.stopsAnswers && goesOut && text ? await turn.checkAnswer(text, true) : undefined;
  if (reply) return reply.text;
  await judgeAsked(gate, call.model, { isExempt: (name) => isOutput(name) || isLeftToHook(call.frame, name), signal });
  return undefined;
}

async function recordProviderCall(
  gate: LoadedGate | undefined,
  { turn, outer }: OpenModelCall,
  ran: ProviderCall,
): Promise<void> {
  const { id: callId = `call_${randomHex(16)}`, name, failed = false } = ran;
  const call = { turn, scope: outer.scope, name, callId, arguments: ran.arguments, risk: undefined, cost: undefined };
  const permit = await inFrame(outer, () => gate?.reviewTool(call));
  const describe = (span: StepSpan): void => {
    setToolCall(span, name, callId, toText(ran.arguments))
      .set(GEN_AI.toolType, 'extension')
      .set(DECISION.risk, permit?.risk);
    setCost(span, permit?.cost);
    if (failed) span.fail(ran.result);
    else span.set(GEN_AI.toolResult, toText(ran.result));
  };
  recordInstant(`execute_tool ${name}`, describe, outer);
  inFrame(outer, () => permit?.settle?.({ failed }));
}
