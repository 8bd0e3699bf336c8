// What Dify's own spans tell of a workflow only in the inputs and outputs of its nodes.
import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, Span } from '../../../model/records.ts';
import type { ApprovalStep } from '../../../model/step.ts';
import { approvalOutcomeOf } from '../decision-words.ts';
import type { Outline } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import { asFailed, inferredQuestion, inferredSpan, withAttributes } from '../mending.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

export const KIND = 'gen_ai.span.kind';
export const INPUT = 'input.value';
export const OUTPUT = 'output.value';

export const outputsOf = (a: Attributes): Fields => fieldsOf(parseJson(a[OUTPUT]));

const typeOf = ({ attributes }: Span): unknown => attributes['node.type'];

const FAILED_CALL = /^(?:tool invoke error|there is not a tool named)/;

/** An agent's tools run in a plugin, which gives them no span. The node returns the plugin's log. */
function loggedCalls(a: Attributes): Fields[] {
  const log = a['node.type'] === 'agent' ? outputsOf(a).json : null;
  const entries = Array.isArray(log) ? log.map(fieldsOf) : [];
  return entries.flatMap(({ label: title, data }) => {
    const name = /^CALL (.+)/.exec(label(title) ?? '')?.[1];
    // The strategy for function calling logs a call one level further down than ReAct.
    const call = { ...fieldsOf(data), ...fieldsOf(fieldsOf(data).output) };
    const [given, result] = [call.tool_call_input ?? call.tool_call_args, call.tool_response ?? call.output];
    return name ? { name, id: call.tool_call_id, given, result, failed: FAILED_CALL.test(label(result) ?? '') } : [];
  });
}

function toolSpans(node: Span): Span[] {
  return loggedCalls(node.attributes).map(({ name, id, given, result, failed }, index) => {
    const place = { parentSpanId: node.parentSpanId, atNs: node.endNs };
    const span = inferredSpan(node, `tool-${String(index).padStart(3, '0')}`, place, {
      [GEN_AI.operation]: 'execute_tool',
      [GEN_AI.toolName]: label(name),
      [GEN_AI.toolCallId]: label(id),
      [GEN_AI.toolArguments]: jsonText(given),
      [GEN_AI.toolResult]: failed ? null : jsonText(result),
    });
    return failed ? asFailed(span, label(result) ?? '') : span;
  });
}

/** The application names its own buttons. A form that ran out of time has none pressed. */
function outcomeIn(a: Attributes): ApprovalStep['outcome'] {
  const action = outputsOf(a).__action_id;
  const outcome = action === '' ? 'expired' : approvalOutcomeOf(action);
  return outcome === null || outcome === 'pending' ? 'unknown' : outcome;
}

/** The node runs twice: to ask, which gives no outputs, and as the first of the run that resumes. */
function humanInput(node: Span, isFirst: boolean): Span[] {
  const id = label(node.attributes['node.execution_id']) ?? node.spanId;
  const place = { parentSpanId: node.parentSpanId, atNs: node.startNs };
  if (!isFirst && node.attributes[OUTPUT] === undefined) return inferredQuestion(node, place, 'human-input', id);
  const answer = { [DECISION.approvalId]: id, [DECISION.approvalOutcome]: outcomeIn(node.attributes) };
  return [inferredSpan(node, 'answer', place, answer)];
}

const conversationIn = (a: Attributes): string | undefined =>
  /^[\da-f-]{36}$/.exec(label(fieldsOf(parseJson(a[INPUT]))['sys.conversation_id']) ?? '')?.[0];

export function mendDify(nodes: readonly Span[]): Span[] {
  const sendsOutputs = nodes.some(({ attributes }) => attributes[OUTPUT] !== undefined);
  // A resumed run does not name its conversation, and can answer only a turn that names none.
  const asks = nodes.some((node) => typeOf(node) === 'human-input');
  return nodes.flatMap((node, index) => {
    const { attributes: a, statusMessage } = node;
    switch (typeOf(node)) {
      case 'start':
        return asks ? node : withAttributes(node, { [GEN_AI.conversationId]: conversationIn(a) ?? null });
      case 'human-input':
        return statusMessage ? node : humanInput(node, index === 0);
      case 'agent':
      case 'llm':
      case 'tool':
      case 'knowledge-retrieval':
        // A node catches its own errors, and its span ends well. Only one that succeeded has outputs.
        if (sendsOutputs && a[OUTPUT] === undefined && !statusMessage) return asFailed(node, 'The node failed');
        return [node, ...toolSpans(node)];
      default:
        return node;
    }
  });
}

/** What the no-content level keeps of a node's inputs or outputs, besides its usage. */
export function nodeOutline(a: Attributes, key: string, outline: Outline): Fields {
  const type = a['node.type'];
  if (key === INPUT) return type === 'start' && conversationIn(a) ? { 'sys.conversation_id': conversationIn(a) } : {};
  if (type === 'human-input') return { __action_id: outcomeIn(a) };
  const json = loggedCalls(a).map(({ name, id, failed }) => {
    const { toolName, toolCallId } = fieldsOf(
      parseJson(outline(JSON.stringify({ toolName: name, toolCallId: id }), 'llm')),
    );
    return {
      label: `CALL ${toolName}`,
      data: { tool_call_id: toolCallId, output: failed ? 'tool invoke error' : WITHHELD },
    };
  });
  return json.length > 0 ? { json } : {};
}
