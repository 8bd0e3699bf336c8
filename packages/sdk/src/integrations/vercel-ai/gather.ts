import type { ModelResponse } from '../../messages/model-exchange.ts';
import { toText } from '../../support/to-text.ts';
import type { Gatherer } from '../framework-call.ts';
import { type AiPart, readMessage } from './messages.ts';

type Counts = Record<string, number | undefined>;

/** A reply as a provider gives it to the library. */
export interface ProviderReply {
  content?: AiPart[];
  usage?: { inputTokens?: Counts; outputTokens?: Counts };
  finishReason?: { unified?: string };
  response?: { id?: string; modelId?: string };
}

export interface StreamPart extends AiPart, Pick<ProviderReply, 'usage' | 'finishReason'> {
  id?: string;
  modelId?: string;
  delta?: string;
  error?: unknown;
}

export function readReply({ content = [], usage, finishReason, response }: ProviderReply): ModelResponse {
  const { total: inputTokens, cacheRead: cachedInputTokens, cacheWrite: cacheWriteTokens } = usage?.inputTokens ?? {};
  const { total: outputTokens, reasoning: reasoningTokens } = usage?.outputTokens ?? {};
  const counts = { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, reasoningTokens };
  const own = content.filter((part) => !part.providerExecuted && part.type !== 'tool-result');
  return {
    model: response?.modelId,
    responseId: response?.id,
    finishReason: finishReason?.unified,
    output: [readMessage({ role: 'assistant', content: own })],
    usage: (inputTokens ?? outputTokens) === undefined ? undefined : counts,
  };
}

export function gatherParts(): Gatherer<StreamPart> {
  const parts = new Map<unknown, AiPart>();
  const reply: ProviderReply = {};
  let error: string | undefined;
  return {
    add(part) {
      const { type, id, modelId, delta = '', usage, finishReason, toolName, providerExecuted } = part;
      if (type === 'text-delta' || type === 'reasoning-delta') {
        const text = (parts.get(`${type} ${id}`)?.text ?? '') + delta;
        parts.set(`${type} ${id}`, { type: type.replace('-delta', ''), text });
      }
      if (type === 'tool-call') parts.set(part, part);
      if (type === 'response-metadata') reply.response = { id, modelId };
      if (type === 'finish') Object.assign(reply, { usage, finishReason });
      if (type === 'error') error = toText(Object(part.error).message ?? part.error);
      return toolName && !providerExecuted && type !== 'tool-result' ? [toolName] : [];
    },
    response: () => ({ ...readReply({ ...reply, content: [...parts.values()] }), error }),
  };
}
