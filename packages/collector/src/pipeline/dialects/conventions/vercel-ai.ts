import type { Attributes } from '../../../model/records.ts';
import type { Cost } from '../../../model/step.ts';
import type { Dialect, ModelReading } from '../dialect.ts';
import { jsonText, parseJson, unquoted } from '../json.ts';
import { buildMessage } from '../messages/read-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { readRerank } from '../retrieval.ts';
import { spanUsage, type UsageReading } from '../usage/usage.ts';
import { type Fields, fieldsOf, label, reportedCost } from '../values.ts';
import { genAiModel } from './gen-ai.ts';

function usageOf(a: Attributes, metadata: Fields, model: string | null, embedding: boolean): UsageReading {
  const details = a['ai.usage.inputTokenDetails.cacheWriteTokens'] ?? a['ai.usage.inputTokenDetails.noCacheTokens'];
  if (details !== undefined) return spanUsage(a, { model });
  // Up to version 5 the counts are the provider's own, and what they lack is among its details of the response.
  const [anthropic, openAi] = [fieldsOf(metadata.anthropic), fieldsOf(metadata.openai)];
  return spanUsage(a, {
    model,
    embedding,
    inputExcludesCache: /anthropic|bedrock/.test(label(a['ai.model.provider']) ?? ''),
    // A stream's copy of Anthropic's usage may be that of its first event, before any output.
    response: anthropic.usage
      ? { usage: { ...fieldsOf(anthropic.usage), output_tokens: null } }
      : (metadata.google ?? metadata.vertex),
    parts: {
      cacheRead:
        openAi.cachedPromptTokens ?? anthropic.cacheReadInputTokens ?? fieldsOf(metadata.deepseek).promptCacheHitTokens,
      cacheWrite:
        anthropic.cacheCreationInputTokens ?? fieldsOf(fieldsOf(metadata.bedrock).usage).cacheWriteInputTokens,
      reasoning: openAi.reasoningTokens,
    },
  });
}

function costOf(metadata: Fields): Cost | null {
  return reportedCost(fieldsOf(metadata.gateway).cost ?? fieldsOf(fieldsOf(metadata.openrouter).usage).cost);
}

function readModel(a: Attributes, embedding: boolean): ModelReading {
  const standard = genAiModel(a, embedding);
  const metadata = fieldsOf(parseJson(a['ai.response.providerMetadata']));
  const requestModel = label(a['ai.model.id']) ?? standard.requestModel;
  const model = label(a['ai.response.model']) ?? standard.model ?? requestModel;
  return {
    ...standard,
    ...usageOf(a, metadata, model, embedding),
    provider: label(a['ai.model.provider']) ?? standard.provider,
    model,
    requestModel,
    responseId: label(a['ai.response.id']) ?? standard.responseId,
    cost: standard.cost ?? costOf(metadata),
  };
}

const isModelCall = (operation: string): boolean => /\.do(Generate|Stream)$/.test(operation);

const identityKeys = (...names: string[]): string[] =>
  names.flatMap((name) => [`ai.telemetry.metadata.${name}`, `ai.settings.context.${name}`]);

/** The `ai.*` spans of the Vercel AI SDK 5 and 6, and of version 7's legacy integration. Its default is GenAI. */
export const vercelAi: Dialect = {
  read({ attributes: a, name }) {
    const operation = a['ai.operationId'];
    if (typeof operation !== 'string') return null;
    if (isModelCall(operation)) return readModel(a, false);
    if (operation.endsWith('.doEmbed')) return readModel(a, true);
    if (operation.startsWith('ai.rerank'))
      return readRerank(null, a['ai.ranking'], a['ai.documents'], a['ai.model.id']);
    if (operation === 'ai.toolCall') {
      return {
        role: 'tool',
        name: label(a['ai.toolCall.name']) ?? name,
        callId: label(a['ai.toolCall.id']),
        arguments: jsonText(a['ai.toolCall.args'] ?? a['ai.toolCall.input']),
        result: unquoted(a['ai.toolCall.result'] ?? a['ai.toolCall.output']),
      };
    }
    if (/(Text|Object)$|Agent/.test(operation)) {
      const prompt = a['ai.prompt'];
      const approvals = typeof prompt === 'string' && prompt.includes('"tool-approval-response"');
      return { role: 'agent', name: label(a['ai.telemetry.functionId']), approvals };
    }
    return { role: 'wrapper', name: null, visible: true };
  },
  input: ({ attributes: a }) => readMessages(a['ai.prompt.messages'] ?? a['ai.prompt'], 'user'),
  output({ attributes: a }) {
    // A run lists the calls of all its steps beside its last text. They are still open only if it stopped for them.
    const open = isModelCall(label(a['ai.operationId']) ?? '') || a['ai.response.finishReason'] === 'tool-calls';
    const message = buildMessage('assistant', {
      content: a['ai.response.text'] ?? a['ai.response.object'],
      toolCalls: open ? a['ai.response.toolCalls'] : undefined,
    });
    const reasoning = label(a['ai.response.reasoning']);
    if (reasoning) message.parts.unshift({ type: 'reasoning', text: reasoning });
    return message.parts.length > 0 ? [message] : [];
  },
  identity: {
    session: identityKeys('sessionId', 'session_id', 'conversationId', 'threadId', 'chatId'),
    user: identityKeys('userId', 'user_id'),
  },
};
