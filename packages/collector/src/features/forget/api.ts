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
  /** How long the answer waits for the job to be done. */
  waitSeconds: z.number().min(0).max(600).default(30),
});

const countsSchema = z.object({
  sessions: z.number(),
  turns: z.number(),
  spans: z.number(),
  /** Incidents, approval requests and the like, by name. */
  related: z.record(z.string(), z.number()),
  /** Fingerprints of the keys that were given up. What they turned into markers could not be looked for. */
  lostKeys: z.array(z.string()),
  /** The managed policies that hold the value and are in use, so that it stays in them. Absent when there is none. */
  keptIn: z.array(z.string()).optional(),
});

const waitSchema = z.object({
  reason: z.enum(['key', 'reader', 'writer', 'snapshot', 'lock', 'privilege', 'retry']),
  /** The keys' fingerprints, the connection or table, or the error. */
  detail: z.string(),
});

export const erasureJobSchema = countsSchema.extend({
  id: z.number(),
  kind: z.enum(ERASURE_KINDS),
  actor: z.string(),
  /** While it is `clearing`, the rows are deleted and the files may hold copies. It has `failed` when its key was lost. */
  state: z.enum(['searching', 'clearing', 'done', 'failed']),
  /** From 0 to 1. */
  searched: z.number(),
  waitingFor: waitSchema.nullable(),
  requestedAt: z.string(),
  endedAt: z.string().nullable(),
});

export const erasureReportSchema = countsSchema.extend({
  /** True only once no copy is left. */
  erased: z.boolean(),
  /** The first of the sessions' ids. */
  sessionIds: z.array(z.string()),
  /** Null without `confirm`. */
  job: erasureJobSchema.nullable(),
});

export const erasureListSchema = z.object({
  /** The latest hundred, after all that are unfinished. */
  jobs: z.array(erasureJobSchema),
  /** Nothing can be erased until this collector is given these, or they are given up. */
  missingKeys: z.array(z.string()),
  lostKeys: z.array(z.string()),
});

export type ErasureRequest = Partial<Record<ErasureKind, string>>;
export type ErasureCounts = z.infer<typeof countsSchema>;
export type ErasureWait = z.infer<typeof waitSchema>;
export type ErasureJob = z.infer<typeof erasureJobSchema>;
export type ErasureReport = z.infer<typeof erasureReportSchema>;
