import type { Figures } from './figures.ts';

/** What Anthropic charges for each kind of token, as a multiple of its price for fresh input. */
const RATES = { cacheRead: 0.1, cacheWrite: 1.25, output: 5 };
/** Its prices for a million tokens are multiples of this. */
const PRICE_STEP_USD = 0.05;

/**
 * OpenLIT's Python SDK has left the cache out of input, and has put it in, with no version on the span to tell which.
 * Its cost comes from the true counts in both cases, so only the right reading of input gives a round price.
 */
export function costShowsCacheInside({ input, output, cacheRead, cacheWrite }: Figures, costUsd: unknown): boolean {
  if (typeof costUsd !== 'number' || input === null || input < cacheRead + cacheWrite) return false;
  const rest = RATES.cacheRead * cacheRead + RATES.cacheWrite * cacheWrite + RATES.output * (output ?? 0);
  const givesRoundPrice = (fresh: number): boolean => {
    const steps = (costUsd * 1e6) / (fresh + rest) / PRICE_STEP_USD;
    return Math.abs(steps - Math.round(steps)) < 1e-6;
  };
  return givesRoundPrice(input - cacheRead - cacheWrite) && !givesRoundPrice(input);
}
