import { configuredTariff } from './configured-tariff.ts';
import { listTariff } from './list-tariff.ts';
import type { PricesConfig } from './prices-schema.ts';
import { charge, type Tariff, type TokenUsage } from './rates.ts';

export interface Price {
  amount: number;
  currency: string;
  /** `configured` by the user, or from the built-in price `list`. */
  source: 'configured' | 'list';
}

export interface ModelCall {
  provider?: string | null | undefined;
  model: string | null | undefined;
  usage: TokenUsage;
  /** Where the call was sent, which can show that the model is self-hosted. */
  server?: { address: string; port?: number | undefined } | undefined;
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
const MAX_NAME_LENGTH = 300;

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

  function tariffOf(provider: string, model: string): Tariff | null {
    const known = tariffs.get(model)?.get(provider);
    if (known !== undefined) return known;
    if (provider.length + model.length > MAX_NAME_LENGTH) return null;
    if (++remembered > MAX_REMEMBERED_MODELS) {
      tariffs.clear();
      remembered = 1;
    }
    const names = [provider.trim().toLowerCase(), model.trim().toLowerCase()] as const;
    const tariff = configuredTariff(models, ...names) ?? listTariff(...names);
    tariffs.set(model, (tariffs.get(model) ?? new Map()).set(provider, tariff));
    return tariff;
  }

  return {
    priceModelCall({ provider, model, usage, atMs }) {
      const tariff = model ? tariffOf(provider ?? '', model) : null;
      const amount = tariff && charge(tariff, usage, atMs);
      return tariff && amount !== null ? { amount, currency: tariff.currency, source: tariff.source } : null;
    },
    priceToolCall(name) {
      const price = tools.get(name);
      return price ? { amount: price.amount, currency: price.currency, source: 'configured' } : null;
    },
  };
}
