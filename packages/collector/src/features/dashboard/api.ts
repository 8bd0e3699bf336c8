import { z } from 'zod';
import { DISPLAY_NAMED, RANKED } from '../../model/dimensions.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { zoneSchema } from '../stats/api.ts';

const PERIOD = /^(today|yesterday|last-week|[1-9]\d{0,3}[hd]|\d{4}-\d\d-\d\d\.\.\d{4}-\d\d-\d\d)$/;

export const dashboardQuerySchema = turnFilterSchema.extend({
  /** In `tz`. `from` and `to` take its place when either is given. */
  period: z
    .string()
    .regex(PERIOD, 'must be today, yesterday, last-week, a length such as 24h or 7d, or 2026-12-01..2026-12-07')
    .default('7d'),
  tz: zoneSchema.default('UTC'),
  /** By default, hours for up to three days. */
  interval: z.enum(['hour', 'day']).optional(),
  /** The most rows in each ranked list. */
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
});

const count = z.number();
const instant = z.iso.datetime();
const name = z.string().nullable();
const share = z.object({ part: count, whole: count });
/** By currency. Those with a rate in the config are added to its currency. */
const cost = z.record(z.string(), z.number());
const approvals = z.object({ approved: count, rejected: count, expired: count, unknown: count, pending: count });

const figuresSchema = z
  .object({
    turns: count,
    checks: count,
    verdicts: z.object({ allow: count, deny: count, escalate: count, would_block: count }),
    /** What became of the enforced escalations. */
    approvals,
    rates: z.object({
      interceptedChecks: share,
      interceptedTurns: share,
      autonomy: share,
      approval: share,
      completion: share,
    }),
    cost,
    /** Model calls whose cost is unknown. */
    unpricedCalls: count,
    /** Model calls whose share of `cost` is an estimate. */
    estimatedCalls: count,
  })
  .meta({ id: 'DashboardFigures' });

const periodFiguresSchema = z.object({
  from: instant,
  to: instant,
  ...figuresSchema.shape,
  /** Of decided escalations. Null when there were none. */
  waitMs: z.object({ median: z.number(), p90: z.number() }).nullable(),
});

const rankedSchema = z
  .object({
    name,
    deny: count,
    escalate: count,
    would_block: count,
    /** How many sessions the list gives for this name and each `outcome`. */
    sessions: z.object({ deny: count, escalate: count, would_block: count, intercepted: count }),
  })
  .meta({ id: 'DashboardRow' });

const ruleSchema = rankedSchema.extend({
  name: z.string(),
  approvals,
  markedWrong: count,
  /** The turns in which it fired, for each point of `series`. */
  trend: z.array(count),
  lastFiredAt: instant,
});

const costRowSchema = z.object({ name, calls: count, cost, unpricedCalls: count });

const changeSchema = z.object({
  kind: z.enum(['policyVersion', 'model']),
  value: z.string(),
  at: instant,
  agents: z.array(z.string()),
});

const insightSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('nearly_always_approved'), rule: z.string(), approved: share }),
  z.object({ kind: z.literal('often_wrong'), rule: z.string(), wrong: share }),
  /** `expected` is how many more turns it would have fired in at its earlier rate. */
  z.object({ kind: z.literal('quiet'), rule: z.string(), lastFiredAt: instant, expected: count }),
  /** Shares of turns: those in which the rule fired or, with a null rule, those that were intercepted. */
  z.object({ kind: z.literal('shift'), rule: name, changes: z.array(changeSchema), before: share, after: share }),
]);

export const dashboardSchema = z.object({
  tz: z.string(),
  interval: z.enum(['hour', 'day']),
  current: periodFiguresSchema,
  /** One period earlier, and cut at the same point while the current one is unfinished. */
  previous: periodFiguresSchema,
  /** How many sessions the list gives for each `outcome`, for each `approval` of an escalation, and for a status. */
  sessions: z.record(
    z.enum([
      'all',
      'checked',
      'allow',
      'deny',
      'escalate',
      'would_block',
      'intercepted',
      'approved',
      'rejected',
      'expired',
      'unknown',
      'pending',
      'completed',
    ]),
    count,
  ),
  series: z.array(periodFiguresSchema),
  changes: z.array(changeSchema),
  /** By interceptions, then would-blocks. `user` is empty without the `view` permission. */
  breakdowns: z.record(z.enum(RANKED), z.array(rankedSchema)),
  costs: z.record(z.enum(['model', 'tool', 'agent']), z.array(costRowSchema)),
  taskTypes: z.array(z.object({ name, sessions: count, ...figuresSchema.shape })),
  /** Those that fired in this period or the one before. */
  rules: z.array(ruleSchema),
  /** Rules that allowed something, the busiest first. */
  allowingRules: z.array(z.object({ name: z.string(), allow: count })),
  insights: z.array(insightSchema),
  /** Display names, from the config. */
  names: z.array(
    z.object({
      label: z.enum(DISPLAY_NAMED),
      value: z.string(),
      en: z.string(),
      zh: z.string(),
    }),
  ),
  /** What one unit of each other currency was counted as. */
  conversion: z.object({ currency: z.string(), rates: z.record(z.string(), z.number()) }).nullable(),
});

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

export type DashboardQuery = z.infer<typeof dashboardQuerySchema>;
export type Dashboard = z.infer<typeof dashboardSchema>;
export type Share = z.infer<typeof share>;
export type Figures = z.infer<typeof figuresSchema>;
export type PeriodFigures = z.infer<typeof periodFiguresSchema>;
export type RankedRow = z.infer<typeof rankedSchema>;
export type RuleRow = z.infer<typeof ruleSchema>;
export type CostRow = z.infer<typeof costRowSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Insight = z.infer<typeof insightSchema>;
export type WrongBlockList = z.infer<typeof wrongBlockListSchema>;
