export { approves } from './support/approves.ts';
export { readAmount, readCurrency, readStake, type Stake } from './support/read-stake.ts';

/** The names that Navlog adds to OpenTelemetry's GenAI conventions. Any language can emit them. */
export const DECISION = {
  segment: 'decision.segment',
  taskType: 'decision.task_type',
  role: 'decision.role',
  risk: 'decision.risk',
  /** On a tool call, a retrieval or a memory's read: whether anyone may have written what it gave. */
  untrusted: 'decision.untrusted',
  /** True on a snapshot of a span that has not ended. The finished span, sent later under the same id, replaces it. */
  inProgress: 'decision.in_progress',
  /** True on a step that was worked out from messages and not observed. */
  inferred: 'decision.inferred',
  /** On a model or tool call that a policy in force did not get to check. It says why. */
  unchecked: 'decision.unchecked',
  /** True on a tool call that stopped midway to wait for a person, and that starts again when its run resumes. */
  paused: 'decision.paused',
  /** The node of a graph that made the step. */
  node: 'decision.node',
  /** On a turn's root. JSON: `[{ scope, name, used, limit, currency? }]`. */
  budget: 'decision.budget',

  planSummary: 'decision.plan.summary',
  /** JSON: `[{ id, title, tool?, dependsOn? }]`. */
  planSteps: 'decision.plan.steps',
  planStepId: 'decision.plan.step_id',

  verdictOutcome: 'decision.verdict.outcome',
  verdictRule: 'decision.verdict.rule',
  verdictReason: 'decision.verdict.reason',
  verdictCategory: 'decision.verdict.category',
  verdictStage: 'decision.verdict.stage',
  verdictPolicyVersion: 'decision.verdict.policy_version',
  verdictEnforced: 'decision.verdict.enforced',
  /** True for the would-block of a policy on trial, beside the verdict of the one in force. */
  verdictTrial: 'decision.verdict.trial',
  /** JSON: what the policy saw. */
  verdictContext: 'decision.verdict.context',

  approvalId: 'decision.approval.id',
  /** Absent while the request waits for a person. */
  approvalOutcome: 'decision.approval.outcome',
  approvalApprover: 'decision.approval.approver',
  approvalComment: 'decision.approval.comment',

  /** The agent that takes the turn over. */
  handoffTo: 'decision.handoff.to',

  /** JSON: a model request's settings that have no standard attribute, under the provider's own names. */
  requestSettings: 'decision.request.settings',
  /** True when the token counts were worked out from the length of the text, since the provider gave none. */
  usageEstimated: 'decision.usage.estimated',
  /** The tier that served a model call, in the provider's word, such as `flex` or `priority`. */
  serviceTier: 'decision.usage.service_tier',
  /** Anthropic's `usage.speed`, such as `fast`. */
  speed: 'decision.usage.speed',

  costAmount: 'decision.cost.amount',
  costCurrency: 'decision.cost.currency',

  /** The money that a call would move, on its verdict or on its own span. A number, or text such as `1,200.00`. */
  valueAmount: 'decision.value.amount',
  valueCurrency: 'decision.value.currency',

  memoryOperation: 'decision.memory.operation',
  memoryKey: 'decision.memory.key',
  memoryValue: 'decision.memory.value',
  /** The id of the tool call that backs the value. */
  memorySource: 'decision.memory.source',
} as const;

/** The standard attributes that Navlog writes and reads. */
export const GEN_AI = {
  operation: 'gen_ai.operation.name',
  conversationId: 'gen_ai.conversation.id',
  agentName: 'gen_ai.agent.name',
  provider: 'gen_ai.provider.name',
  requestModel: 'gen_ai.request.model',
  temperature: 'gen_ai.request.temperature',
  topP: 'gen_ai.request.top_p',
  topK: 'gen_ai.request.top_k',
  maxTokens: 'gen_ai.request.max_tokens',
  seed: 'gen_ai.request.seed',
  frequencyPenalty: 'gen_ai.request.frequency_penalty',
  presencePenalty: 'gen_ai.request.presence_penalty',
  /** JSON: `[{ type, name, description?, parameters? }]`. */
  toolDefinitions: 'gen_ai.tool.definitions',
  serverAddress: 'server.address',
  serverPort: 'server.port',
  /** In seconds. */
  timeToFirstChunk: 'gen_ai.response.time_to_first_chunk',
  responseModel: 'gen_ai.response.model',
  previousResponseId: 'gen_ai.request.previous_response.id',
  responseId: 'gen_ai.response.id',
  finishReasons: 'gen_ai.response.finish_reasons',
  systemInstructions: 'gen_ai.system_instructions',
  inputMessages: 'gen_ai.input.messages',
  outputMessages: 'gen_ai.output.messages',
  toolName: 'gen_ai.tool.name',
  /** `extension` for a tool that the provider ran. */
  toolType: 'gen_ai.tool.type',
  toolCallId: 'gen_ai.tool.call.id',
  toolArguments: 'gen_ai.tool.call.arguments',
  toolResult: 'gen_ai.tool.call.result',
  retrievalQuery: 'gen_ai.retrieval.query.text',
  /** JSON: `[{ id?, content?, score?, source? }]`. */
  retrievalDocuments: 'gen_ai.retrieval.documents',
  /** Includes cache reads and writes. */
  inputTokens: 'gen_ai.usage.input_tokens',
  /** Includes reasoning. */
  outputTokens: 'gen_ai.usage.output_tokens',
  cacheReadTokens: 'gen_ai.usage.cache_read.input_tokens',
  cacheWriteTokens: 'gen_ai.usage.cache_write.input_tokens',
  reasoningTokens: 'gen_ai.usage.reasoning.output_tokens',
  userId: 'user.id',
  errorType: 'error.type',
} as const;

/** The instrumentation scope of a gateway's spans. */
export const GATEWAY_SCOPE = 'navlog-gateway';

/** A turn's tag is the attribute `decision.tag.KEY`. */
export const TAG_PREFIX = 'decision.tag.';
/** How much of a turn's tags is recorded. A value's length is in UTF-16 code units. */
export const TAG_LIMITS = { count: 16, keyChars: 64, valueChars: 200 } as const;

const TAG_KEY = new RegExp(`^[\\p{L}\\p{M}\\p{Nd}_.-]{1,${TAG_LIMITS.keyChars}}$`, 'u');

/** Letters and digits of any script, `_`, `-` and `.`. Never a colon, which ends the key in a filter. */
export function isTagKey(key: string): boolean {
  return TAG_KEY.test(key);
}

/** Of a refusal by a pause, or for want of a managed policy. It says nothing of the call itself. */
export const HALT_CATEGORY = 'pause';

export const SEGMENTS = ['input', 'plan', 'verdict', 'tool', 'answer'] as const;
export const OUTCOMES = ['allow', 'deny', 'escalate'] as const;
export const STAGES = ['input', 'tool', 'output', 'budget'] as const;
export const RISKS = ['read', 'write', 'exec'] as const;
export const APPROVAL_OUTCOMES = ['approved', 'rejected', 'expired'] as const;
/** What a trace can say of an approval. `unknown`: a person answered, and the answer says neither yes nor no. */
export const RECORDED_APPROVAL_OUTCOMES = [...APPROVAL_OUTCOMES, 'unknown'] as const;

export type Segment = (typeof SEGMENTS)[number];
export type Outcome = (typeof OUTCOMES)[number];
export type Stage = (typeof STAGES)[number];
export type Risk = (typeof RISKS)[number];
export type ApprovalOutcome = (typeof APPROVAL_OUTCOMES)[number];
export type RecordedApprovalOutcome = (typeof RECORDED_APPROVAL_OUTCOMES)[number];
