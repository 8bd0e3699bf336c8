import type { Attributes, Span } from '../../model/records.ts';
import type { Dialect, ModelReading, Reading } from './dialect.ts';
import { genAiModel } from './gen-ai.ts';
import { parseJson } from './json.ts';
import { isLangChainPlumbing, responseFacts } from './lang-chain.ts';
import type { ChatMessage } from './messages/chat-message.ts';
import { indexedItems } from './messages/indexed.ts';
import { buildMessage, knownRole } from './messages/read-message.ts';
import { readMessages, type Speaker } from './messages/read-messages.ts';
import { guardrailResult } from './outcome.ts';
import { toolInput, toolOutput } from './tool-payload.ts';
import { normaliseUsage } from './usage.ts';
import { type Fields, fieldsOf, flag, label, reportedCost } from './values.ts';

/** Stands for a value that the application chose to hide. */
const HIDDEN = '__REDACTED__';
const shown = (value: unknown): unknown => (value === HIDDEN ? undefined : value);

const TRIPWIRE = /^Guardrail tripwire triggered: \{'guardrail': '([^']+)'/;

function readModel(a: Attributes, embedding: boolean): ModelReading {
  const standard = genAiModel(a, embedding);
  const response = responseFacts(embedding ? undefined : parseJson(a['output.value']));
  const usage = normaliseUsage({
    input: a['llm.token_count.prompt'],
    output: a['llm.token_count.completion'],
    cacheRead: a['llm.token_count.prompt_details.cache_read'] ?? response.usage?.cachedInputTokens,
    cacheWrite: a['llm.token_count.prompt_details.cache_write'] ?? response.usage?.cacheWriteTokens,
    reasoning: a['llm.token_count.completion_details.reasoning'] ?? response.usage?.reasoningTokens,
    total: a['llm.token_count.total'],
  });
  // Some instrumentations copy Anthropic's input count, which leaves out the cache. The response itself says so.
  if (usage && response.usage) usage.inputTokens = Math.max(usage.inputTokens, response.usage.inputTokens);
  const model = label(a['llm.model_name'] ?? a['embedding.model_name']) ?? standard.model;
  return {
    role: 'model',
    provider: label(a['llm.provider'] ?? a['llm.system']) ?? standard.provider,
    model,
    requestModel: label(a['llm.request.model_name']) ?? standard.requestModel ?? model,
    responseId: standard.responseId ?? response.responseId,
    usage: usage ?? standard.usage ?? response.usage,
    cost: standard.cost ?? reportedCost(a['llm.cost.total']),
    embedding,
  };
}

function readTool({ attributes: a, name }: Span): Reading {
  // OpenAI's Agents SDK reports a handoff as a tool.
  if (name.startsWith('handoff to ')) return { role: 'handoff', name: name.slice('handoff to '.length) };
  const output = toolOutput(shown(a['output.value']));
  return {
    role: 'tool',
    name: label(a['tool.name']) ?? name,
    arguments: toolInput(shown(a['input.value'])),
    ...output,
    callId: label(a['tool_call.id'] ?? a['tool.id'] ?? a['gen_ai.tool.call.id']) ?? output.callId,
  };
}

function readAgent({ attributes: a, name, origin }: Span): Reading {
  // These call a span an agent that is a whole workflow, or a graph's node whose name says so.
  const isWorkflow = /openai.agents/.test(origin.scopeName) && a['graph.node.id'] === undefined;
  if (isWorkflow || fieldsOf(parseJson(a.metadata)).langgraph_node !== undefined)
    return { role: 'wrapper', name: null };
  return { role: 'agent', name: label(a['agent.name']) ?? name };
}

function readGuardrail({ attributes: a, name }: Span): Reading {
  const triggered = flag(a['guardrail.triggered']);
  const result = guardrailResult(a['output.value']);
  const outcome = triggered === null ? result?.outcome : triggered ? 'deny' : 'allow';
  return outcome ? { role: 'verdict', outcome, rule: name, reason: result?.reason ?? null } : { role: 'unknown' };
}

const toolCall = (item: Fields): Fields => ({
  type: 'tool_call',
  id: item['tool_call.id'],
  name: item['tool_call.function.name'],
  arguments: item['tool_call.function.arguments'],
});

function flattenedMessage(item: Fields, speaker: Speaker): ChatMessage {
  const parts = indexedItems(item, 'message.contents.').map((part) =>
    part['tool_call.function.name']
      ? toolCall(part)
      : { type: part['message_content.type'], text: part['message_content.text'] },
  );
  const calls = indexedItems(item, 'message.tool_calls.').map(toolCall);
  const legacy = item['message.function_call_name'];
  if (legacy) calls.push({ name: legacy, arguments: item['message.function_call_arguments_json'] });
  const callId = item['message.tool_call_id'];
  const role = callId ? 'tool' : (knownRole(item['message.role']) ?? speaker);
  const content = shown(item['message.content']) || (parts.length > 0 ? parts : undefined);
  return buildMessage(role, { content, tool_calls: calls, tool_call_id: callId });
}

/** How much a list of messages tells: its parts, and the ids that tie calls to results. */
function richness(messages: readonly ChatMessage[]): number {
  if (messages.at(-1)?.cut) return 0;
  const parts = messages.flatMap((message) => (message.role === 'system' ? [] : message.parts));
  return (
    parts.filter(({ type }) => type !== 'data').length + parts.filter((part) => 'callId' in part && part.callId).length
  );
}

/**
 * Messages come twice: flattened, and inside the whole request or response. The flattened ones may lack ids or kinds of
 * part, and a long history loses some of them to OpenTelemetry's limit of 128 attributes a span.
 */
function messagesOf(a: Attributes, side: 'input' | 'output', speaker: Speaker): ChatMessage[] {
  const flat = indexedItems(a, `llm.${side}_messages.`).map((item) => flattenedMessage(item, speaker));
  const whole = readMessages(shown(a[`${side}.value`]), speaker);
  return flat.length === 0 || richness(whole) > richness(flat) ? whole : flat;
}

/** OpenInference, as the instrumentations of Arize and Phoenix write it. */
export const openInference: Dialect = {
  read(span) {
    const a = span.attributes;
    const kind = a['openinference.span.kind'];
    if (typeof kind !== 'string') return null;
    switch (kind.toUpperCase()) {
      case 'LLM':
        return readModel(a, false);
      case 'EMBEDDING':
        return readModel(a, true);
      case 'TOOL':
        return readTool(span);
      case 'GUARDRAIL':
        return readGuardrail(span);
      case 'AGENT':
        return readAgent(span);
      default:
        return { role: 'wrapper', name: null, visible: !isLangChainPlumbing(span.name) };
    }
  },
  // For OpenAI's Agents SDK in Python, a guardrail's span may say nothing, and only the agent's status shows the trip.
  attachedVerdicts({ statusMessage, endNs }) {
    const rule = statusMessage && TRIPWIRE.exec(statusMessage)?.[1];
    return rule ? [{ timeNs: endNs, reading: { role: 'verdict', outcome: 'deny', rule }, echo: true }] : null;
  },
  input: ({ attributes }) => messagesOf(attributes, 'input', 'user'),
  output: ({ attributes }) => messagesOf(attributes, 'output', 'assistant'),
};
