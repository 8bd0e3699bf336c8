import { z } from 'zod';
import { byKey, DIMENSIONS, DISPLAY_NAMED } from '../../model/dimensions.ts';

const text = z.string().trim().min(1).max(200);
const currency = z.string().trim().toUpperCase().min(1).max(32);

const displayName = z.union([text, z.strictObject({ en: text.optional(), zh: text.optional() })], {
  error: 'Expected a name, or { en: …, zh: … }',
});

const displayNames = z.record(z.string(), displayName).default({});

export const dashboardConfigSchema = z
  .strictObject({
    ...byKey(
      DISPLAY_NAMED.map((key) => DIMENSIONS[key].displayNames),
      () => displayNames,
    ),
    currency: currency.optional(),
    /** What one unit of each other currency is worth in `currency`. */
    rates: z.record(currency, z.number().positive()).default({}),
  })
  .superRefine(({ currency: target, rates }, context) => {
    if (target === undefined && Object.keys(rates).length > 0)
      context.addIssue({
        code: 'custom',
        path: ['rates'],
        message: 'Rates need a currency to convert into, such as currency: CNY',
      });
    if (target !== undefined && Object.hasOwn(rates, target) && rates[target] !== 1)
      context.addIssue({
        code: 'custom',
        path: ['rates', target],
        message: `${target} is the currency that the others are converted into`,
      });
  });

export type DashboardConfig = z.output<typeof dashboardConfigSchema>;
export type WithDashboard = { dashboard: DashboardConfig };
