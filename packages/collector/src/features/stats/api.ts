import { IANAZone } from 'luxon';
import { z } from 'zod';
import { instantSchema } from '../../model/filter.ts';
import { say, worded } from '../../model/wording.ts';

export const zoneSchema = z
  .string()
  .max(64)
  .refine(
    (name) => IANAZone.isValidZone(name),
    worded(say('must be an IANA time zone, such as Asia/Shanghai', '应为 IANA 时区，例如 Asia/Shanghai')),
  );

export const statsQuerySchema = z.object({
  from: instantSchema.optional(),
  to: instantSchema.optional(),
  tz: zoneSchema.default('UTC'),
  interval: z.enum(['hour', 'day']).default('day'),
});

const totalsSchema = z
  .object({
    spans: z.number(),
    sessions: z.number(),
    turns: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    verdicts: z.object({ allow: z.number(), deny: z.number(), escalate: z.number() }),
    wouldBlock: z.number(),
  })
  .meta({ id: 'Totals' });

export const statsSchema = z.object({
  totals: totalsSchema,
  series: z.array(totalsSchema.extend({ start: z.iso.datetime() })),
  /** False when some of the totals lie outside the series: under a wrong clock, or before its longest length. */
  seriesComplete: z.boolean(),
});

export type StatsQuery = z.infer<typeof statsQuerySchema>;
export type Stats = z.infer<typeof statsSchema>;
