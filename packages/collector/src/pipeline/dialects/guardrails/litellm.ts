import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { genAiModel } from '../conventions/gen-ai.ts';
import { genAiOutput } from '../conventions/gen-ai-content.ts';
import type { Dialect, ModelReading, Reading } from '../dialect.ts';
import { asFailed } from '../mending.ts';
import type { ChatMessage } from '../messages/chat-message.ts';
import { indexedItems } from '../messages/indexed.ts';
import { readMessages } from '../messages/read-messages.ts';
import { readToolCall } from '../messages/read-part.ts';
import { parseLiteral } from '../read-literal.ts';
import { objectUsage } from '../usage/usage.ts';
import { label, reportedCost } from '../values.ts';
import { guardrailError, guardrailResponseWithoutContent, readGuardrail } from './litellm-guardrail.ts';
import { BLOCK_ERROR, REFUSAL_CODE, readRefusal } from './litellm-refusal.ts';

export const PROXY_REQUEST = 'Received Proxy Server Request';
const BOOKKEEPING: Reading = { role: 'wrapper', name: null };
/** The errors that the proxy raises itself. A provider's come under the names of OpenAI's client. */
const OWN_ERROR = /^(?:HTTPException|ProxyException|ModifyResponseException|BlockedPiiEntityError|Guardrail\w+)$/;
const RAW_REPLY = /^llm\.(\w+)\.(?:choices|content|candidates|output)$/;

export const isGuardrail = (a: Attributes): boolean => (a.guardrail_name ?? a['litellm.guardrail.name']) !== undefined;

/** A raw span holds each member of the provider's request and reply as `llm.PROVIDER.MEMBER`. */
function rawProvider(a: Attributes): string | null {
  for (const key of Object.keys(a)) {
    const provider = RAW_REPLY.exec(key)?.[1];
    if (provider) return provider;
  }
  return null;
}

function rawMessages(a: Attributes, speaker: 'user' | 'assistant', members: readonly string[]): ChatMessage[] {
  const provider = rawProvider(a);
  const member = provider && members.find((name) => a[`llm.${provider}.${name}`] !== undefined);
  const value = member && parseLiteral(a[`llm.${provider}.${member}`]);
  return member && value ? readMessages({ [member]: value }, speaker) : [];
}

/** It repeats the call above it, but alone has the cache counts, and the tokens of a reply that a guardrail refused. */
function readRawCall(a: Attributes): Reading {
  const provider = rawProvider(a);
  if (provider === null) return BOOKKEEPING;
  const member = (name: string): unknown => a[`llm.${provider}.${name}`];
  const model = label(member('model') ?? member('modelVersion'));
  const counts = objectUsage(parseLiteral(member('usage') ?? member('usageMetadata')), { model });
  if (!counts.usage) return BOOKKEEPING;
  const responseId = label(member('id'));
  return { role: 'model', provider, model, requestModel: model, responseId, ...counts, cost: null, embedding: false };
}

function readCall({ attributes: a, parentSpanId }: Span): Reading {
  // A request that the proxy refused is logged as a failed call, whether or not a model was called.
  if (OWN_ERROR.test(label(a[GEN_AI.errorType]) ?? '')) {
    return { role: parentSpanId === null ? 'agent' : 'wrapper', name: null };
  }
  const call: ModelReading = genAiModel(a, /embedding/.test(label(a['llm.request.type'] ?? a[GEN_AI.operation]) ?? ''));
  return { ...call, cost: call.cost ?? reportedCost(a['litellm.cost.total'] || undefined) };
}

/** Its output messages leave out the calls of tools, which it lists apart. */
function withToolCalls(messages: ChatMessage[], a: Attributes): ChatMessage[] {
  const [first] = messages;
  if (!first || first.parts.some(({ type }) => type === 'tool_call')) return messages;
  const calls = indexedItems(a, 'gen_ai.completion.')
    .filter((item) => item['function_call.name'])
    .map((item) => readToolCall({ name: item['function_call.name'], arguments: item['function_call.arguments'] }));
  return messages.with(0, { ...first, parts: [...first.parts, ...calls] });
}

/** When a call has a span of its own, the request's ends well even though the caller was sent an error. */
function failRequests(spans: readonly Span[]): Span[] {
  const errors = new Map<string | null, string>();
  for (const { parentSpanId, attributes } of spans) {
    if (typeof attributes.exception === 'string') errors.set(parentSpanId, attributes.exception);
  }
  return spans.map((span) => {
    const error = errors.get(span.spanId);
    if (error === undefined || span.name !== PROXY_REQUEST || span.attributes[GEN_AI.requestModel] !== undefined)
      return span;
    return asFailed(span, error);
  });
}

function withoutContent(a: Attributes, key: string): string | undefined {
  const value = a[key];
  if (typeof value !== 'string') return undefined;
  if (key === 'exception') return (BLOCK_ERROR.exec(value) ?? REFUSAL_CODE.exec(value))?.[0];
  const isResponse = key === 'guardrail_response' || key === 'litellm.guardrail.response';
  return (isResponse && guardrailResponseWithoutContent(value)) || undefined;
}

/** LiteLLM's own `otel` callback, in its proxy and as a library. */
export const liteLlm: Dialect = {
  read(span) {
    const a = span.attributes;
    if (isGuardrail(a)) return readGuardrail(a);
    if (span.origin.scopeName !== 'litellm') return null;
    // Its callbacks for other products write in their conventions, and the tools of its MCP gateway are plain GenAI.
    if ((a['openinference.span.kind'] ?? a['langfuse.observation.type'] ?? a[GEN_AI.toolName]) !== undefined)
      return null;
    return a[GEN_AI.requestModel] === undefined ? (readRefusal(a, false) ?? readRawCall(a)) : readCall(span);
  },
  input: ({ attributes }) => rawMessages(attributes, 'user', ['messages', 'contents', 'input']),
  output(span, logs) {
    const raw = rawMessages(span.attributes, 'assistant', ['choices', 'content', 'candidates', 'output']);
    return raw.length > 0 ? raw : withToolCalls(genAiOutput(span, logs), span.attributes);
  },
  error: ({ attributes }) => guardrailError(attributes),
  identity: { session: [], user: ['metadata.user_api_key_end_user_id', 'litellm.end_user.id'] },
  structural: [
    /(?:guardrail_|litellm\.guardrail\.)(?:name|mode|status|action|violation_categories)|masked_entity_count/,
    /metadata\.applied_guardrails/,
    /llm\.\w+\.(?:id|model|modelVersion|usage|usageMetadata)|litellm\.cost\.\w+/,
    /gen_ai\.completion\.\d+\.function_call\.name/,
  ],
  mend: { scope: /^litellm$/, spans: failRequests },
  withoutContent,
};
