import { configuredTariff } from './configured-tariff.ts';
import { findListing } from './find-listing.ts';
import { listTariff } from './list-tariff.ts';
import type { PricesConfig } from './prices-schema.ts';
import { charge, type Tariff, type TokenUsage } from './rates.ts';
import type { Server } from './self-hosted.ts';
import { tierName } from './service-tier.ts';

export interface Price {
  amount: number;
  currency: string;
  /** `configured` by the user, or from the built-in price `list`. */
  source: 'configured' | 'list';
  /** The rates that apply are not known for sure, and the nearest known ones stand in. */
  estimated?: true;
}

export interface ModelCall {
  provider?: string | null | undefined;
  model: string | null | undefined;
  usage: TokenUsage;
  /** Where the call was sent, which can show that the model is self-hosted. */
  server?: Server | undefined;
  /** The provider's own word, such as `flex` or `priority`. */
  serviceTier?: string | undefined;
  /** Anthropic's `usage.speed`. */
  speed?: string | undefined;
  /** When the call was made. Some prices change by date or by time of day. */
  atMs: number;
}

/** Null means that the price is unknown, never that the call was free. */
export interface PriceBook {
  priceModelCall(call: ModelCall): Price | null;
  priceToolCall(name: string): Price | null;
}

const MAX_REMEMBERED_MODELS = 2_000;
const MAX_NAME_LENGTH = 600;

/**
 * Prices calls from the user's own prices and then from the built-in list, with no network.
 *
 * @example
 * createPriceBook().priceModelCall({ model: 'gpt-4o-mini', usage: { inputTokens: 900, outputTokens: 40 }, atMs: Date.now() });
 */
export function createPriceBook(config: Partial<PricesConfig> = {}): PriceBook {
  const models = config.models ?? [];
  const tools = new Map(Object.entries(config.tools ?? {}));
  const tariffs = new Map<string, Map<string, Tariff | null>>();
  let remembered = 0;

  function tariffOf(provider: string, model: string, server: Server | undefined): Tariff | null {
    const route = server ? `${provider}\n${server.address}\n${server.port}` : provider;
    const known = tariffs.get(model)?.get(route);
    if (known !== undefined) return known;
    if (route.length + model.length > MAX_NAME_LENGTH) return null;
    if (++remembered > MAX_REMEMBERED_MODELS) {
      tariffs.clear();
      remembered = 1;
    }
    const names = [provider.trim().toLowerCase(), model.trim().toLowerCase()] as const;
    const listing = findListing(...names, server && { ...server, address: server.address.toLowerCase() });
    const tariff = configuredTariff(models, ...names) ?? (listing ? listTariff(listing) : null);
    tariffs.set(model, (tariffs.get(model) ?? new Map()).set(route, tariff));
    return tariff;
  }

  return {
    priceModelCall({ provider, model, usage, server, serviceTier, speed, atMs }) {
      const tariff = model ? tariffOf(provider ?? '', model, server) : null;
      const [tier, pace] = [tierName(serviceTier), tierName(speed)];
      const charged = tariff && charge(tariff, usage, atMs, pace ?? tier);
      if (!tariff || !charged) return null;
      const price: Price = { amount: charged.amount, currency: tariff.currency, source: tariff.source };
      // No provider publishes a rate for a speed within a tier.
      if (charged.estimated || (tier && pace && tier !== pace)) price.estimated = true;
      return price;
    },
    priceToolCall(name) {
      const price = tools.get(name);
      return price ? { amount: price.amount, currency: price.currency, source: 'configured' } : null;
    },
  };
}
