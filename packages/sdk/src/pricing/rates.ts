/** Input includes both cache figures, and output includes reasoning. */
export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
}

/** Prices of a million tokens. Cache tokens with no rate cost as input, and reasoning as output. */
export interface Rates {
  input: number;
  output: number;
  cache_read?: number | undefined;
  cache_write?: number | undefined;
  reasoning?: number | undefined;
  /** Charged once a call. */
  request?: number | undefined;
  /** The true rates may differ. */
  estimated?: boolean | undefined;
}

/** What one model costs. Rates may depend on the size of the prompt and on the time. */
export interface Tariff {
  currency: string;
  source: 'configured' | 'list';
  /** It may not be the one that applies. */
  estimated?: boolean;
  ratesFor(inputTokens: number, atMs: number): Rates | null;
  /** For a service tier or a speed other than the standard one. Null when its rates are unknown. */
  tierRatesFor(tier: string, inputTokens: number, atMs: number): Rates | null;
}

export function scaled(rates: Rates, times: number): Rates {
  const { input, output, cache_read = input, cache_write = input, reasoning = output, request } = rates;
  return {
    input: input * times,
    output: output * times,
    cache_read: cache_read * times,
    cache_write: cache_write * times,
    reasoning: reasoning * times,
    request,
  };
}

const count = (tokens: number | undefined): number => (tokens && tokens > 0 && Number.isFinite(tokens) ? tokens : 0);

/** A tier whose rates are unknown is charged at the standard ones, as an estimate, so that a budget still counts it. */
export function charge(
  tariff: Tariff,
  usage: TokenUsage,
  atMs: number,
  tier: string | undefined,
): { amount: number; estimated: boolean } | null {
  const read = count(usage.cachedInputTokens);
  const written = count(usage.cacheWriteTokens);
  const reasoning = count(usage.reasoningTokens);
  const input = Math.max(count(usage.inputTokens), read + written);
  const output = Math.max(count(usage.outputTokens), reasoning);
  const ofTier = tier === undefined ? undefined : tariff.tierRatesFor(tier, input, atMs);
  const rates = ofTier ?? tariff.ratesFor(input, atMs);
  if (!rates) return null;
  const millionths =
    (input - read - written) * rates.input +
    read * (rates.cache_read ?? rates.input) +
    written * (rates.cache_write ?? rates.input) +
    (output - reasoning) * rates.output +
    reasoning * (rates.reasoning ?? rates.output);
  return {
    amount: Math.round((millionths + (rates.request ?? 0) * 1e6) * 1e6) / 1e12,
    estimated: ofTier === null || Boolean(rates.estimated || tariff.estimated),
  };
}
