import { z } from 'zod';

export const policiesConfigSchema = z.strictObject({
  second_person: z
    .union([z.boolean(), z.array(z.string().min(1)).min(1)], {
      error: 'Expected true, false, or a list of environments such as [production]',
    })
    .default(false),
});

export type WithPolicies = { policies: z.output<typeof policiesConfigSchema> };

/** A policy for every environment governs the listed ones too. */
export function needsSecondPerson({ policies }: WithPolicies, environment: string | null): boolean {
  const { second_person: where } = policies;
  if (typeof where === 'boolean') return where;
  return environment === null || where.some((name) => name.toLowerCase() === environment.toLowerCase());
}
