import { z } from 'zod';
import { stepPlaceSchema } from '../api.ts';

const common = z.object({
  tool: z.string(),
  /** Of the argument. */
  path: z.string(),
  /** The calls that it answers, for a back-test's `calls`. */
  calls: z.array(stepPlaceSchema),
});

const remedySchema = z.discriminatedUnion('kind', [
  common.extend({
    kind: z.literal('untrusted_value'),
    when: z.string(),
    /** What the policy must mark as untrusted. */
    sources: z.array(z.object({ via: z.enum(['result', 'document', 'memory']), name: z.string().nullable() })),
  }),
  common.extend({ kind: z.literal('invented_id'), when: z.string() }),
  common.extend({
    kind: z.literal('split_amount'),
    sum: z.string(),
    /** It leaves out a call that is too large by itself, which the rules already stop. */
    when: z.string(),
    per: z.enum(['session', 'user']),
    window: z.enum(['24h', '7d']),
    /** The most that one call may have, and what the policy says of a call with more. */
    max: z.number(),
    outcome: z.enum(['deny', 'escalate']),
    /** What the calls add up to, and in how many sessions they are. */
    total: z.number(),
    sessions: z.number(),
  }),
]);

export const fixListSchema = z.object({ fixes: z.array(z.intersection(z.object({ id: z.string() }), remedySchema)) });

export type Remedy = z.infer<typeof remedySchema>;
export type FixList = z.infer<typeof fixListSchema>;
