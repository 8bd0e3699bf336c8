import { z } from 'zod';
import { FACETS } from '../../model/dimensions.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { SESSION_SORTS } from '../../model/session-order.ts';
import { FINDING_KINDS, identityShape, TURN_STATUSES, turnSchema } from '../../model/turn.ts';
import { zoneSchema } from '../stats/api.ts';

export const sessionFilterSchema = turnFilterSchema.extend({
  /** The zone of a `from` or `to` that has no offset. By default UTC. */
  tz: zoneSchema.optional(),
});

export const sessionSearchSchema = sessionFilterSchema.extend({
  q: z.string().trim().optional(),
  /** By default `newest`. The others give the largest first. */
  sort: z.enum(SESSION_SORTS).optional(),
});

export const sessionSummarySchema = z
  .object({
    id: z.string(),
    startedAt: z.iso.datetime(),
    /** From the start of its first turn to the end of its last, pauses included. */
    durationMs: z.number(),
    turnCount: z.number(),
    /** Each from the first turn that has it. */
    ...identityShape,
    /** The status of its latest turn. */
    status: z.enum(TURN_STATUSES),
    /** The beginning of the request of the `match` turn. */
    input: z.string().nullable(),
    /**
     * A letter a step over its first turns, with a space between turns: `i` input, `p` plan or model, `v` allow, `d` deny,
     * `e` escalate, `w` would-block, `t` tool, memory or retrieval, `x` failed tool, `a` answer.
     */
    chain: z.string(),
    verdicts: z.object({ allow: z.number(), deny: z.number(), escalate: z.number() }),
    wouldBlock: z.number(),
    /** How the checks that went to a person were answered. */
    approvals: z.object({ approved: z.number(), rejected: z.number(), expired: z.number(), unknown: z.number() }),
    findings: z.array(z.enum(FINDING_KINDS)),
    cost: z.record(z.string(), z.number()),
    /** The same at the dashboard's rates, by which it is sorted. Null when they convert none of it. */
    convertedCost: z.record(z.string(), z.number()).nullable(),
    unpricedCalls: z.number(),
    estimatedCalls: z.number(),
    /** The first turn that meets the search and the filters. */
    match: z.object({ traceId: z.string() }),
  })
  .meta({ id: 'SessionSummary' });

export const sessionListSchema = z.object({
  sessions: z.array(sessionSummarySchema),
  nextCursor: z.string().nullable(),
  /** Under `sort=cost`, the currencies that sessions are ranked in. Several have no rate between them, and come in this order. */
  rankedIn: z.array(z.string()),
});

export const sessionPageSchema = z.object({
  id: z.string(),
  turns: z.array(turnSchema),
  nextCursor: z.string().nullable(),
});

/** `expired` of the `total` are counted on the dashboard but no longer listed, because retention removed their content. */
export const sessionCountSchema = z.object({ total: z.number(), expired: z.number() });

/** The commonest values of late, for a filter's menu. */
export const facetsSchema = z.record(z.enum(FACETS), z.array(z.string()));

/** The words of a search as they are stored, with a marker for each sensitive value, for finding the matching step. */
export const searchEchoSchema = z.object({ text: z.string(), markers: z.array(z.string()) });

export const addressValueSchema = z.object({
  /** Any route takes it in the place of the text, under the same name. */
  value: z.string(),
  /** The text as it would have been stored. Null if the caller may not read it, or it was sealed under another key. */
  shown: z.string().nullable(),
});

/** One server-sent event of the live stream. Null means that too many sessions changed to list. */
export interface LiveEvent {
  sessionIds: string[] | null;
}

export type SessionSearchQuery = z.infer<typeof sessionSearchSchema>;
export type SessionSummary = z.infer<typeof sessionSummarySchema>;
export type SessionList = z.infer<typeof sessionListSchema>;
export type AddressValue = z.infer<typeof addressValueSchema>;
export type Facets = z.infer<typeof facetsSchema>;
