import { OUTCOMES, RECORDED_APPROVAL_OUTCOMES, RISKS, STAGES } from '@navlog/sdk/conventions';
import { z } from 'zod';

const text = z.string().nullable();

const stepBase = z.object({
  /** Unique in its turn, and the same on every projection: the span id, with a suffix where one span gives several steps. */
  id: z.string(),
  startedAt: z.iso.datetime(),
  durationMs: z.number(),
  /** Worked out from messages, with no span of its own. */
  inferred: z.literal(true).optional(),
  /** Begun, and not seen to end. */
  running: z.literal(true).optional(),
  /** Long text is cut to a preview here; the turn's own route has it whole. */
  preview: z.literal(true).optional(),
  /** The sub-agent that took the step, and how deep it nests (from 1). Absent for the turn's own agent. */
  subAgent: z.object({ name: z.string(), depth: z.number() }).optional(),
  /** The node of a graph that took the step. */
  node: z.string().optional(),
});

const callBase = stepBase.extend({
  /** A policy was in force and did not get to check the call. The text says why. */
  unchecked: z.string().optional(),
  /** A gateway's report of a call that the agent's own trace counts. It is in no total of this turn. */
  countedElsewhere: z.literal(true).optional(),
});

const decisionBase = stepBase.extend({
  /** When the collector received it. Absent where that is not known, as for what 0.1.0 stored. */
  arrivedAt: z.iso.datetime().optional(),
  /** How long after its own end it arrived, when that is more than ten minutes. */
  lateMs: z.number().optional(),
});

/** Anyone may have written what the step gave. Absent where its span does not say. */
const untrusted = z.boolean().optional();

const costSchema = z.object({
  amount: z.number(),
  currency: z.string(),
  /** `reported` by the producer, `configured` by the user, or from the built-in price `list`. */
  source: z.enum(['reported', 'configured', 'list']),
  /** It rests on estimated token counts, or on rates that may not be the ones charged. */
  estimated: z.literal(true).optional(),
});

const messageSchema = z.object({
  role: z.string(),
  parts: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.enum(['text', 'reasoning', 'other']), text: z.string() }),
      z.object({ type: z.literal('tool_call'), callId: text, name: z.string(), arguments: text }),
      z.object({ type: z.literal('tool_result'), callId: text, result: text }),
    ]),
  ),
});

const textStep = stepBase.extend({ kind: z.enum(['input', 'answer']), text: z.string() });

const planStep = stepBase.extend({
  kind: z.literal('plan'),
  summary: text,
  items: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      tool: text,
      dependsOn: z.array(z.string()),
      /** `untracked`: the item names no tool and no call names it, so nothing shows whether it was done. */
      status: z.enum(['done', 'failed', 'blocked', 'waiting', 'running', 'never_reached', 'untracked']),
      /** The step that gave the item its status. */
      settledBy: text,
      /** In an inferred plan, the model call that asked for the tool. */
      askedBy: z.string().optional(),
    }),
  ),
});

const modelStep = callBase.extend({
  kind: z.literal('model'),
  provider: text,
  model: text,
  responseId: text,
  embedding: z.literal(true).optional(),
  /** Both are in the provider's own words, such as `flex` and `fast`. */
  serviceTier: z.string().optional(),
  speed: z.string().optional(),
  firstTokenMs: z.number().optional(),
  /** Null when the producer reported none. Input includes both cache figures, and output includes reasoning. */
  usage: z
    .object({
      inputTokens: z.number(),
      outputTokens: z.number(),
      cachedInputTokens: z.number(),
      cacheWriteTokens: z.number(),
      reasoningTokens: z.number(),
      /** Worked out from the length of the text, since the provider gave no counts. */
      estimated: z.literal(true).optional(),
    })
    .nullable(),
  /** Null means unpriced, never free. */
  cost: costSchema.nullable(),
  error: text,
  /** Only when asked for. The input begins with the system instructions. */
  messages: z.object({ input: z.array(messageSchema), output: z.array(messageSchema) }).optional(),
  /** Comes with the messages. Both are JSON text: an object of settings, and a list of tool definitions. */
  request: z.object({ settings: text, tools: text }).optional(),
});

const verdictStep = decisionBase.extend({
  kind: z.literal('verdict'),
  outcome: z.enum(OUTCOMES),
  enforced: z.boolean(),
  /** The would-block of a policy on trial. The policy in force has a verdict of its own. */
  trial: z.literal(true).optional(),
  rule: text,
  reason: text,
  category: text,
  stage: z.enum(STAGES).nullable(),
  policyVersion: text,
  risk: z.enum(RISKS).nullable(),
  tool: text,
  callId: text,
  arguments: text,
  /** JSON text: what the policy saw. */
  context: text,
  /** The money at stake in the call. Absent when none was stated, or it could not be read. */
  stake: z.object({ amount: z.number(), currency: z.string() }).optional(),
  /** The policy's mark on the tool. */
  untrusted,
  toolStepId: text,
  approvalStepId: text,
});

const approvalStep = decisionBase.extend({
  kind: z.literal('approval'),
  approvalId: text,
  outcome: z.enum([...RECORDED_APPROVAL_OUTCOMES, 'pending']),
  approver: text,
  comment: text,
  /** From the question to the decision. Absent while pending, and when the spans do not show it. */
  waitMs: z.number().optional(),
  /** The trace id of the later turn that resumed with this decision. */
  decidedIn: z.string().optional(),
  tool: text,
  callId: text,
  verdictStepId: text,
});

const toolStep = callBase.extend({
  kind: z.literal('tool'),
  name: z.string(),
  callId: text,
  arguments: text,
  result: text,
  error: text,
  risk: z.enum(RISKS).nullable(),
  cost: costSchema.nullable(),
  planItemId: text,
  verdictStepId: text,
  /** The model's provider ran it, within a model call. */
  providerRun: z.literal(true).optional(),
  untrusted,
});

const memoryStep = stepBase.extend({
  kind: z.literal('memory'),
  operation: z.enum(['read', 'write', 'delete']),
  key: text,
  value: text,
  /** What a search of the memory asked for. */
  query: z.string().optional(),
  error: z.string().optional(),
  /** The id of the tool call that backs the value, and that call's step when it is in this turn. */
  source: text,
  sourceStepId: text,
  /** Its producer has no way to name a source, so the lack of one says nothing. */
  sourceUnknown: z.literal(true).optional(),
  untrusted,
});

const documentSchema = z.object({
  id: text,
  content: text,
  score: z.number().nullable(),
  source: text,
  /** Its place among a reranker's candidates, from 1. */
  formerRank: z.number().optional(),
});

const retrievalStep = stepBase.extend({
  kind: z.literal('retrieval'),
  query: text,
  /** Null when they were not recorded, and empty when none was found. */
  documents: z.array(documentSchema).nullable(),
  /** The index or knowledge base that was searched. */
  store: z.string().optional(),
  /** The step put documents in a new order. `candidates` is how many it was given. */
  rerank: z.object({ model: text, candidates: z.number().nullable() }).optional(),
  untrusted,
  error: text,
});

const otherStep = stepBase.extend({
  kind: z.literal('other'),
  /**
   * `agent` opens a sub-agent. `pause` is a tool that stopped midway to wait for a person: the call counts when it starts
   * again. `span` is anything that no dialect claims.
   */
  type: z.enum(['agent', 'handoff', 'pause', 'span']),
  name: z.string(),
  error: text,
});

export const stepSchema = z
  .discriminatedUnion('kind', [
    textStep,
    planStep,
    modelStep,
    verdictStep,
    approvalStep,
    toolStep,
    memoryStep,
    retrievalStep,
    otherStep,
  ])
  .meta({ id: 'Step' });

export type Step = z.infer<typeof stepSchema>;
export type TextStep = z.infer<typeof textStep>;
export type PlanStep = z.infer<typeof planStep>;
export type ModelStep = z.infer<typeof modelStep>;
export type VerdictStep = z.infer<typeof verdictStep>;
export type ApprovalStep = z.infer<typeof approvalStep>;
export type Decision = VerdictStep | ApprovalStep;
export type ToolStep = z.infer<typeof toolStep>;
export type MemoryStep = z.infer<typeof memoryStep>;
export type RetrievalStep = z.infer<typeof retrievalStep>;
export type OtherStep = z.infer<typeof otherStep>;
export type Message = z.infer<typeof messageSchema>;
export type Cost = z.infer<typeof costSchema>;
