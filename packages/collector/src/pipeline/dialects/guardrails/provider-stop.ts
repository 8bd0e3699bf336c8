// A model provider's own filters. They leave no span: only a finish reason, or the error of a refused request.

import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../model/records.ts';
import type { ModelReading, VerdictReading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { fieldsOf, label } from '../values.ts';
import { type Assessment, assess } from './assessment.ts';
import { BEDROCK_RULE } from './bedrock.ts';

const FINISH_KEYS = [
  GEN_AI.finishReasons,
  'llm.finish_reason',
  'ai.response.finishReason',
  'anthropic.message.stop_reason',
  'gen_ai.response.finish_reason',
  'gen_ai.completion.0.finish_reason',
];
/** Where a producer that gives no finish reason keeps the model's whole response. */
export const RESPONSE_KEYS = [
  'output.value',
  'langfuse.observation.output',
  'gcp.vertex.agent.llm_response',
  'mlflow.spanOutputs',
  GEN_AI.outputMessages,
  'gen_ai.completion',
];

const SERVES_OPENAI = /openai|azure/i;
const INTERVENED = 'guardrail_intervened';
/** OpenAI's and Azure's, Bedrock's, Anthropic's, Zhipu's, then those of Gemini and Vertex AI. */
const STOPS = new Set([
  ...['content_filter', 'content_filtered', INTERVENED, 'refusal', 'sensitive'],
  ...['safety', 'blocklist', 'prohibited_content', 'spii', 'recitation', 'model_armor', 'jailbreak'],
  ...['image_safety', 'image_prohibited_content', 'image_recitation'],
]);

/** The first reason, which may come in a list, as JSON, or with the name of its enum. */
const FIRST_WORD = /^\W{0,4}(?:\w{1,20}Reason\.)?([\w-]{1,30})/;
/** The quotes of a message's own text are escaped, so that no text can match. */
const REASON_MEMBER =
  /"(?:(?:finish|stop|block)_?[rR]eason|error_?[cC]ode|incomplete_details": ?\{"reason)": ?"(?!incomplete")([\w.-]{1,50})"/;
const GUARDRAIL_ACTION = /"amazon-bedrock-guardrailAction": ?"INTERVENED"/;

/** OpenAI's models refuse with an ordinary finish reason, and a member or a part that holds their words. */
const REFUSAL =
  /"refusal"(?:(?<="type": ?"refusal")|(?<=(?:"content": ?null, ?|"additional_kwargs": ?\{)"refusal"): ?"[^"])/;
export const holdsRefusal = (response: unknown): boolean => typeof response === 'string' && REFUSAL.test(response);

/** As Azure, OpenAI, Anthropic, Gemini, Alibaba Cloud and DeepSeek word a refusal, and as client libraries name one. */
export const PROMPT_ERROR =
  /prompt triggering Azure OpenAI|prompt was flagged as potentially violating|Input data may contain inappropriate content|Block reason: (?:SAFETY|BLOCKLIST|PROHIBITED_CONTENT|IMAGE_SAFETY|MODEL_ARMOR|JAILBREAK|OTHER)/;
export const FILTER_ERROR = new RegExp(
  [
    PROMPT_ERROR.source,
    'content management policy|ResponsibleAIPolicyViolation|^content_filter$',
    'as a result of our safety system|content_policy_violation|blocked by content filtering policy',
    'data_inspection_failed|data may contain inappropriate content|Content Exists Risk',
    'ContentPolicyViolationError|ContentFilterFinishReasonError|request was rejected by the content filter',
  ].join('|'),
);

function wordOf(reason: unknown): string | null {
  const first: unknown = Array.isArray(reason) ? reason[0] : reason;
  return typeof first === 'string' ? (FIRST_WORD.exec(first)?.[1]?.toLowerCase().replace('-', '_') ?? null) : null;
}

/** The reason in a model's whole response, when it is a stop. It is searched for, since parsing would slow every call. */
export function stopInResponse(response: unknown): string | null {
  if (typeof response !== 'string' || (response[0] !== '{' && response[0] !== '[')) return null;
  const word = GUARDRAIL_ACTION.test(response) ? INTERVENED : wordOf(REASON_MEMBER.exec(response)?.[1]);
  return word !== null && STOPS.has(word) ? word : null;
}

/** What Bedrock's guardrail did, which the response shows if the request asked for a trace. */
export function assessResponse(response: unknown): Assessment {
  const fields = fieldsOf(parseJson(response));
  return assess(fields.trace ?? fields['amazon-bedrock-trace']);
}

function firstOf(a: Attributes, keys: readonly string[]): unknown {
  for (const key of keys) if (a[key] !== undefined) return a[key];
  return undefined;
}

function reasonOf(a: Attributes, isBedrock: boolean): string | null {
  const word = wordOf(firstOf(a, FINISH_KEYS));
  if (word !== null && STOPS.has(word)) return word;
  // The Responses API gives the cause beside its status, and Bedrock's InvokeModel beside the model's own reason.
  return word === null || word === 'incomplete' || isBedrock ? stopInResponse(firstOf(a, RESPONSE_KEYS)) : null;
}

export interface ProviderStop {
  reading: VerdictReading;
  /** The call's output is the message that the provider gave in place of the model's. */
  replaced: boolean;
}

function filterError(a: Attributes, error: string): ProviderStop | null {
  if (!FILTER_ERROR.test(error) && !FILTER_ERROR.test(label(a[GEN_AI.errorType]) ?? '')) return null;
  const stage = PROMPT_ERROR.test(error) ? 'input' : null;
  const reason = error.split('\n', 1)[0] ?? null;
  return { reading: { role: 'verdict', outcome: 'deny', rule: 'content_filter', reason, stage }, replaced: false };
}

function modelRefusal(a: Attributes, { provider }: ModelReading): ProviderStop | null {
  if (!SERVES_OPENAI.test(provider ?? '') || !holdsRefusal(firstOf(a, RESPONSE_KEYS))) return null;
  return { reading: { role: 'verdict', outcome: 'deny', rule: 'refusal', stage: 'output' }, replaced: true };
}

/** What the provider's filter decided about one report of a model call. Null when it shows no decision. */
export function providerStop(a: Attributes, error: string | null, call: ModelReading): ProviderStop | null {
  const isBedrock = call.provider !== null && /^aws$|bedrock/i.test(call.provider);
  const word = reasonOf(a, isBedrock);
  if (word === null) return error === null ? modelRefusal(a, call) : filterError(a, error);
  const stage = call.usage?.outputTokens ? 'output' : null;
  // Instrumentations that keep to the standard reasons write Bedrock's as `content_filter`.
  if (word !== INTERVENED && !(isBedrock && word === 'content_filter')) {
    return { reading: { role: 'verdict', outcome: 'deny', rule: word, stage }, replaced: false };
  }
  const { blocked, masked, category } = assessResponse(firstOf(a, RESPONSE_KEYS));
  const verdict = { role: 'verdict', rule: BEDROCK_RULE, category } as const;
  if (masked && !blocked) return { reading: { ...verdict, outcome: 'allow' }, replaced: true };
  // A request that Bedrock blocks never reaches the model, and uses no tokens.
  return {
    reading: { ...verdict, outcome: 'deny', stage: call.usage?.inputTokens === 0 ? 'input' : stage },
    replaced: true,
  };
}
