import { RISKS } from '@navlog/sdk/conventions';
import { z } from 'zod';
import { FINDING_KINDS, TURN_STATUSES } from './turn.ts';

const name = z.string().max(1024);

export const instantSchema = z.iso.datetime({
  offset: true,
  error: 'must be an ISO 8601 instant, such as 2026-12-01T00:00:00Z',
});

/**
 * What the session list and the dashboard both filter by, so that their counts agree. One turn must meet every condition,
 * and one check in it must meet all the conditions on checks.
 */
export const turnFilterSchema = z.object({
  /** On the turn's start: `from` is inclusive and `to` exclusive. */
  from: instantSchema.optional(),
  to: instantSchema.optional(),
  agent: name.optional(),
  environment: name.optional(),
  user: name.optional(),
  taskType: name.optional(),
  model: name.optional(),
  status: z.enum(TURN_STATUSES).optional(),
  finding: z.enum([...FINDING_KINDS, 'any']).optional(),
  /** The turn cost at least this in `currency`, or in any one currency when that is not given. */
  minCost: z.coerce.number().nonnegative().optional(),
  currency: name.optional(),
  /** A tool that was checked, or, when no other condition on checks is given, one that ran. */
  tool: name.optional(),

  /** The first three are enforced verdicts. `intercepted` is deny or escalate, and `checked` is any verdict. */
  outcome: z.enum(['allow', 'deny', 'escalate', 'would_block', 'intercepted', 'checked']).optional(),
  rule: name.optional(),
  category: name.optional(),
  risk: z.enum(RISKS).optional(),
  policyVersion: name.optional(),
  approval: z.enum(['approved', 'rejected', 'expired', 'unknown', 'pending']).optional(),
});

export type TurnFilter = z.infer<typeof turnFilterSchema>;
