import { ORIGIN_KINDS } from '@navlog/sdk/origins';
import { z } from 'zod';

export const valueOriginSchema = z
  .object({
    /** Such as `payment_id` or `flights[0].flight_number`. */
    path: z.string(),
    /** As text. A long one is cut, and ends in `…`. */
    value: z.string(),
    /** `unknown`: the value was not stored, or it is in no stored text and some of the session's was not stored. */
    from: z.enum([...ORIGIN_KINDS, 'unknown']),
    /** The step that first held it. For a prompt that has no step of its own, the model call that was sent it. */
    traceId: z.string().nullable(),
    stepId: z.string().nullable(),
    /** When it is from a tool: what gave it, and the name of that tool, store or memory. */
    via: z.enum(['result', 'document', 'memory']).optional(),
    name: z.string().optional(),
    /** Its only origins are untrusted. */
    untrusted: z.literal(true).optional(),
    /** How that step holds it, where one of the two is a marker and the other is not, or is that of a longer value. */
    foundAs: z.string().optional(),
  })
  .meta({ id: 'ValueOrigin' });

const callOriginsSchema = z.object({ stepId: z.string(), values: z.array(valueOriginSchema) });

export const turnOriginsSchema = z.object({
  /** One for each tool step, in order. */
  calls: z.array(callOriginsSchema),
  /** The calls that did not run in this turn, each under the id of its verdict or approval. */
  stopped: z.array(callOriginsSchema),
});

/** The arguments of later calls that one step was the origin of, in time order. */
export const usesSchema = z.object({
  uses: z.array(
    z.object({
      traceId: z.string(),
      stepId: z.string(),
      tool: z.string(),
      path: z.string(),
      value: z.string(),
      foundAs: z.string().optional(),
      untrusted: z.literal(true).optional(),
      /** The call did not run. */
      stopped: z.literal(true).optional(),
    }),
  ),
});

export type ValueOrigin = z.infer<typeof valueOriginSchema>;
export type TurnOrigins = z.infer<typeof turnOriginsSchema>;
export type Uses = z.infer<typeof usesSchema>;
