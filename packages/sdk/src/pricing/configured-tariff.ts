import type { ModelPriceConfig } from './prices-schema.ts';
import { type Rates, scaled, type Tariff } from './rates.ts';
import { tierName } from './service-tier.ts';

/** How providers name a model's snapshots: `-2024-08-06`, `-20250929`, `-250615`, `-0125`, `-latest`. */
const SNAPSHOT = /[-@](\d{4}-\d\d-\d\d|\d{8}|\d{6}|\d{4}|latest)$/;

function matches(entry: ModelPriceConfig, provider: string, model: string): boolean {
  const wanted = entry.provider?.toLowerCase();
  if (wanted && provider !== wanted && !provider.startsWith(`${wanted}.`)) return false;
  const name = entry.model.toLowerCase();
  if (name.endsWith('*')) return model.startsWith(name.slice(0, -1));
  return model === name || model.replace(SNAPSHOT, '') === name;
}

/** The first of the user's entries that fits. `provider` and `model` are in lower case. */
export function configuredTariff(entries: readonly ModelPriceConfig[], provider: string, model: string): Tariff | null {
  const entry = entries.find((candidate) => matches(candidate, provider, model));
  if (!entry) return null;
  const tiers = (entry.tiers ?? []).toSorted((a, b) => b.above - a.above);
  const ratesFor = (inputTokens: number): Rates => tiers.find(({ above }) => inputTokens > above) ?? entry;
  const serviceTiers = new Map(Object.entries(entry.service_tiers ?? {}).map(([name, rate]) => [tierName(name), rate]));
  return {
    currency: entry.currency,
    source: 'configured',
    ratesFor,
    tierRatesFor(tier, inputTokens) {
      const stated = serviceTiers.get(tier) ?? null;
      return typeof stated === 'number' ? scaled(ratesFor(inputTokens), stated) : stated;
    },
  };
}
