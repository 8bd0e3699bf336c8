import { z } from 'zod';
import { count, instant, name } from '../api-parts.ts';

export const wrongMarksSchema = z.object({ stepIds: z.array(z.string()) });

export const wrongBlockListSchema = z.object({
  total: count,
  /** The latest turns first. `expired` ones have lost their content to retention. */
  blocks: z.array(
    z.object({
      sessionId: z.string(),
      traceId: z.string(),
      stepId: z.string(),
      startedAt: instant,
      rule: name,
      tool: name,
      expired: z.boolean(),
    }),
  ),
});

export type WrongBlockList = z.infer<typeof wrongBlockListSchema>;
