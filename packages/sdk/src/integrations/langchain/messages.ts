import { type Block, contentParts, contentText, textParts, toolCallPart } from '../../messages/content-parts.ts';
import { lastUserText, type Message, type Part, textMessage } from '../../messages/messages.ts';
import type { ModelResponse } from '../../messages/model-exchange.ts';
import { toText } from '../../support/to-text.ts';

export interface ContentBlock extends Block {
  thinking?: string;
  reasoning?: string;
}

/** A `BaseMessage`, or the plain object that may stand for one. */
export interface LangChainMessage {
  id?: string;
  type?: string;
  role?: string;
  content?: string | ContentBlock[];
  tool_calls?: Array<{ id?: string; name?: string; args?: unknown }>;
  tool_call_id?: string;
  status?: string;
  response_metadata?: { model_name?: string; model?: string; finish_reason?: string; stop_reason?: string };
  usage_metadata?: {
    input_tokens?: number;
    output_tokens?: number;
    input_token_details?: { cache_read?: number; cache_creation?: number };
    output_token_details?: { reasoning?: number };
  };
}

export type MessageLike = LangChainMessage | string | [role: string, content: string];

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
]);

export function readMessage(given: MessageLike): Message {
  if (typeof given === 'string') return textMessage('user', given);
  const message: LangChainMessage = Array.isArray(given) ? { role: given[0], content: given[1] } : given;
  const kind = message.role ?? message.type ?? 'user';
  const role = ROLES.get(kind) ?? kind;
  if (role === 'tool') {
    const result = { id: message.tool_call_id, response: contentText(message.content) };
    return {
      role,
      parts: [{ type: 'tool_call_response', ...result, is_error: message.status === 'error' || undefined }],
    };
  }
  const calls = (message.tool_calls ?? []).map(({ id, name, args }) => toolCallPart(id, name, args));
  return { role, parts: [...contentParts(message.content, readBlock), ...calls] };
}

function readBlock({ type = '', thinking, reasoning }: ContentBlock): Part[] | undefined {
  if (type === 'thinking' || type === 'reasoning') return textParts(thinking ?? reasoning, 'reasoning');
  // Tool calls are read from the message's own list.
  return /tool|function_call|json_delta/.test(type) ? [] : undefined;
}

/** `details` is what a provider says beside the message, which LangChain later adds to its metadata. */
export function readResponse(message: LangChainMessage, details?: object): ModelResponse {
  const { id, usage_metadata: usage } = message;
  const metadata = { ...details, ...message.response_metadata };
  return {
    model: metadata.model_name ?? metadata.model,
    responseId: id?.startsWith('run-') ? undefined : id,
    finishReason: metadata.finish_reason ?? metadata.stop_reason,
    output: [{ ...readMessage(message), role: 'assistant' }],
    usage: usage && {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      cachedInputTokens: usage.input_token_details?.cache_read,
      cacheWriteTokens: usage.input_token_details?.cache_creation,
      reasoningTokens: usage.output_token_details?.reasoning,
    },
  };
}

/** The messages of a graph's state, or of a chain's input or output. */
export function messagesIn(value: unknown): Message[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const held = 'messages' in value ? value.messages : value;
  const isMessage = (item: unknown): boolean => typeof item === 'object' && item !== null && 'content' in item;
  if (held === value && ![held].flat().every(isMessage)) return undefined;
  const list: MessageLike[] = Array.isArray(held) ? held : [held];
  return list.filter(Boolean).map(readMessage);
}

export function inputText(value: unknown): string | undefined {
  const messages = messagesIn(value);
  const { input, question, query } = Object(value);
  return (messages && lastUserText(messages)) ?? toText(input ?? question ?? query ?? value ?? undefined);
}
