import { type Block, contentParts, textParts, toolCallPart } from '../../messages/content-parts.ts';
import { type Message, type Part, textMessage, type Usage } from '../../messages/messages.ts';

export interface AiPart extends Block {
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: { type?: string; value?: unknown; reason?: string };
  providerExecuted?: boolean;
  approvalId?: string;
  approved?: boolean;
  isAutomatic?: boolean;
  reason?: string;
  toolCall?: { toolCallId: string; toolName: string; input?: unknown };
}

export interface AiMessage {
  role: string;
  content: string | AiPart[];
}

export interface AiPrompt {
  instructions?: string | AiMessage | AiMessage[] | undefined;
  prompt?: string | AiMessage[] | undefined;
  messages?: AiMessage[] | undefined;
}

export interface AiUsage {
  inputTokens?: number;
  outputTokens?: number;
  inputTokenDetails?: { cacheReadTokens?: number; cacheWriteTokens?: number };
  outputTokenDetails?: { reasoningTokens?: number };
}

export function readPrompt({ instructions = [], prompt = [], messages }: AiPrompt): Message[] {
  const read = (given: string | AiMessage | AiMessage[], role: string): Message[] =>
    typeof given === 'string' ? [textMessage(role, given)] : [given].flat().map(readMessage);
  return [...read(instructions, 'system'), ...read(messages ?? prompt, 'user')];
}

export function readMessage({ role, content }: AiMessage): Message {
  return { role, parts: contentParts(content, readPart) };
}

function readPart({ type = '', toolCallId: id, output, ...part }: AiPart): Part[] | undefined {
  if (type === 'reasoning') return textParts(part.text, 'reasoning');
  if (type === 'tool-call') return [toolCallPart(id, part.toolName, part.input)];
  if (type === 'tool-result') {
    const is_error = /^(error|execution-denied)/.test(output?.type ?? '') || undefined;
    return [{ type: 'tool_call_response', id, response: output?.value ?? output?.reason ?? output, is_error }];
  }
  return type.startsWith('tool-') || type === 'source' || type === 'custom' ? [] : undefined;
}

export function readUsage(usage: AiUsage | undefined): Usage | undefined {
  if (usage?.inputTokens === undefined && usage?.outputTokens === undefined) return undefined;
  return {
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cachedInputTokens: usage.inputTokenDetails?.cacheReadTokens,
    cacheWriteTokens: usage.inputTokenDetails?.cacheWriteTokens,
    reasoningTokens: usage.outputTokenDetails?.reasoningTokens,
  };
}
