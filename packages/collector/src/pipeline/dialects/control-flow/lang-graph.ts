// Where in a run of LangGraph a span lies, and what the graph held there.
import type { Attributes, AttributeValue } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { callsIn, type ToolCallPart } from '../messages/chat-message.ts';
import { readMessage } from '../messages/read-message.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

const METADATA_PREFIXES = [
  'langfuse.observation.metadata.',
  'traceloop.association.properties.',
  'langsmith.metadata.',
];

function metadataReader(name: string): (attributes: Attributes) => string | null {
  const keys = METADATA_PREFIXES.map((prefix) => prefix + name);
  const member = new RegExp(`"${name}":\\s*"?([^",}]*)`);
  return (attributes) => {
    const { metadata } = attributes;
    if (typeof metadata === 'string') return member.exec(metadata)?.[1] ?? null;
    return label(attributes[keys.find((key) => attributes[key] !== undefined) ?? '']);
  };
}

const namespaceOf = metadataReader('langgraph_checkpoint_ns');
export const graphNodeOf = metadataReader('langgraph_node');
export const graphStepOf = metadataReader('langgraph_step');
/** Only a graph with a thread can be resumed. */
export const graphThreadOf = metadataReader('thread_id');

/** One run of a node of the outermost graph. It has the same id when it is interrupted and when it is resumed. */
export const graphTaskOf = (attributes: Attributes): string | null =>
  /:([\da-f-]{36})/.exec(namespaceOf(attributes) ?? '')?.[1] ?? null;

/** OpenLLMetry for JavaScript exports no metadata, so a task is known only by the state that it was given. */
export const STATE_KEY = 'traceloop.entity.input';
const STATE = /^\{"(?:messages|lg_tool_call)":/;

const lastMessage = ({ messages }: Fields): Fields => fieldsOf(Array.isArray(messages) ? messages.at(-1) : null);

/** The id of the call that a task is to make, with its tool, or else the id of its state's last message. */
export function stateMark(value: AttributeValue | undefined): { id: string; tool: string | null } | null {
  if (typeof value !== 'string' || !STATE.test(value)) return null;
  const state = fieldsOf(parseJson(value));
  const call = fieldsOf(state.lg_tool_call);
  const message = lastMessage(state);
  const id = label(call.id ?? fieldsOf(message.kwargs ?? message).id);
  return id === null ? null : { id, tool: label(call.name) };
}

export const GRAPH_OUTPUT_KEYS = ['output.value', 'langfuse.observation.output', 'traceloop.entity.output'];

/** A graph that stops at a breakpoint throws nothing. Its state ends with the calls that it has yet to make. */
export function callsLeftIn(output: AttributeValue | undefined): ToolCallPart[] {
  if (typeof output !== 'string' || !output.includes('"tool_calls"')) return [];
  const state = fieldsOf(parseJson(output));
  return callsIn(readMessage(lastMessage(fieldsOf(state.outputs ?? state))));
}
