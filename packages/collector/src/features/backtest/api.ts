import { OUTCOMES } from '@navlog/sdk/conventions';
import { z } from 'zod';
import { byKey, DECLARED } from '../../model/dimensions.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { say, worded } from '../../model/wording.ts';

const text = z.string().nullable();
const instant = z.iso.datetime();

const grantSchema = z.object({ role: z.string(), tool: z.string(), expiresAt: instant, reason: text });

const policyVersionSchema = z.object({
  /** Two texts under one version name have different ids. */
  id: z.string(),
  version: z.string(),
  /** Its text held sensitive values, which are markers in the stored copy. */
  redacted: z.boolean(),
  firstLoadedAt: instant,
  lastLoadedAt: instant,
  /** `current`: this is the version that the agent loaded last in that environment. */
  uses: z.array(z.object({ agent: text, environment: text, current: z.boolean() })),
});

export const policyListSchema = z.object({
  versions: z.array(policyVersionSchema),
  /** Those of the current versions, by expiry. */
  grants: z.array(grantSchema.extend({ version: z.string() })),
});

export const policySourceSchema = z.object({ id: z.string(), version: z.string(), source: z.string() });

/** The longest policy that the API tries out, in UTF-16 code units. The command line has no such limit. */
const MAX_CANDIDATE_LENGTH = 200_000;
const TOO_LONG = worded(
  say(`A policy may have ${MAX_CANDIDATE_LENGTH} characters`, `策略最多 ${MAX_CANDIDATE_LENGTH} 个字符`),
);

/** As a baseline: the verdicts that were given at the time, by whichever version. */
export const RECORDED = 'recorded';

export const trafficFilterSchema = turnFilterSchema.pick(
  byKey(['from', 'to', ...DECLARED, 'policyVersion'], () => true as const),
);

export const stepPlaceSchema = z.object({ traceId: z.string().regex(/^[0-9a-f]{32}$/), stepId: z.string().max(200) });

export const MAX_WATCHED_CALLS = 100;

/** A key that was ignored would leave the result looking filtered. */
export const suggestionRequestSchema = trafficFilterSchema.strict();

export const backtestRequestSchema = suggestionRequestSchema.extend({
  source: z.string().max(MAX_CANDIDATE_LENGTH, TOO_LONG),
  baseline: z
    .string()
    .min(1)
    .max(1000)
    .optional()
    .describe(`The id or name of the version to compare with, or "${RECORDED}". By default, the version in force.`),
  /** Also report on this session by itself, whatever the filter. */
  session: z.string().max(4000).optional(),
  calls: z
    .array(stepPlaceSchema)
    .max(MAX_WATCHED_CALLS)
    .default([])
    .describe("Also say what becomes of these calls, such as a fix's, whatever the filter."),
  /** How many checks to list for each kind of change. */
  examples: z.int().min(0).max(200).default(50),
});

export const CHANGE_KINDS = ['blocked', 'escalated', 'allowed', 'undetermined'] as const;

const exampleSchema = z.object({
  sessionId: z.string(),
  traceId: z.string(),
  stepId: z.string(),
  at: instant,
  /** The beginning of the arguments or the text. */
  preview: text,
  reason: z.string(),
});

/** Checks that change in the same way, for the same rule. */
const changeSchema = z.object({
  kind: z.enum(CHANGE_KINDS),
  stage: z.enum(['input', 'tool', 'output']),
  tool: text,
  /** The baseline's outcome, or else the recorded one. `unchecked`: it went ahead with no verdict. */
  before: z.enum([...OUTCOMES, 'unchecked', 'undetermined']),
  rule: z.string(),
  /** The rule could not be evaluated on these checks, which denies them. */
  fault: z.boolean(),
  count: z.number(),
  /** The newest. */
  examples: z.array(exampleSchema),
});

const differencesSchema = z.object({
  counts: z.record(z.enum(CHANGE_KINDS), z.number()),
  /** By kind, then the largest first. Past 500 of them, further ones are in `counts` only. */
  changes: z.array(changeSchema),
});

const comparisonSchema = differencesSchema.extend({
  /** Tool calls, and inputs and answers at the stages that have rules. */
  checks: z.number(),
  calls: z.number(),
  /** Tool calls that had no verdict. */
  uncheckedCalls: z.number(),
  counts: z.record(z.enum([...CHANGE_KINDS, 'unchanged']), z.number()),
  /** Null when there were no calls. `after` counts no undetermined call as allowed, and `afterAtMost` all that may be. */
  autonomy: z
    .object({
      before: z.number(),
      /** Given where the baseline leaves calls undetermined. */
      beforeAtMost: z.number().optional(),
      after: z.number(),
      afterAtMost: z.number(),
    })
    .nullable(),
});

const reportSchema = comparisonSchema.extend({
  version: z.string(),
  /** The version that the candidate was compared with. Null when it was compared with the record. */
  baseline: policySourceSchema.omit({ source: true }).nullable(),
  /** Edited keys whose effect is not replayed, such as `budgets.turn.tool_calls`. With no stored version, all that are set. */
  untested: z.array(z.string()),
  /** Checks that the edit leaves alone, and that the baseline itself would judge otherwise than they were. */
  drift: differencesSchema.nullable(),
  /** Compared with its record. Null when none was asked for, or it has no content. */
  session: comparisonSchema.extend({ id: z.string() }).nullable(),
  /** What the candidate says of the calls that were asked about, of those that still have content. */
  watched: z.array(stepPlaceSchema.extend({ sessionId: z.string(), outcome: z.enum([...OUTCOMES, 'undetermined']) })),
  /** How many sessions have each kind of change, besides the one asked for and those of `watched`. Null without either. */
  otherSessions: z.record(z.enum(CHANGE_KINDS), z.number()).nullable(),
});

const suggestedPolicySchema = z.object({ source: z.string() });

/** A line of a long answer. Progress is in traces. The last line is the result or an error. */
function eventOf<Result extends z.ZodType>(result: Result) {
  return z.union([
    z.object({ done: z.number(), total: z.number() }),
    z.object({ result }),
    z.object({ error: z.string() }),
  ]);
}

export const backtestEventSchema = eventOf(reportSchema);
export const suggestionEventSchema = eventOf(suggestedPolicySchema);

export type StepPlace = z.infer<typeof stepPlaceSchema>;
export type Grant = z.infer<typeof grantSchema>;
export type PolicyVersion = z.infer<typeof policyVersionSchema>;
export type PolicyList = z.infer<typeof policyListSchema>;
export type PolicySource = z.infer<typeof policySourceSchema>;
export type TrafficFilter = z.infer<typeof trafficFilterSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Differences = z.infer<typeof differencesSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type BacktestReport = z.infer<typeof reportSchema>;
export type SuggestedPolicy = z.infer<typeof suggestedPolicySchema>;
export type WorkEvent<Result> = { done: number; total: number } | { result: Result } | { error: string };
