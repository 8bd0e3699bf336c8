import type { Message } from '../../../model/step.ts';
import { jsonText } from '../json.ts';

/** Arguments and results stay as parsed, since most are never shown. */
export interface ToolCallPart {
  type: 'tool_call';
  callId: string | null;
  name: string;
  arguments: unknown;
}

export interface ToolResultPart {
  type: 'tool_result';
  callId: string | null;
  result: unknown;
  status: 'ok' | 'error' | 'denied';
}

/** A tool that the model's provider ran: its call, its outcome, or both. */
export interface ProviderToolPart {
  type: 'provider_tool';
  callId: string | null;
  call?: { name: string; arguments: unknown };
  outcome?: { result: unknown; failed: boolean };
}

export type ChatPart =
  | { type: 'text' | 'reasoning' | 'other'; text: string }
  | ToolCallPart
  | ToolResultPart
  | ProviderToolPart
  | { type: 'approval_request'; approvalId: string | null; callId: string | null }
  | { type: 'approval_response'; approvalId: string | null; approved: boolean; reason: string | null }
  /** A structure that holds no known form of message. */
  | { type: 'data'; value: unknown };

/** A message of any producer. The usual roles are `system`, `user`, `assistant` and `tool`. */
export interface ChatMessage {
  role: string;
  parts: ChatPart[];
  /** The list was cut short in this message, and later ones are lost. */
  cut?: true;
  /** Taken from a function's parameters, which may be something other than the user's words. */
  guessed?: true;
}

export function textMessage(role: string, text: string): ChatMessage {
  return { role, parts: [{ type: 'text', text }] };
}

function joinText(parts: readonly ChatPart[], from: number): string | null {
  let joined = '';
  for (let index = from; index < parts.length; index++) {
    const part = parts[index];
    if (part?.type === 'text' && part.text.trim() !== '') joined = joined ? `${joined}\n${part.text}` : part.text;
  }
  return joined || null;
}

/** What the user said last. Some producers give tool results the user's role, and those are passed over. */
export function userText(messages: readonly ChatMessage[]): string | null {
  if (messages.at(-1)?.cut && messages.some(({ role }) => role === 'assistant')) return null;
  const message = messages.findLast(
    ({ role, parts }) => role === 'user' && parts.length > 0 && !parts.some(({ type }) => type === 'tool_result'),
  );
  if (!message) return null;
  const media = message.parts.find((part) => part.type === 'other');
  return joinText(message.parts, 0) ?? (media?.type === 'other' ? media.text : null);
}

/** What the assistant said after its last use of a tool. Text before a tool call is not an answer. */
export function answerText(messages: readonly ChatMessage[]): string | null {
  const last = messages.at(-1);
  if (last?.role !== 'assistant' || (last.cut && messages.length > 1)) return null;
  const lastUse = last.parts.findLastIndex(({ type }) => type.startsWith('tool_') || type.startsWith('approval_'));
  return joinText(last.parts, lastUse + 1);
}

/** A structured input or output, as JSON. */
export function dataText(messages: readonly ChatMessage[]): string | null {
  const part = messages[0]?.parts[0];
  return part?.type === 'data' ? jsonText(part.value) : null;
}

function showPart(part: ChatPart): Message['parts'][number] | Message['parts'] {
  switch (part.type) {
    case 'provider_tool': {
      const { callId, call, outcome } = part;
      const shown: Message['parts'] = [];
      if (call) shown.push({ type: 'tool_call', callId, name: call.name, arguments: jsonText(call.arguments) });
      if (outcome) shown.push({ type: 'tool_result', callId, result: jsonText(outcome.result) });
      return shown;
    }
    case 'tool_call':
      return { ...part, arguments: jsonText(part.arguments) };
    case 'tool_result':
      return { type: part.type, callId: part.callId, result: jsonText(part.result) };
    case 'approval_request':
    case 'approval_response':
      return { type: 'other', text: jsonText(part) ?? '' };
    case 'data':
      return { type: 'other', text: jsonText(part.value) ?? '' };
    default:
      return part;
  }
}

export function showMessages(messages: readonly ChatMessage[]): Message[] {
  return messages.map(({ role, parts }) => ({ role, parts: parts.flatMap(showPart) }));
}

export const callsIn = (message: ChatMessage | null | undefined): ToolCallPart[] =>
  message?.parts.filter((part) => part.type === 'tool_call') ?? [];

/** Some frameworks take a structured answer as the call of a tool that never runs. */
export function withCallsAsAnswers(messages: readonly ChatMessage[], tool: RegExp): ChatMessage[] {
  const asAnswer = (part: ChatPart): ChatPart =>
    part.type === 'tool_call' && tool.test(part.name) ? { type: 'text', text: jsonText(part.arguments) ?? '' } : part;
  return messages.map((message) => ({ ...message, parts: message.parts.map(asAnswer) }));
}
