import { z } from 'zod';

const amount = z.number().nonnegative();
const currency = z
  .string()
  .regex(/^[A-Za-z]{3,12}$/, 'Expected a currency code such as USD or CNY')
  .toUpperCase();

/** Each is the price of a million tokens. */
const ratesShape = {
  input: amount,
  output: amount,
  cache_read: amount.optional(),
  cache_write: amount.optional(),
  reasoning: amount.optional(),
};

const modelPriceSchema = z.strictObject({
  model: z
    .string()
    .trim()
    .regex(/^([^*]+\*?|\*)$/, 'Expected a model name, with * only at its end'),
  provider: z.string().trim().min(1).optional(),
  currency,
  ...ratesShape,
  tiers: z.array(z.strictObject({ above: z.int().positive(), ...ratesShape })).optional(),
  /** By the name of a service tier or a speed: a multiple of the standard rates, or rates of its own. */
  service_tiers: z.record(z.string(), z.union([amount, z.strictObject(ratesShape)])).optional(),
});

/** The `prices:` section of the config file. */
export const pricesSchema = z.strictObject({
  models: z.array(modelPriceSchema).default([]),
  tools: z.record(z.string(), z.strictObject({ amount, currency })).default({}),
});

export type PricesConfig = z.infer<typeof pricesSchema>;
export type ModelPriceConfig = z.infer<typeof modelPriceSchema>;
