import type { Usage } from '../../messages/messages.ts';
import type { ModelResponse } from '../../messages/model-exchange.ts';
import type { Counts } from './shapes.ts';

/** The top-level counts leave out a compaction, an advisor, and a model that declined before another answered. */
export function readUsage(usage: Counts, model: string | undefined): Pick<ModelResponse, 'usage' | 'consulted'> {
  const iterations = usage.iterations ?? [];
  const fellBack = iterations.some(({ type }) => type === 'fallback_message');
  const { own = [], others = [] } = Object.groupBy(iterations, ({ type, model: sampled = model }) =>
    type === 'advisor_message' || (fellBack && type === 'message' && sampled !== model) ? 'others' : 'own',
  );
  const hasReply = own.some(({ type }) => type !== 'compaction');
  return {
    usage: { ...sum(hasReply ? own : [usage, ...own]), reasoningTokens: usage.output_tokens_details?.thinking_tokens },
    consulted: others.map((counts) => ({ model: counts.model ?? '', usage: sum([counts]) })),
  };
}

function sum(counts: Counts[]): Usage {
  const total = (key: keyof Counts & `${string}_tokens`): number =>
    counts.reduce((tokens, each) => tokens + (each[key] ?? 0), 0);
  const [cachedInputTokens, cacheWriteTokens] = [
    total('cache_read_input_tokens'),
    total('cache_creation_input_tokens'),
  ];
  // Anthropic counts cached tokens apart from the input, and the conventions count them in it.
  const inputTokens = total('input_tokens') + cachedInputTokens + cacheWriteTokens;
  const isOutputKnown = counts.some(({ output_tokens }) => output_tokens != null);
  return {
    inputTokens,
    outputTokens: isOutputKnown ? total('output_tokens') : undefined,
    cachedInputTokens,
    cacheWriteTokens,
  };
}
