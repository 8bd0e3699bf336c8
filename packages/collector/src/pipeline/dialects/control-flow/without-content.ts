// Pauses, answers and failures are told in text. At the no-content level each gives way to a form that says only that.

import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { flaggedError, isRefusalText, toolOutput } from '../tool-payload.ts';
import { fieldsOf, label, word } from '../values.ts';
import { GRAPH_INPUT_KEYS, INTERRUPT_ID, questionsIn, type Reply, repliesIn } from './interrupts.ts';
import { callsLeftIn, GRAPH_OUTPUT_KEYS, graphStepOf, graphThreadOf, STATE_KEY, stateMark } from './lang-graph.ts';
import { forcesTool, heldTools, PYDANTIC_TOOLS_KEY, TOOL_CHOICE_KEY } from './left-open.ts';
import { DEFERRAL_KEY, HELD_RESULT, isHeldResult, LANGFUSE_STATUS_KEY, signalIn } from './signal.ts';

export const CONTROL_FLOW_KEYS = [
  new RegExp(DEFERRAL_KEY.replaceAll('.', '\\.')),
  /(?:langfuse\.observation\.metadata|traceloop\.association\.properties|langsmith\.metadata)\.langgraph_(?:node|step|checkpoint_ns)/,
  /mcp\.method\.name|db\.system(?:\.name)?|rpc\.system|http\.method/,
];

const TOOL_RESULT_KEY =
  /^(?:gen_ai\.tool\.(?:call\.result|output)|tool_response|ai\.toolCall\.(?:result|output)|output\.value|langfuse\.observation\.output|traceloop\.entity\.output)$/;
const SIGNAL_NAMES = { approval: 'ApprovalRequired', deferral: 'CallDeferred', jump: 'ParentCommand' };

function interruptOutline(message: string): string {
  const interrupts = Array.from(
    Map.groupBy(questionsIn(message), ({ interruptId }) => interruptId),
    ([id, asked]) => ({
      id: INTERRUPT_ID.test(id ?? '') ? id : null,
      value: { action_requests: asked.map(({ tool, callId }) => ({ name: word(tool), tool_call_id: word(callId) })) },
    }),
  );
  return `GraphInterrupt: ${JSON.stringify(interrupts)}`;
}

/** Null for a status or an exception's message that is no signal. */
export function signalWithoutContent(message: string): string | null {
  const signal = signalIn(message);
  if (!signal) return null;
  if (signal.kind === 'interrupt') return interruptOutline(message);
  if (signal.kind !== 'refusal') return SIGNAL_NAMES[signal.kind];
  return `Tool execution for ${word(signal.callId) ?? WITHHELD} was manually rejected by user.`;
}

function resumeOutline(replies: Reply[]): string {
  const answer = (own: Reply[]): object => ({ decisions: own.map(({ approved }) => approved ?? WITHHELD) });
  const byId = Array.from(
    Map.groupBy(replies, ({ interruptId }) => interruptId),
    ([id, own]) => [id, answer(own)],
  );
  const resume = replies[0]?.interruptId ? Object.fromEntries(byId) : answer(replies);
  return JSON.stringify({ lg_name: 'Command', resume });
}

const DENIED = 'The tool call was denied.';

function resultOutline(value: AttributeValue): string | null {
  const { callId, result, error } = toolOutput(value);
  if (isHeldResult(result)) return HELD_RESULT;
  if (isRefusalText(result ?? error)) return DENIED;
  if (error === null && callId === null) return null;
  // One tracer knows a tool's name only from the message that wraps its result.
  const name = callId === null ? null : word(fieldsOf(fieldsOf(parseJson(value)).kwargs).name);
  const status = error === null ? 'success' : 'error';
  const message = { role: 'tool', tool_call_id: word(callId), status, content: WITHHELD };
  return JSON.stringify(name ? { ...message, kwargs: { ...message, name } } : message);
}

/** A message that a tracer has spread over attributes may be a tool's result. */
function contentOutline(attributes: Attributes, key: string, value: AttributeValue): string | null {
  if (attributes[`${key.slice(0, -'content'.length)}role`] !== 'tool') return null;
  if (isRefusalText(value)) return DENIED;
  return flaggedError(label(value)) === null ? null : JSON.stringify({ isError: true, content: WITHHELD });
}

function stateOutline(value: AttributeValue): string | null {
  const mark = stateMark(value);
  if (!mark) return null;
  const id = word(mark.id);
  return JSON.stringify(
    mark.tool
      ? { lg_tool_call: { id, name: word(mark.tool) } }
      : { messages: [{ role: 'user', id, content: WITHHELD }] },
  );
}

function breakpointOutline(attributes: Attributes, value: AttributeValue): string | null {
  if (graphThreadOf(attributes) === null || graphStepOf(attributes) !== null) return null;
  const calls = callsLeftIn(value).map(({ callId, name }) => ({ id: word(callId), name: word(name), args: WITHHELD }));
  return calls.length > 0 ? JSON.stringify({ messages: [{ role: 'assistant', tool_calls: calls }] }) : null;
}

/** Null for an attribute that tells of no pause, answer or failure. */
export function controlFlowWithoutContent(attributes: Attributes, key: string): string | null {
  const value = attributes[key] ?? null;
  if (key === 'exception.message' || key === LANGFUSE_STATUS_KEY) return signalWithoutContent(label(value) ?? '');
  if (TOOL_RESULT_KEY.test(key))
    return resultOutline(value) ?? (GRAPH_OUTPUT_KEYS.includes(key) ? breakpointOutline(attributes, value) : null);
  if (key.endsWith('.content')) return contentOutline(attributes, key, value);
  if (key === TOOL_CHOICE_KEY) return forcesTool(value) ? '{"type":"required"}' : null;
  if (key === PYDANTIC_TOOLS_KEY) {
    return JSON.stringify({ function_tools: heldTools(value).map(({ name, kind }) => ({ name: word(name), kind })) });
  }
  const replies = GRAPH_INPUT_KEYS.includes(key) ? repliesIn(value) : [];
  if (replies.length > 0) return resumeOutline(replies);
  return key === STATE_KEY ? stateOutline(value) : null;
}
