import { z } from 'zod';
import { MAX_AMOUNT } from '../../support/read-stake.ts';
import { durationSchema } from '../duration.ts';
import { expression, name, oneOrMore, wording } from '../schema-parts.ts';

export const LIMIT_HOLDERS = ['session', 'user', 'agent'] as const;
/** The longest window, and how far back a session's limit with no window looks. */
export const MAX_WINDOW_MS = 366 * 86_400_000;

const MAX = 'Expected a number from 0 to under a trillion';

const limitSchema = z.strictObject({
  id: name,
  tool: oneOrMore(name).optional().describe('Names, where * stands for any text. Without it, every tool.'),
  when: expression.optional().describe('A CEL condition. The limit covers only the calls for which it holds.'),
  sum: expression.optional().describe('A CEL expression such as args.amount. Without it, calls are counted.'),
  per: z.enum(LIMIT_HOLDERS).describe('Who has a total of their own.'),
  window: durationSchema
    .refine((ms) => ms <= MAX_WINDOW_MS, 'A window can be 366d at most')
    .optional()
    .describe("How far back the total looks, up to 366d. Only a session's limit may have none."),
  max: z.number().min(0, MAX).lt(MAX_AMOUNT, MAX).describe('The total may reach this, and not pass it.'),
  outcome: z.enum(['deny', 'escalate']).default('deny').describe('For a call that would pass the limit.'),
  category: name.optional(),
  reason: z.string().optional().describe('Recorded with the verdict.'),
  message: wording.optional().describe('What the model is told.'),
});

export const limitsSchema = z.array(limitSchema).max(100);

export type LimitData = z.output<typeof limitSchema>;
export type Per = (typeof LIMIT_HOLDERS)[number];
