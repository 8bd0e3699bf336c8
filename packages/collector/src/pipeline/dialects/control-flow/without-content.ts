// Pauses, answers and failures are told in text. At the no-content level each gives way to a form that says only that.
import { WITHHELD } from '../../../model/marker.ts';
import type { AttributeValue } from '../../../model/records.ts';
import { isRefusalText, toolOutput } from '../tool-payload.ts';
import { GRAPH_INPUT_KEYS, INTERRUPT_ID, questionsIn, type Reply, repliesIn } from './lang-graph.ts';
import { heldTools, PYDANTIC_TOOLS_KEY } from './left-open.ts';
import { DEFERRAL_KEY, LANGFUSE_STATUS_KEY, signalIn } from './signal.ts';

export const CONTROL_FLOW_KEYS = [
  new RegExp(DEFERRAL_KEY.replaceAll('.', '\\.')),
  /(?:langfuse\.observation\.metadata|traceloop\.association\.properties|langsmith\.metadata)\.langgraph_(?:node|step|checkpoint_ns)/,
  /mcp\.method\.name|db\.system(?:\.name)?|rpc\.system|http\.method/,
];

const TOOL_RESULT_KEY =
  /^(?:gen_ai\.tool\.(?:call\.result|output)|tool_response|ai\.toolCall\.(?:result|output)|output\.value|langfuse\.observation\.output|traceloop\.entity\.output)$/;
const SIGNAL_NAMES = { approval: 'ApprovalRequired', deferral: 'CallDeferred', jump: 'ParentCommand' };

const word = (text: unknown): string | null =>
  typeof text === 'string' && /^[\w.:/-]{1,100}$/.test(text) ? text : null;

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

function resultOutline(value: AttributeValue): string | null {
  const { callId, result, error } = toolOutput(value);
  if (isRefusalText(result ?? error)) return 'The tool call was denied.';
  if (error === null) return null;
  return JSON.stringify({ role: 'tool', tool_call_id: word(callId), status: 'error', content: WITHHELD });
}

/** Null for an attribute that tells of no pause, answer or failure. */
export function controlFlowWithoutContent(key: string, value: AttributeValue): string | null {
  if (key === 'exception.message' || key === LANGFUSE_STATUS_KEY) return signalWithoutContent(String(value));
  if (TOOL_RESULT_KEY.test(key)) return resultOutline(value);
  if (key === PYDANTIC_TOOLS_KEY) {
    return JSON.stringify({ function_tools: heldTools(value).map(({ name, kind }) => ({ name: word(name), kind })) });
  }
  const replies = GRAPH_INPUT_KEYS.includes(key) ? repliesIn(value) : [];
  return replies.length > 0 ? resumeOutline(replies) : null;
}
