import { MAX_VALUE_LENGTH, plainJson, toJson, toText } from '../support/to-text.ts';

export interface Cost {
  amount: number;
  /** An ISO 4217 code, such as `USD` or `CNY`. */
  currency: string;
}

export interface Usage {
  /** Includes cache reads and writes. */
  inputTokens?: number | undefined;
  /** Includes reasoning. */
  outputTokens?: number | undefined;
  cachedInputTokens?: number | undefined;
  cacheWriteTokens?: number | undefined;
  reasoningTokens?: number | undefined;
}

export interface ToolCallPart {
  type: 'tool_call';
  id?: string | undefined;
  name: string;
  arguments?: unknown;
}

export interface ToolResultPart {
  type: 'tool_call_response';
  id?: string | undefined;
  /** The tool's, where the protocol pairs a result with its call by name. */
  name?: string | undefined;
  response: unknown;
  is_error?: boolean | undefined;
}

export type Part =
  | { type: 'text' | 'reasoning'; content: string }
  | ToolCallPart
  | ToolResultPart
  /** An image, a file or another block whose data is not recorded. */
  | { type: 'omitted'; modality: string | undefined };

/** A message in the shape of OpenTelemetry's GenAI conventions. */
export interface Message {
  role: string;
  parts: Part[];
}

/** Text, or a list of messages that each have `content` or `parts`. */
export type Messages = string | ReadonlyArray<Message | { role: string; content: unknown }>;

export function textMessage(role: string, content: string): Message {
  return { role, parts: [{ type: 'text', content }] };
}

export function toMessages(messages: Messages | undefined, role: string): Message[] {
  if (messages === undefined) return [];
  if (!Array.isArray(messages)) return [textMessage(role, toText(messages) ?? '')];
  return messages.map((message) =>
    'parts' in message ? message : textMessage(message.role, toText(message.content) ?? ''),
  );
}

export function messagesJson(messages: Message[]): string | undefined {
  return messages.length > 0 ? (plainJson(messages) ?? newestMessagesJson(messages)) : undefined;
}

/** A history past the size limit loses its oldest messages, since the newest explain the call. */
function newestMessagesJson(messages: Message[]): string {
  const kept: string[] = [];
  let room = MAX_VALUE_LENGTH;
  let left = messages.length;
  while (left > 0 && room > 0) {
    const json = toJson(messages[--left]) ?? 'null';
    room -= json.length;
    kept.push(json);
  }
  if (left > 0) kept.push(JSON.stringify(textMessage('system', `[truncated ${left} earlier messages]`)));
  return `[${kept.reverse().join(',')}]`;
}

export function textOf(message: Message | undefined): string | undefined {
  let text = '';
  for (const part of message?.parts ?? []) if (part.type === 'text') text += text ? `\n${part.content}` : part.content;
  return text || undefined;
}

/** Some providers send tool results under the user's role. Those are passed over. */
export function isSpoken({ role, parts }: Message): boolean {
  return role === 'user' && parts.every((part) => part.type !== 'tool_call_response');
}

export function lastUserText(messages: Message[]): string | undefined {
  return textOf(messages.findLast(isSpoken));
}

/** What the user has said since the model last spoke. */
export function newUserTexts(messages: Message[]): string[] {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  return since.filter(isSpoken).flatMap((message) => textOf(message) ?? []);
}

export function toolCallsOf(messages: Message[]): ToolCallPart[] {
  const calls: ToolCallPart[] = [];
  for (const { parts } of messages) for (const part of parts) if (part.type === 'tool_call') calls.push(part);
  return calls;
}

/** The tool results that follow the model's last message, each with its call where the messages hold that. */
export function newToolResults(messages: Message[]): Array<{ result: ToolResultPart; call: ToolCallPart | undefined }> {
  const end = messages.findLastIndex(({ role }) => role === 'assistant') + 1;
  const start = messages.findLastIndex(({ role }, index) => index < end && role !== 'assistant') + 1;
  const unanswered = toolCallsOf(messages.slice(start, end));
  return messages
    .slice(end)
    .flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_call_response'))
    .map((result) => {
      const { id, name } = result;
      const byId = id === undefined ? -1 : unanswered.findIndex((call) => call.id === id);
      const index = byId >= 0 ? byId : unanswered.findIndex((call) => !call.id && (name ?? call.name) === call.name);
      return { result, call: index < 0 ? undefined : unanswered.splice(index, 1)[0] };
    });
}
