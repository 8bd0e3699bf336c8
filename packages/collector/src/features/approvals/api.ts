import { APPROVAL_OUTCOMES, RISKS } from '@navlog/sdk/conventions';
import { z } from 'zod';
import { valueOriginSchema } from '../../model/origins.ts';
import { DOUBTS } from '../alerts/wording/message.ts';

const text = z.string().nullable();
const instant = z.iso.datetime();

export const MAX_COMMENT_CHARS = 2000;

const voteSchema = z.object({ approver: z.string(), approved: z.boolean(), comment: text, at: instant });

/** What a list shows of the call. */
const callSummarySchema = z.object({
  callId: z.string(),
  agent: text,
  /** Where `agent` is a sub-agent: the agent of its turn. */
  turnAgent: z.string().optional(),
  environment: text,
  tool: z.string(),
  risk: z.enum(RISKS).nullable(),
  rule: z.string(),
  category: text,
  policyVersion: z.string(),
  /** The money at stake. Absent when the policy gives the tool no value, or it could not be worked out. */
  stake: z.object({ amount: z.number(), currency: z.string() }).optional(),
  requestedAt: instant,
  /** The beginning of the user's words. */
  preview: text,
  /** `untrusted`: only an untrusted source gave a value. `invented`: an id has no origin. Absent until that is known. */
  doubts: z.array(z.enum(DOUBTS)).optional(),
});

const callContentSchema = z.object({
  input: text,
  arguments: text,
  reason: z.string(),
  /** Text in these that looks like a marker or a note of the redactor's, but that the agent sent as it stands. */
  imitations: z.array(z.string()).optional(),
});

const inboxItemSchema = callSummarySchema.extend({
  id: z.string(),
  /** A `review` is of a call that has run. Nothing waits for it, and it does not expire. */
  kind: z.enum(['approval', 'review']),
  status: z.enum(['pending', ...APPROVAL_OUTCOMES]),
  traceId: z.string(),
  sessionId: z.string(),
  user: text,
  approversNeeded: z.number(),
  votes: z.array(voteSchema),
  expiresAt: instant.nullable(),
  decidedAt: instant.nullable(),
  /** The agent stopped waiting, so the request expired, or its approval lapsed. */
  withdrawn: z.boolean(),
  /** When the agent took the approval in order to run the call. */
  usedAt: instant.nullable(),
  /** What has become of an approval. `lapsed`: it was never used, and no longer can be. Null unless a call was approved. */
  use: z.enum(['usable', 'used', 'lapsed']).nullable(),
  /** The last moment at which an approval can be used, or could have been. Null once it is used, or its agent has given up. */
  usableUntil: instant.nullable(),
});

export const inboxDetailSchema = inboxItemSchema.extend({
  ...callContentSchema.shape,
  /** The latest other requests of the same user, or of the session when it names no user. */
  related: z.array(inboxItemSchema),
});

export const requestOriginsSchema = z.object({
  /** The call's step in the asking turn. Null while that turn's spans have not arrived, and nothing is known. */
  stepId: text,
  /** JSON text: what the policy saw, with the use of each limit. */
  context: text,
  values: z.array(z.object({ ...valueOriginSchema.shape, doubt: z.enum(DOUBTS).optional() })),
});

export const inboxViewSchema = z.enum(['waiting', 'reviews', 'history']);
export const inboxPageSchema = z.object({ items: z.array(inboxItemSchema), nextCursor: text });
export const inboxCountsSchema = z.object({ waiting: z.number(), reviews: z.number() });

export const decisionSchema = z.object({
  decision: z.enum(['approve', 'reject']),
  comment: z.string().trim().max(MAX_COMMENT_CHARS).optional(),
  /** Needed with the secret of an open collector's run. A token or a company sign-in has its own name. */
  approver: z.string().trim().max(100).optional(),
});

export type Vote = z.infer<typeof voteSchema>;
export type CallSummary = z.infer<typeof callSummarySchema>;
export type CallContent = z.infer<typeof callContentSchema>;
export type InboxItem = z.infer<typeof inboxItemSchema>;
export type InboxDetail = z.infer<typeof inboxDetailSchema>;
export type RequestOrigins = z.infer<typeof requestOriginsSchema>;
export type InboxView = z.infer<typeof inboxViewSchema>;
export type InboxPage = z.infer<typeof inboxPageSchema>;
export type InboxCounts = z.infer<typeof inboxCountsSchema>;
export type DecisionRequest = z.infer<typeof decisionSchema>;
