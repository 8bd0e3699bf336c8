import { z } from 'zod';
import { byKey, choicesOf, LABELS } from './dimensions.ts';
import { stepSchema } from './step.ts';

export const TURN_STATUSES = choicesOf('status');
export const FINDING_KINDS = choicesOf('finding').filter((kind) => kind !== 'any');

/** What names a turn or a session, as part of its schema. */
export const identityShape = {
  ...byKey(LABELS, () => z.string().nullable()),
  user: z.string().nullable(),
  tags: z.record(z.string(), z.string()),
};

const findingSchema = z.object({
  kind: z.enum(FINDING_KINDS),
  /** The steps that show it, the one to look at first leading. */
  stepIds: z.array(z.string()),
  /** Names and figures for the explanation, such as `tool` or `times`. Never transcript text. */
  facts: z.record(z.string(), z.union([z.string(), z.number()])),
});

const conflictSchema = z.object({
  /** The step that counts. Null when its span gives none. */
  stepId: z.string().nullable(),
  /** The name of its span. */
  name: z.string(),
  /** `version`: its span was sent again, changed. `decision`: another span gives its approval or call another outcome. */
  kind: z.enum(['version', 'decision']),
  /** The trace that holds the other, when it is not this one. */
  otherTraceId: z.string().optional(),
  /** Of the one that counts, and of the other. Null when it is not known. */
  arrivedAt: z.iso.datetime().nullable(),
  otherArrivedAt: z.iso.datetime().nullable(),
  /** The first few, with `outcome` leading. A long value is cut to where it differs, and a missing one is null. */
  differences: z.array(z.object({ field: z.string(), counted: z.string().nullable(), other: z.string().nullable() })),
});

export const turnSchema = z
  .object({
    traceId: z.string(),
    sessionId: z.string(),
    startedAt: z.iso.datetime(),
    durationMs: z.number(),
    spanCount: z.number(),
    ...identityShape,
    status: z.enum(TURN_STATUSES),
    error: z.string().nullable(),
    /** This turn's own text, not the history. */
    input: z.string().nullable(),
    answer: z.string().nullable(),
    usage: z.object({
      modelCalls: z.number(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      cachedInputTokens: z.number(),
      /** Some of the counts are estimates. */
      estimated: z.literal(true).optional(),
    }),
    /** By currency, never converted. */
    cost: z.record(z.string(), z.number()),
    /** Model calls whose cost is unknown, and so is missing from `cost`. */
    unpricedCalls: z.number(),
    /** Model calls whose share of `cost` is an estimate. */
    estimatedCalls: z.number(),
    /** Use against each limit. `name` is the limit's key in the policy file, and time is in milliseconds. */
    budget: z.array(
      z.object({
        scope: z.enum(['turn', 'session', 'day']),
        name: z.string(),
        used: z.number(),
        limit: z.number(),
        currency: z.string().optional(),
      }),
    ),
    /**
     * `wrong_clock`: a time is implausible, or a span ends before it starts. `no_content`: no text was exported.
     * `lost_tags`: some `decision.tag.*` attributes were past the limit, or had a key or value that no tag may have.
     * `set_aside`: the trace is stored but cannot be read as a turn, and this only stands in for it.
     * `usage_mismatch`: a model call's token counts disagree. `unknown_outcome`: a decision's word is not one that is known.
     * `unknown_value`: the money at stake in a call could not be read.
     */
    warnings: z.array(
      z.enum([
        'wrong_clock',
        'missing_spans',
        'no_content',
        'lost_tags',
        'set_aside',
        'usage_mismatch',
        'unknown_outcome',
        'unknown_value',
      ]),
    ),
    findings: z.array(findingSchema),
    /** What arrived later and contradicts the turn. It is kept, and does not count. Absent when there is none. */
    conflicts: z.array(conflictSchema).optional(),
    /** On a gateway's turn that counts no call and is kept for its verdicts: the trace id of the agent's own turn. */
    countedIn: z.string().optional(),
    /** In time order. */
    steps: z.array(stepSchema),
  })
  .meta({ id: 'Turn' });

export type Turn = z.infer<typeof turnSchema>;
export type TurnStatus = Turn['status'];
export type Finding = z.infer<typeof findingSchema>;
export type Conflict = z.infer<typeof conflictSchema>;
export type FindingKind = Finding['kind'];

/** The facts of `invented_id`. Its first step is the call's, or the verdict's or approval's when the call did not run. */
export type ArgumentFacts = {
  tool: string;
  /** Of the argument, such as `flights[0].flight_number`. */
  path: string;
  /** `stopped`: it was refused, or still waits for a person. */
  call: 'ran' | 'failed' | 'stopped';
};

/** The facts of `untrusted_value`. The source may be in an earlier turn, and is left out for a reader who may not see that. */
export type UntrustedValueFacts = ArgumentFacts & {
  via: 'result' | 'document' | 'memory';
  /** The name of the tool, the store of documents or the memory. */
  source?: string;
  sourceTraceId?: string;
  sourceStepId?: string;
};
