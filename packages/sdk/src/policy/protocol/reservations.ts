import { z } from 'zod';
import { LIMIT_HOLDERS, MAX_WINDOW_MS } from '../limits/limit-schema.ts';
import { instant, requestIdSchema } from './fields.ts';

export const MAX_RELEASES = 1000;
const MAX_CALLS = 1000;
const MAX_CLAIMS = 200;

const areDistinct = (names: string[]): boolean => new Set(names).size === names.length;

/** Exact, as text. */
const decimal = z.string().regex(/^\d{1,24}(\.\d{1,18})?$/);

/** One call's share of one limit. */
const claimSchema = z.object({
  /** Claims with the same account share a total. Like the holder, it is stored only as a keyed hash. */
  account: z.string(),
  per: z.enum(LIMIT_HOLDERS),
  /** The id of the session or user, or the agent's name. */
  holder: z.string(),
  amount: decimal,
  /** Null for a share that is taken whatever has been used. */
  max: decimal.nullable(),
  windowMs: z.int().min(1).max(MAX_WINDOW_MS),
});

const callSchema = z.object({
  id: requestIdSchema,
  claims: z
    .array(claimSchema)
    .max(MAX_CLAIMS)
    .refine((claims) => areDistinct(claims.map(({ account }) => account)), 'An account is named twice'),
});

const releasedIds = z.array(requestIdSchema).max(MAX_RELEASES);

export const reservationSchema = z.object({
  /** Only from an application that was given a clock of its own. Otherwise the collector's counts. */
  at: instant.optional(),
  /** All get their shares, or none does. A repeat with the same ids gets the first answer, and counts once. */
  calls: z
    .array(callSchema)
    .min(1)
    .max(MAX_CALLS)
    .refine((calls) => areDistinct(calls.map(({ id }) => id)), 'Two calls have one id'),
  /** Asks what the answer would be, and takes nothing. */
  dryRun: z.boolean().default(false),
  /** Shares to give back first, so that a guard is never refused for what it still owes. */
  release: releasedIds.default([]),
});

export const reservationResultSchema = z.object({
  /** Whether the calls now hold their shares. */
  granted: z.boolean(),
  /** For each claim of each call: what was used before it, by the earlier calls of this request too. Empty for a call that was given back before it came. */
  used: z.array(z.array(decimal)),
});

export const releaseSchema = z.object({ ids: releasedIds });

export type ShareClaim = z.infer<typeof claimSchema>;
export type Reservation = z.infer<typeof reservationSchema>;
export type ReservationResult = z.infer<typeof reservationResultSchema>;
export type Release = z.infer<typeof releaseSchema>;
