import type { Usage } from './dialect.ts';
import { fieldsOf, quantity } from './values.ts';

/** Far above any context window, and low enough that sums over millions of calls stay exact. */
const MAX_TOKENS = 2_000_000_000;

export function tokens(value: unknown): number | null {
  const count = value === undefined ? null : quantity(value, MAX_TOKENS);
  return count === null ? null : Math.round(count);
}

export interface ReportedTokens {
  input: unknown;
  output: unknown;
  cacheRead?: unknown;
  cacheWrite?: unknown;
  reasoning?: unknown;
  total?: unknown;
  /** The producer is known to leave the cache out of `input`. */
  inputExcludesCache?: boolean;
}

/**
 * Makes input include the cache, and output include reasoning. Where the producer's habit is not known, the figures
 * tell: a part cannot exceed its whole, and a total shows what was left out.
 */
export function normaliseUsage(reported: ReportedTokens): Usage | null {
  const input = tokens(reported.input);
  const output = tokens(reported.output);
  if (input === null && output === null) return null;
  const cachedInputTokens = tokens(reported.cacheRead) ?? 0;
  const cacheWriteTokens = tokens(reported.cacheWrite) ?? 0;
  const reasoningTokens = tokens(reported.reasoning) ?? 0;
  let inputTokens = input ?? 0;
  let outputTokens = output ?? 0;

  const cache = cachedInputTokens + cacheWriteTokens;
  const leftOut = (tokens(reported.total) ?? 0) - inputTokens - outputTokens;
  const bothLeftOut = leftOut === cache + reasoningTokens;
  if (reported.inputExcludesCache || cache > inputTokens || leftOut === cache || bothLeftOut) inputTokens += cache;
  if (reasoningTokens > outputTokens || leftOut === reasoningTokens || bothLeftOut) outputTokens += reasoningTokens;
  return { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, reasoningTokens };
}

/** The `usage` object of an OpenAI, Anthropic or LangChain response. */
export function responseUsage(value: unknown): Usage | null {
  const usage = fieldsOf(value);
  const input = fieldsOf(usage.prompt_tokens_details ?? usage.input_tokens_details ?? usage.input_token_details);
  const output = fieldsOf(usage.completion_tokens_details ?? usage.output_tokens_details ?? usage.output_token_details);
  return normaliseUsage({
    input: usage.prompt_tokens ?? usage.input_tokens,
    output: usage.completion_tokens ?? usage.output_tokens,
    cacheRead:
      input.cached_tokens ?? input.cache_read ?? usage.cache_read_input_tokens ?? usage.prompt_cache_hit_tokens,
    cacheWrite: input.cache_creation ?? usage.cache_creation_input_tokens,
    reasoning: output.reasoning_tokens ?? output.reasoning,
    total: usage.total_tokens,
    inputExcludesCache:
      usage.prompt_tokens === undefined && (usage.cache_read_input_tokens ?? usage.cache_creation_input_tokens) != null,
  });
}
