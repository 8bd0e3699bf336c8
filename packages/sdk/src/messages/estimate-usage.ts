import { toJson, toText } from '../support/to-text.ts';
import type { Message } from './messages.ts';
import type { ModelRequest, ModelResponse } from './model-exchange.ts';

/** Common tokenizers take about four characters of English, or one and a half of Chinese, for a token. */
const [TOKENS_PER_ASCII, TOKENS_PER_OTHER] = [0.25, 0.7];
const TOKENS_PER_MESSAGE = 4;

/** Fills in the counts that the provider left out, as it does for a chat stream and for any stream that is cut short. */
export function withUsage(request: ModelRequest, response: ModelResponse): ModelResponse {
  const { usage, output = [] } = response;
  if (usage?.inputTokens !== undefined && usage.outputTokens !== undefined) return response;
  const isEmpty = request.operation !== 'embeddings' && output.every(({ parts }) => parts.length === 0);
  if (isEmpty && usage?.inputTokens === undefined) return response;
  const asked = (): number =>
    tokensIn(request.system) +
    tokensIn(toJson(request.tools)) +
    count(request.input) +
    request.input.length * TOKENS_PER_MESSAGE;
  const inputTokens = usage?.inputTokens ?? Math.ceil(asked());
  const outputTokens = usage?.outputTokens ?? Math.ceil(count(output));
  return { ...response, usage: { ...usage, inputTokens, outputTokens }, estimated: true };
}

function count(messages: Message[]): number {
  let tokens = 0;
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type === 'tool_call') tokens += tokensIn(part.name) + tokensIn(toText(part.arguments));
    else if (part.type !== 'omitted')
      tokens += tokensIn(part.type === 'tool_call_response' ? part.response : part.content);
  }
  return tokens;
}

function tokensIn(value: unknown = ''): number {
  const text = typeof value === 'string' ? value : (toJson(value) ?? '');
  // A Chinese character takes two more bytes than an ASCII one.
  const others = (Buffer.byteLength(text) - text.length) / 2;
  return (text.length - others) * TOKENS_PER_ASCII + others * TOKENS_PER_OTHER;
}
