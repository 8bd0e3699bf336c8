import { parseJson } from '../json.ts';
import { type Fields, fieldsOf, isFields, label } from '../values.ts';
import type { ChatMessage, ChatPart } from './chat-message.ts';
import { readParts, readToolCall, readToolResult } from './read-part.ts';

const ROLES = new Map<unknown, string>(
  Object.entries({
    system: ['system', 'developer', 'SystemMessage'],
    user: ['user', 'human', 'HumanMessage'],
    assistant: ['assistant', 'ai', 'model', 'AIMessage', 'AIMessageChunk'],
    tool: ['tool', 'function', 'ToolMessage', 'FunctionMessage'],
  }).flatMap(([role, names]) => names.map((name) => [name, role])),
);

export function knownRole(name: unknown): string | undefined {
  return ROLES.get(name) ?? (typeof name === 'string' && name.length < 10 ? ROLES.get(name.toLowerCase()) : undefined);
}

function withToolCalls(parts: ChatPart[], fields: Fields): ChatPart[] {
  const calls = parseJson(fields.tool_calls ?? fields.toolCalls ?? fields.function_call);
  if (calls === undefined || calls === null) return parts;
  const listed = (Array.isArray(calls) ? calls : [calls]).filter(isFields).map(readToolCall);
  // LangChain and OpenInference give the same calls both in the content and beside it.
  return listed.length === 0 ? parts : [...parts.filter(({ type }) => type !== 'tool_call'), ...listed];
}

const TOOL_PARTS = new Set<ChatPart['type']>(['tool_result', 'provider_tool', 'approval_response']);

export function buildMessage(role: string, fields: Fields): ChatMessage {
  const stated = fields.parts ?? fields.content ?? fields.blocks;
  // LangChain keeps a model's refusal beside an empty content.
  const content = stated || (fields.refusal ?? fieldsOf(fields.additional_kwargs).refusal ?? stated);
  const parts = readParts(content);
  if (role === 'tool' && !parts.some(({ type }) => TOOL_PARTS.has(type))) {
    return { role, parts: [readToolResult({ ...fields, content })] };
  }
  const reasoning = label(fields.reasoning_content);
  if (reasoning) parts.unshift({ type: 'reasoning', text: reasoning });
  return { role, parts: role === 'assistant' ? withToolCalls(parts, fields) : parts };
}

/** One message, plain or as LangChain serialises it. Null when the object is something else. */
export function readMessage(fields: Fields): ChatMessage | null {
  if (typeof fields.role === 'string') {
    const role = knownRole(fields.role);
    // A record of the application's own may have a `role` too.
    if (role ?? fields.content ?? fields.parts) return buildMessage(role ?? label(fields.role) ?? 'user', fields);
  }
  if (isFields(fields.kwargs) && Array.isArray(fields.id)) {
    const role = knownRole(fields.id.at(-1)) ?? knownRole(fields.kwargs.role);
    return role ? buildMessage(role, fields.kwargs) : null;
  }
  const role = knownRole(fields.type);
  const body = isFields(fields.data) ? fields.data : fields;
  return role && 'content' in body ? buildMessage(role, body) : null;
}
