import type { ConditionalPrice, ModelPrice } from '@pydantic/genai-prices';
import type { Listing } from './find-listing.ts';
import { type Rates, scaled, type Tariff } from './rates.ts';

const DAY_MS = 86_400_000;

/**
 * Multiples of the standard rates that the list lacks, from Anthropic's and Google's pricing pages. Google
 * gives only a range for `priority`.
 */
const MULTIPLES = [
  { provider: 'anthropic', models: /^claude-opus-4-[67]$/, tier: 'fast', times: 6 },
  { provider: 'anthropic', models: /^claude-opus-(4-8|5|5-5)$/, tier: 'fast', times: 2 },
  { provider: 'google', models: /^gemini/, tier: 'priority', times: 1.8, estimated: true },
];

function whenItApplies({ constraint }: ConditionalPrice): (atMs: number) => boolean {
  if (!constraint) return () => true;
  if (constraint.type === 'start_date') {
    const startMs = Date.parse(constraint.start_date);
    return (atMs) => atMs >= startMs;
  }
  const fromMs = Date.parse(`1970-01-02T${constraint.start_time}`) % DAY_MS;
  const toMs = Date.parse(`1970-01-02T${constraint.end_time}`) % DAY_MS;
  return (atMs) => (atMs - fromMs + DAY_MS) % DAY_MS < (toMs - fromMs + DAY_MS) % DAY_MS;
}

function rate(price: ModelPrice[string], inputTokens: number): number | undefined {
  if (typeof price !== 'object') return price;
  return price.tiers.findLast(({ start }) => inputTokens > start)?.price ?? price.base;
}

function ratesOf(prices: ModelPrice, inputTokens: number): Rates | null {
  const input = rate(prices.input_mtok, inputTokens);
  if (input === undefined) return null;
  return {
    input,
    output: rate(prices.output_mtok, inputTokens) ?? 0,
    cache_read: rate(prices.cache_read_mtok, inputTokens),
    cache_write: rate(prices.cache_write_mtok, inputTokens),
    reasoning: rate(prices.output_reasoning_mtok, inputTokens),
    request: (rate(prices.requests_kcount, inputTokens) ?? 0) / 1000,
  };
}

/** Gemini's `flex` costs what its batches do. */
function variantName({ provider }: Listing, tier: string): string {
  return provider.id === 'google' && tier === 'flex' ? 'batch' : tier;
}

/** The library checks its whole table of units on every call, which is too slow for ingest, so its rates are read here. */
export function listTariff(listing: Listing): Tariff {
  const { provider, model, doubtful = false } = listing;
  const dated = <Entry extends ConditionalPrice>(entry: Entry): Entry & { appliesAt(atMs: number): boolean } => ({
    ...entry,
    appliesAt: whenItApplies(entry),
  });
  const periods = (Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }]).map(dated);
  const variants = (model.price_variants ?? []).map(dated);
  const multiples = MULTIPLES.filter((entry) => entry.provider === provider.id && entry.models.test(model.id));
  // A reseller, such as Azure, has the maker's standard rates and tiers of its own.
  const resold = !provider.models.includes(model);
  const pricesAt = (atMs: number): ModelPrice =>
    (periods.findLast(({ appliesAt }) => appliesAt(atMs)) ?? periods[0])?.prices ?? {};
  return {
    currency: 'USD',
    source: 'list',
    estimated: doubtful,
    ratesFor: (inputTokens, atMs) => ratesOf(pricesAt(atMs), inputTokens),
    tierRatesFor(tier, inputTokens, atMs) {
      const name = variantName(listing, tier);
      const variant = variants.find(
        ({ when, appliesAt }) => (when.service_tier ?? when.processing) === name && appliesAt(atMs),
      );
      const rates = ratesOf({ ...pricesAt(atMs), ...variant?.prices }, inputTokens);
      if (rates && variant) return { ...rates, estimated: resold };
      const multiple = multiples.find((entry) => entry.tier === tier);
      return rates && multiple ? { ...scaled(rates, multiple.times), estimated: multiple.estimated } : null;
    },
  };
}
