import { z } from 'zod';

export const count = z.number();
export const instant = z.iso.datetime();
export const name = z.string().nullable();
export const shareSchema = z.object({ part: count, whole: count });
/** By currency. Those with a rate in the config are added to its currency. */
const cost = z.record(z.string(), z.number());
const approvals = z.object({ approved: count, rejected: count, expired: count, unknown: count, pending: count });

export const figuresSchema = z
  .object({
    turns: count,
    checks: count,
    verdicts: z.object({ allow: count, deny: count, escalate: count, would_block: count }),
    /** What became of the enforced escalations. */
    approvals,
    rates: z.object({
      interceptedChecks: shareSchema,
      interceptedTurns: shareSchema,
      autonomy: shareSchema,
      approval: shareSchema,
      completion: shareSchema,
    }),
    cost,
    /** Model calls whose cost is unknown. */
    unpricedCalls: count,
    /** Model calls whose share of `cost` is an estimate. */
    estimatedCalls: count,
  })
  .meta({ id: 'DashboardFigures' });

export const periodFiguresSchema = z.object({
  from: instant,
  to: instant,
  ...figuresSchema.shape,
  /** Of decided escalations. Null when there were none. */
  waitMs: z.object({ median: z.number(), p90: z.number() }).nullable(),
});

export const rankedSchema = z
  .object({
    name,
    deny: count,
    escalate: count,
    would_block: count,
    /** How many sessions the list gives for this name and each `outcome`. */
    sessions: z.object({ deny: count, escalate: count, would_block: count, intercepted: count }),
  })
  .meta({ id: 'DashboardRow' });

const stakeSchema = z.object({
  /** The checks that had a value, retries included. */
  checks: count,
  /** The actions that had a value. Each counts once, however often it was tried. */
  actions: count,
  /** By currency, and never converted. */
  amounts: z.record(z.string(), z.number()),
});

/** An action that was both blocked and sent to a person counts once in `intercepted`. */
export const atStakeSchema = z
  .object({ deny: stakeSchema, escalate: stakeSchema, would_block: stakeSchema, intercepted: stakeSchema })
  .meta({ id: 'DashboardAtStake' });

export const ruleSchema = rankedSchema.extend({
  name: z.string(),
  atStake: atStakeSchema,
  approvals,
  markedWrong: count,
  /** The turns in which it fired, for each point of `series`. */
  trend: z.array(count),
  lastFiredAt: instant,
});

export const costRowSchema = z.object({ name, calls: count, cost, unpricedCalls: count });

export const timeRowSchema = z.object({
  name,
  /** The agent's turns, or the calls of the model or tool. */
  total: count,
  /** Those of them whose time is known. With none, the times are null. */
  measured: count,
  medianMs: z.number().nullable(),
  p95Ms: z.number().nullable(),
});

export const changeSchema = z.object({
  kind: z.enum(['policyVersion', 'model']),
  value: z.string(),
  at: instant,
  agents: z.array(z.string()),
});

export const insightSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('nearly_always_approved'), rule: z.string(), approved: shareSchema }),
  z.object({ kind: z.literal('often_wrong'), rule: z.string(), wrong: shareSchema }),
  /** `expected` is how many more turns it would have fired in at its earlier rate. */
  z.object({ kind: z.literal('quiet'), rule: z.string(), lastFiredAt: instant, expected: count }),
  /** Shares of turns: those in which the rule fired or, with a null rule, those that were intercepted. */
  z.object({
    kind: z.literal('shift'),
    rule: name,
    changes: z.array(changeSchema),
    before: shareSchema,
    after: shareSchema,
  }),
]);
