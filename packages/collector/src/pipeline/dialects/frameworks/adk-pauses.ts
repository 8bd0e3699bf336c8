// ADK pauses by ending its run, and resumes in a new trace. Only some of its pauses leave a mark on a span.

import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { MAYBE_HELD } from '../control-flow/left-open.ts';
import { jsonText, parseJson } from '../json.ts';
import { inferredQuestion, inferredSpan, withAttributes } from '../mending.ts';
import { type ChatMessage, callsIn, type ToolCallPart } from '../messages/chat-message.ts';
import { fieldsOf, label } from '../values.ts';
import { ADK, adkInput, adkOutput, failureIn, HELD, isEmptyResult, REJECTED } from './adk-content.ts';
import { lastExchange, pairUp, type Round, toolNameOf } from './adk-rounds.ts';

export const aboutCall = (request: ToolCallPart): Attributes => ({
  [GEN_AI.toolName]: request.name,
  [GEN_AI.toolCallId]: request.callId,
  [GEN_AI.toolArguments]: jsonText(request.arguments),
});

/** Which call of its tool each of the conversation's is. That is all that a question and its answer have in common. */
function numberCalls(conversation: readonly ChatMessage[]): string[] {
  const counts = new Map<string, number>();
  return conversation.flatMap(callsIn).map(({ name }) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name}-${counts.get(name)}`;
  });
}

/** A model may name a tool that does not exist. The list of tools is not kept at the no-content level. */
function offeredTools(call: Span): string | null {
  return jsonText(fieldsOf(fieldsOf(parseJson(call.attributes[ADK.request])).config).tools);
}

const isLongRunning = ({ attributes }: Span): boolean => attributes[GEN_AI.toolType] === 'LongRunningFunctionTool';

/** The calls that a round leaves open: those that a plugin holds, and those whose result the application is to bring. */
export function questionsOf({ call, tools, next }: Round): Span[] {
  if (next && !tools.some(isLongRunning)) return [];
  const reply = adkOutput(call.attributes);
  const requests = callsIn(reply[0]);
  if (tools.length >= requests.length && !tools.some(isLongRunning)) return [];
  const pairs = pairUp(requests, tools);
  const ids = numberCalls([...adkInput(call.attributes), ...reply]).slice(-requests.length);
  const offered = offeredTools(call);
  return requests.flatMap((request, index) => {
    const tool = pairs.get(request);
    const id = ids[index] ?? '';
    const place = { parentSpanId: call.parentSpanId, atNs: (tool ?? call).endNs };
    if (!tool) {
      const isHeld = !next && (offered === null || offered.includes(JSON.stringify(request.name)));
      return isHeld ? inferredQuestion(call, place, 'tool-approval', id, aboutCall(request)) : [];
    }
    const result = tool.attributes[ADK.result];
    const isOpen = result !== undefined && (next ? isEmptyResult(result) : failureIn(parseJson(result)) === null);
    if (!isLongRunning(tool) || !isOpen) return [];
    const question = inferredQuestion(call, place, 'long-running-tool', id, aboutCall(request));
    return [withAttributes(tool, { [DECISION.paused]: true }), ...question];
  });
}

/** A run whose first request ends with results is a resumed one. A call that it has run by then was approved. */
export function answersIn(firstCall: Span, siblings: readonly Span[]): Span[] {
  const { asked, told } = lastExchange(firstCall);
  if (told.length === 0 || adkInput(firstCall.attributes).at(-1)?.parts.at(-1)?.type !== 'tool_result') return [];
  const tools = siblings.slice(0, siblings.indexOf(firstCall)).filter((span) => toolNameOf(span) !== null);
  const pairs = pairUp(asked, tools);
  const ids = numberCalls(adkInput(firstCall.attributes)).slice(-asked.length);
  const place = { parentSpanId: firstCall.parentSpanId, atNs: (tools[0] ?? firstCall).startNs };
  return asked.flatMap((request, index) => {
    const tool = pairs.get(request);
    // A rejection has a span of its own. Beside a confirmed call, the others have run in the turn that asked.
    if (tool ? failureIn(parseJson(tool.attributes[ADK.result])) === REJECTED : tools.length > 0) return [];
    return inferredSpan(firstCall, `answer-${index}`, place, {
      [GEN_AI.toolName]: request.name,
      [DECISION.approvalId]: ids[index] ?? null,
      [DECISION.approvalOutcome]: tool ? 'approved' : 'unknown',
    });
  });
}

const hasContentOff = (call: Span): boolean => call.attributes[ADK.request] === '{}';

/** With content off, a held call looks like one that ends the run by design. Only a later turn can tell them apart. */
export function maybeHeld({ call, tools, next }: Round): Span[] {
  if (next || !hasContentOff(call)) return [];
  return tools
    .filter(({ attributes }) => ADK.result in attributes)
    .map((tool) => withAttributes(tool, { [MAYBE_HELD]: true }));
}

/** With content off, a call that comes before any model asks for it has been answered, with a yes or a no. */
export function unclearAnswers(firstCall: Span, siblings: readonly Span[]): Span[] {
  const opening = hasContentOff(firstCall) ? siblings.slice(0, siblings.indexOf(firstCall)) : [];
  return opening
    .filter((span) => toolNameOf(span) !== null && ADK.result in span.attributes)
    .map((tool) =>
      // Just before the call, so that the two keep their order.
      inferredSpan(
        tool,
        'answer',
        { parentSpanId: tool.parentSpanId, atNs: tool.startNs - 1000n },
        {
          [GEN_AI.toolName]: toolNameOf(tool),
          [GEN_AI.toolCallId]: tool.attributes[GEN_AI.toolCallId] ?? null,
          [DECISION.approvalOutcome]: 'unknown',
        },
      ),
    );
}

const isAsking = ({ attributes: a }: Span): boolean =>
  a[DECISION.approvalId] !== undefined
    ? a[DECISION.approvalOutcome] === undefined
    : failureIn(parseJson(a[ADK.result])) === HELD;

/** A node of a workflow that asks for input. The nodes around it wait too, and so does one whose agent holds a call. */
export function waitingNodes(spans: readonly Span[]): Span[] {
  const waiting = spans.filter(({ attributes }) => attributes['adk.node.status'] === 'waiting');
  const depthOf = ({ attributes }: Span): number => (label(attributes['adk.node.path']) ?? '').split('.').length;
  const [node] = waiting.sort((a, b) => depthOf(b) - depthOf(a));
  if (!node || spans.some(isAsking)) return [];
  const verdict = { [DECISION.verdictOutcome]: 'escalate', [DECISION.verdictRule]: 'request-input' };
  return [inferredSpan(node, 'question', { parentSpanId: node.spanId, atNs: node.endNs }, verdict)];
}
