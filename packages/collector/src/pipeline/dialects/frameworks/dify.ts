import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import type { Cost } from '../../../model/step.ts';
import { genAiModel, genAiTool } from '../conventions/gen-ai.ts';
import type { Dialect, ModelReading, Outline, Reading, VerdictReading } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import type { ChatMessage } from '../messages/chat-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { readRetrieval } from '../retrieval.ts';
import { objectUsage } from '../usage/usage.ts';
import { type Fields, fieldsOf, isFields, label, oneOf, quantity, reportedCost } from '../values.ts';
import { INPUT, KIND, mendDify, nodeOutline, OUTPUT, outputsOf } from './dify-nodes.ts';

/** Nodes that call a model, and tell of it only among their outputs. */
const MODEL_NODES = new Set<unknown>(['llm', 'question-classifier', 'parameter-extractor', 'agent']);

/** Another node may pass on a `usage` that is not its own. Where the type is not sent, the outputs tell it. */
function usageOf(a: Attributes): Fields {
  const type = a['node.type'];
  if (type !== undefined && !MODEL_NODES.has(type)) return {};
  const { usage, __usage: extracted, class_name: chosen } = outputsOf(a);
  return fieldsOf(extracted ?? (type !== undefined || chosen !== undefined ? usage : null));
}

/** Dify writes 0 for a model that it has no price for. */
function costIn({ total_price: price, currency }: Fields): Cost | null {
  const cost = reportedCost(price, currency === 'RMB' ? 'CNY' : currency);
  return cost?.amount ? cost : null;
}

function readModel(a: Attributes): ModelReading {
  const standard = genAiModel(a);
  const usage = usageOf(a);
  const model = standard.model ?? label(a['gen_ai.model_name']);
  return {
    ...standard,
    ...(!standard.usage && objectUsage(usage, { model })),
    // A provider is named by its plugin, as `langgenius/openai/openai`.
    provider: standard.provider?.split('/').at(-1) ?? null,
    model,
    requestModel: model,
    cost: costIn(usage),
  };
}

function readTask(a: Attributes): Reading {
  const type = a['node.type'];
  if (type === 'start') return { role: 'input' };
  if (type === 'answer' || type === 'end') return { role: 'answer' };
  const model = readModel(a);
  return model.usage ? model : { role: 'wrapper', name: null, visible: true };
}

function readSpan(span: Span): Reading {
  const a = span.attributes;
  switch (a[KIND]) {
    case 'LLM':
      return readModel(a);
    case 'TOOL': {
      const standard = genAiTool(span);
      return {
        ...standard,
        name: label(a['tool.name']) ?? standard.name,
        // In a chat application the input is the whole prompt.
        arguments: standard.arguments ?? jsonText(a['tool.parameters'] ?? a[INPUT]),
        result: standard.result ?? (a[OUTPUT] === 'null' ? null : label(a[OUTPUT])),
      };
    }
    case 'RETRIEVER':
      return readRetrieval(a['retrieval.query'] ?? a[INPUT], a['retrieval.document'] ?? a[OUTPUT]);
    case 'AGENT':
      return { role: 'agent', name: label(a[GEN_AI.agentName]) ?? span.name, total: genAiModel(a) };
    case 'TASK':
      return readTask(a);
    default:
      return { role: 'wrapper', name: null };
  }
}

/** Dify's export for Phoenix writes the check of a request as a tool. One that only rewrote the request let it through. */
function moderationIn(a: Attributes): VerdictReading | null {
  if (a['openinference.span.kind'] !== 'TOOL' || a['tool.name'] !== undefined) return null;
  const { flagged, action } = outputsOf(a);
  if (typeof flagged !== 'boolean') return null;
  const outcome = flagged && action !== 'overridden' ? 'deny' : 'allow';
  return { role: 'verdict', outcome, rule: 'moderation', stage: 'input' };
}

/** A stored prompt has `text` where others have `content`. */
const withContent = (item: unknown): unknown => (isFields(item) ? { content: item.text, ...item } : item);

function inputOf({ attributes: a }: Span): ChatMessage[] {
  const given = parseJson(a[KIND] === 'LLM' ? (a['gen_ai.prompt'] ?? a[INPUT]) : a[INPUT]);
  if (Array.isArray(given)) return readMessages(given.map(withContent), 'user');
  const query = moderationIn(a) ? outputsOf(a).query : (fieldsOf(given)['sys.query'] ?? fieldsOf(given).query);
  if (query) return readMessages(query, 'user');
  // A workflow's inputs come with the ids of its run, which the user did not write.
  const own = Object.entries(fieldsOf(given)).filter(([name]) => !name.startsWith('sys.'));
  return readMessages(isFields(given) ? Object.fromEntries(own) : a[INPUT], 'user');
}

function usageOutline(usage: Fields): Fields {
  const figures = ['prompt_tokens', 'completion_tokens', 'total_tokens', 'total_price'].map((name) => [
    name,
    quantity(usage[name], Number.MAX_VALUE),
  ]);
  if (figures.every(([, figure]) => figure === null)) return {};
  const currency = oneOf(['usd', 'rmb', 'cny'], usage.currency)?.toUpperCase();
  return { __usage: { ...Object.fromEntries(figures), currency } };
}

function withoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  if (key !== INPUT && key !== OUTPUT) return undefined;
  if (a['gen_ai.framework'] !== 'dify') {
    const verdict = key === OUTPUT && label(a[OUTPUT])?.includes('"preset_response"') ? moderationIn(a) : null;
    return verdict ? JSON.stringify({ flagged: verdict.outcome === 'deny' }) : undefined;
  }
  const kept = { ...nodeOutline(a, key, outline), ...(key === OUTPUT && usageOutline(usageOf(a))) };
  return Object.keys(kept).length > 0 ? JSON.stringify(kept) : undefined;
}

/** Dify's own OpenTelemetry spans, those of its export for Alibaba Cloud, and the moderation in its export for Phoenix. */
export const dify: Dialect = {
  read(span) {
    const a = span.attributes;
    if (a['gen_ai.framework'] === 'dify') return readSpan(span);
    if (a['dify.app_id'] !== undefined) return { role: 'wrapper', name: null };
    return span.name === 'moderation' ? moderationIn(a) : null;
  },
  input: inputOf,
  output: ({ attributes: a }) => (a[KIND] === 'LLM' ? [] : readMessages(a[OUTPUT], 'assistant')),
  identity: { session: [], user: ['gen_ai.user.id'] },
  structural: [/gen_ai\.(?:framework|span\.kind|model_name)|node\.(?:type|execution_id)|dify\.app_id/],
  mend: { scope: /^core\.[\w.]*layers\.observability$/, spans: mendDify },
  withoutContent,
};
