import { z } from 'zod';
import { APPROVAL_OUTCOMES, RISKS } from '../conventions.ts';
import { instant, requestIdSchema } from './protocol/fields.ts';

export * from './protocol/bookmarks.ts';
export { requestIdSchema } from './protocol/fields.ts';
export * from './protocol/managed-policy.ts';
export * from './protocol/reservations.ts';

/**
 * What a guard asks of the collector. Bodies are JSON, the bearer token is the one that spans are sent with, and every
 * request is safe to repeat. The guard retries a network failure, a 429 and a 5xx, and takes any other status that is
 * not 2xx as final. Text passes the redactor before it is stored, like spans; ids and digests are stored as they are.
 */
export const AGENT_ROUTES = {
  /** PUT `ApprovalRequest` → `ApprovalState`. A repeat changes nothing; the same id with another digest is a 409. */
  openApproval: '/api/v1/agent/approvals/{id}',
  /** GET with `?waitMs=N` → `ApprovalState`, as soon as it is not pending or after N ms (at most `MAX_WAIT_MS`). Or 404. */
  readApproval: '/api/v1/agent/approvals/{id}',
  /** POST `Consumption` → `ConsumptionResult`, with 200 whether or not it was granted. Or 404. */
  consumeApproval: '/api/v1/agent/approvals/{id}/consume',
  /** POST `{}` → `ApprovalState`. The agent has stopped waiting, so a pending request expires, and an unused approval lapses. Or 404. */
  withdrawApproval: '/api/v1/agent/approvals/{id}/withdraw',
  /** PUT `ReviewRequest` → `{}`. An allowed call, sampled for a person to look at later. Nothing waits for it. */
  openReview: '/api/v1/agent/reviews/{id}',
  /** POST `SpendReport` → `SpendTotals`. */
  syncSpend: '/api/v1/agent/spend',
  /** POST `Reservation` → `ReservationResult`, with 200 whether or not it was granted. It is on disk by then. */
  reserve: '/api/v1/agent/reservations',
  /** POST `Release` → `{}`. It also holds against a reservation that arrives after it. */
  release: '/api/v1/agent/releases',
  /** POST `BookmarkReport` → `BookmarkNews`. */
  syncBookmarks: '/api/v1/agent/bookmarks',
  /** POST `PolicyRegistration` → `{}`. */
  registerPolicy: '/api/v1/agent/policies',
  /** POST `FollowerReport` → `{ orders }`. */
  followPolicy: '/api/v1/agent/managed-policy',
} as const;

export const MAX_WAIT_MS = 25_000;
/** How long a call that waits goes on trying to reach the collector: enough for a restart. */
export const OUTAGE_MS = 30_000;
/** The longest arguments, user's words or policy source, in UTF-16 code units. */
export const MAX_TEXT_LENGTH = 1_000_000;
/** A guard syncs its spend this often while it has turns running, so it sees another's at most twice this late. */
export const SPEND_SYNC_MS = 1000;
export const MAX_SPEND_ENTRIES = 1000;

const label = z.string().max(4000);
const longText = z.string().max(MAX_TEXT_LENGTH);
/**
 * HMAC-SHA-256 of the tool and its arguments, in hex. Its key never leaves the agent's side, so the digest gives no
 * way to guess an argument that redaction has hidden. The collector only compares it.
 */
const digest = z.string().regex(/^[0-9a-f]{64}$/);

export const reviewRequestSchema = z.object({
  traceId: z.string().regex(/^[0-9a-f]{32}$/),
  /** The trace id when the turn names no session. */
  sessionId: label,
  callId: label,
  agent: label.nullable(),
  /** Where `agent` is a sub-agent: the agent of its turn, whose team the request belongs to. */
  turnAgent: label.optional(),
  environment: label.nullable(),
  user: label.nullable(),
  /** The user's own words that began the turn. Null when the application records no content. */
  input: longText.nullable(),
  tool: label,
  /** JSON text: exactly what will run, or ran. Null only in a review, when the application records no content. */
  arguments: longText.nullable(),
  risk: z.enum(RISKS).nullable(),
  rule: label,
  reason: longText,
  category: label.nullable(),
  policyVersion: label,
  /** The money at stake, when the policy gives the tool a value. */
  stake: z.object({ amount: z.number(), currency: label }).optional(),
  /** By the agent's clock, as on its spans. For display only. */
  requestedAt: instant,
});

export const approvalRequestSchema = reviewRequestSchema.extend({
  arguments: longText,
  digest,
  /** This many different people must approve. One rejection settles it. */
  approversNeeded: z.int().min(1).max(2),
  /**
   * Counted by the collector's clock from the first PUT. A request that is pending by then has expired. Once approved,
   * it may be consumed for as long again, counted from the approval.
   */
  timeoutMs: z
    .int()
    .min(1)
    .max(366 * 86_400_000),
  /**
   * True when the call waits in the agent's process, which polls until the request is settled: once the polls have stopped
   * for longer than `OUTAGE_MS`, it expires. False for a ticket, which outlives its process. If absent, the agent's spans tell.
   */
  waits: z.boolean().optional(),
});

export const approvalStateSchema = z.object({
  id: requestIdSchema,
  status: z.enum(['pending', ...APPROVAL_OUTCOMES]),
  /** Who has approved so far; or, once rejected, who rejected. */
  approvers: z.array(z.string()),
  /** The approvers' comments, one a line. */
  comment: z.string().nullable(),
  expiresAt: instant,
  /** When it stopped being pending. */
  decidedAt: instant.nullable(),
});

export const consumptionSchema = z.object({
  digest,
  /** New for each attempt to run the call, and the same on a retry of this request. */
  consumerId: requestIdSchema,
});

export const consumptionResultSchema = z.object({
  /**
   * `granted` goes to the first consumer of an approved request, atomically, and again to that `consumerId` alone.
   * The others, in the order in which they are tested, change nothing: `mismatch` (another digest), `not_approved`,
   * `used` (another consumer had it) and `stale` (approved longer ago than `timeoutMs`, or for an agent that has gone).
   */
  result: z.enum(['granted', 'mismatch', 'not_approved', 'used', 'stale']),
  approval: approvalStateSchema,
});

const amounts = z.record(z.string().min(1).max(16), z.number().min(0));

export const spendReportSchema = z.object({
  /** One guard, for the life of its process. */
  reporterId: requestIdSchema,
  entries: z
    .array(
      z.object({
        scope: z.enum(['session', 'day']),
        /** Opaque: a hash of the session id, or of the agent, the environment and the date. */
        key: requestIdSchema,
        /**
         * By currency, all that this reporter has spent under the key, so far. The collector keeps the largest figure
         * for each reporter, scope, key and currency, so a repeated or late report does no harm. `{}` only reads.
         * It may forget a key 35 days after its last report.
         */
        spent: amounts,
      }),
    )
    .max(MAX_SPEND_ENTRIES),
});

export const spendTotalsSchema = z.object({
  /** For each entry, in order: the sum over every reporter but this one. */
  others: z.array(amounts),
});

/** Sent as a guard takes up a policy. The collector keeps one record for each version and source, with who used it and when. */
export const policyRegistrationSchema = z.object({
  version: label,
  /** YAML or JSON that `parsePolicy` reads. */
  source: longText,
  agent: label.nullable(),
  environment: label.nullable(),
  /** By the agent's clock. */
  loadedAt: instant,
});

export type ReviewRequest = z.infer<typeof reviewRequestSchema>;
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;
export type ApprovalState = z.infer<typeof approvalStateSchema>;
export type Consumption = z.infer<typeof consumptionSchema>;
export type ConsumptionResult = z.infer<typeof consumptionResultSchema>;
export type SpendReport = z.infer<typeof spendReportSchema>;
export type SpendTotals = z.infer<typeof spendTotalsSchema>;
export type PolicyRegistration = z.infer<typeof policyRegistrationSchema>;
