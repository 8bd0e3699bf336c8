import { z } from 'zod';
import { turnFilterSchema } from '../../model/filter.ts';

const instant = z.iso.datetime();
const wordingSchema = z.object({ en: z.string(), zh: z.string() });

const readingSchema = z.object({
  text: wordingSchema,
  /** Turns for `count`, `any` and `spike`; a share of 1 for `rate`; an amount for `budget`; milliseconds for `silence`. */
  value: z.number().nullable(),
  /** Finds the sessions behind the value. */
  filter: turnFilterSchema,
});

const ruleSummarySchema = z.object({
  id: z.string(),
  name: wordingSchema,
  type: z.enum(['count', 'rate', 'spike', 'any', 'budget', 'silence']),
  condition: wordingSchema,
  channels: z.array(z.string()),
});

const deliverySchema = z.object({
  channel: z.string(),
  kind: z.enum(['alert.firing', 'alert.resolved', 'approval.requested', 'digest']),
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.number(),
  attemptedAt: instant.nullable(),
  nextAttemptAt: instant.nullable(),
  /** Why the last attempt failed. */
  error: wordingSchema.nullable(),
});

const digestSummarySchema = z.object({
  id: z.string(),
  name: wordingSchema,
  schedule: wordingSchema,
  channels: z.array(z.string()),
});

const alertSchema = z.object({
  id: z.number(),
  /** As it was when the alert fired, like `reading`. */
  rule: ruleSummarySchema,
  reading: readingSchema,
  /** Finds the sessions of the whole time for which the condition held. */
  filter: turnFilterSchema,
  firedAt: instant,
  resolvedAt: instant.nullable(),
  resolution: z.enum(['cleared', 'rule_removed']).nullable(),
  deliveries: z.array(deliverySchema),
});

export const alertPageSchema = z.object({ alerts: z.array(alertSchema), nextCursor: z.string().nullable() });

export const alertStatusSchema = z.object({
  rules: z.array(ruleSummarySchema.extend({ reading: readingSchema.nullable(), checkedAt: instant.nullable() })),
  /** `deliveries` are those of the latest edition. */
  digests: z.array(digestSummarySchema.extend({ nextAt: instant, deliveries: z.array(deliverySchema) })),
  channels: z.array(
    z.object({
      name: z.string(),
      type: z.enum(['webhook', 'slack', 'feishu', 'dingtalk', 'wecom']),
      announcesApprovals: z.boolean(),
      pending: z.number(),
      lastAttempt: deliverySchema.nullable(),
    }),
  ),
  firing: z.array(alertSchema),
});

export type Reading = z.infer<typeof readingSchema>;
export type RuleSummary = z.infer<typeof ruleSummarySchema>;
export type DigestSummary = z.infer<typeof digestSummarySchema>;
export type Delivery = z.infer<typeof deliverySchema>;
export type Alert = z.infer<typeof alertSchema>;
export type AlertPage = z.infer<typeof alertPageSchema>;
export type AlertStatus = z.infer<typeof alertStatusSchema>;
