import { z } from 'zod';
import { DISPLAY_NAMED, RANKED } from '../../model/dimensions.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { say, worded } from '../../model/wording.ts';
import { zoneSchema } from '../stats/api.ts';
import {
  atStakeSchema,
  changeSchema,
  costRowSchema,
  count,
  figuresSchema,
  insightSchema,
  instant,
  name,
  periodFiguresSchema,
  rankedSchema,
  ruleSchema,
  type shareSchema,
  timeRowSchema,
} from './api-parts.ts';

const PERIOD = /^(today|yesterday|last-week|[1-9]\d{0,3}[hd]|\d{4}-\d\d-\d\d\.\.\d{4}-\d\d-\d\d)$/;

export const dashboardQuerySchema = turnFilterSchema.extend({
  /** In `tz`. `from` and `to` take its place when either is given. */
  period: z
    .string()
    .regex(
      PERIOD,
      worded(
        say(
          'must be today, yesterday, last-week, a length such as 24h or 7d, or 2026-12-01..2026-12-07',
          '必须是 today、yesterday、last-week、24h 或 7d 这样的时长，或 2026-12-01..2026-12-07',
        ),
      ),
    )
    .default('7d'),
  tz: zoneSchema.default('UTC'),
  /** By default, hours for up to three days. */
  interval: z.enum(['hour', 'day']).optional(),
  /** The most rows in each ranked list. */
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
});

export const dashboardSchema = z.object({
  tz: z.string(),
  interval: z.enum(['hour', 'day']),
  current: periodFiguresSchema,
  /** One period earlier, and cut at the same point while the current one is unfinished. */
  previous: periodFiguresSchema,
  /** It is not fair when over a tenth of `previous` lies before recording began. Show no change then. */
  comparison: z.object({
    isFair: z.boolean(),
    /** Of the agent and environment filtered by. Null when it is fair, or when nothing was recorded in these periods. */
    firstRecordedAt: instant.nullable(),
  }),
  /** Under a filter on checks, what meets the other filters. The rates of interception are shares of these. */
  outOf: z.object({ turns: count, checks: count }).nullable(),
  /** The figures that the filter hides or decides by itself. Their counts are 0 and their rates 0 of 0: show none of them. */
  omitted: z.array(
    z.enum(['allow', 'deny', 'escalate', 'would_block', 'wait', ...figuresSchema.shape.rates.keyof().options]),
  ),
  atStake: atStakeSchema,
  /** The currencies of `atStake`, the one with the most checks first. Rules rank by them in this order. */
  stakeCurrencies: z.array(z.string()),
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
  /** The slowest first, by the 95th percentile. */
  responseTimes: z.record(z.enum(['agent', 'model', 'tool']), z.array(timeRowSchema)),
  taskTypes: z.array(z.object({ name, sessions: count, ...figuresSchema.shape })),
  /** Those that fired in this period or the one before, by the money at stake in their interceptions and then by their number. */
  rules: z.array(ruleSchema),
  /** The same for the checks that name no rule. */
  unnamedRule: ruleSchema.extend({ name: z.null() }).nullable(),
  /** Rules that allowed something, the busiest first. */
  allowingRules: z.array(z.object({ name: z.string(), allow: count })),
  insights: z.array(insightSchema),
  /** Display names, from the config and for the guard's own rules and categories. */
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

export type DashboardQuery = z.infer<typeof dashboardQuerySchema>;
export type Dashboard = z.infer<typeof dashboardSchema>;
export type Share = z.infer<typeof shareSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type PeriodFigures = z.infer<typeof periodFiguresSchema>;
export type RankedRow = z.infer<typeof rankedSchema>;
export type RuleRow<Name = string> = Omit<z.infer<typeof ruleSchema>, 'name'> & { name: Name };
export type CostRow = z.infer<typeof costRowSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Insight = z.infer<typeof insightSchema>;
export type TimeRow = z.infer<typeof timeRowSchema>;
export type AtStake = z.infer<typeof atStakeSchema>;
