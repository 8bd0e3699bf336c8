import { z } from 'zod';
import { FACETS } from '../../model/dimensions.ts';
import { FINDING_KINDS, identityShape, TURN_STATUSES, turnSchema } from '../../model/turn.ts';

export const sessionSummarySchema = z
  .object({
    id: z.string(),
    startedAt: z.iso.datetime(),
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
    findings: z.array(z.enum(FINDING_KINDS)),
    cost: z.record(z.string(), z.number()),
    unpricedCalls: z.number(),
    estimatedCalls: z.number(),
    /** The first turn that meets the search and the filters. */
    match: z.object({ traceId: z.string() }),
  })
  .meta({ id: 'SessionSummary' });

export const sessionListSchema = z.object({
  sessions: z.array(sessionSummarySchema),
  nextCursor: z.string().nullable(),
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

export type SessionSummary = z.infer<typeof sessionSummarySchema>;
export type SessionList = z.infer<typeof sessionListSchema>;
export type AddressValue = z.infer<typeof addressValueSchema>;
export type Facets = z.infer<typeof facetsSchema>;
