import { z } from 'zod';
import { policySourceSchema } from '../api.ts';

const text = z.string().nullable();

/** A policy's limits and marks. Null for a text that this collector cannot read. */
const outlineSchema = z
  .object({
    limits: z.array(
      z.object({
        id: z.string(),
        /** Null where it holds in all. */
        environment: text,
        /** Empty where it covers every tool. */
        tools: z.array(z.string()),
        when: text,
        /** Null where calls are counted. */
        sum: text,
        per: z.enum(['session', 'user', 'agent']),
        /** Its totals are the same for every agent. */
        windowMs: z.number().nullable(),
        max: z.number(),
        outcome: z.enum(['deny', 'escalate']),
      }),
    ),
    /** Null where no condition asks and the policy marks nothing. */
    untrusted: z.object({ tools: z.array(z.string()), documents: z.boolean(), memories: z.boolean() }).nullable(),
  })
  .nullable();

export const outlinedPolicySchema = policySourceSchema.extend({ outline: outlineSchema });

export type Outline = z.infer<typeof outlineSchema>;
