import { z } from 'zod';

export const ERASURE_KINDS = ['user', 'session', 'value'] as const;
export type ErasureKind = (typeof ERASURE_KINDS)[number];

const text = z.string().min(1).max(4096);

export const erasureRequestSchema = z.strictObject({
  user: text.optional(),
  session: text.optional(),
  value: text.optional(),
  /** Without it nothing is removed, and the answer says what would be. */
  confirm: z.boolean().default(false),
});

export const erasureReportSchema = z.object({
  erased: z.boolean(),
  sessions: z.number(),
  /** The first of their ids. */
  sessionIds: z.array(z.string()),
  turns: z.number(),
  spans: z.number(),
  /** Incidents, approval requests and the like, by name. */
  related: z.record(z.string(), z.number()),
});

export type ErasureRequest = z.infer<typeof erasureRequestSchema>;
export type ErasureReport = z.infer<typeof erasureReportSchema>;
