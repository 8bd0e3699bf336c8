import { blockText, contentParts, contentText, textParts, toolCallPart } from '../../messages/content-parts.ts';
import type { Part } from '../../messages/messages.ts';
import type { ModelRequest } from '../../messages/model-exchange.ts';
import { errorText, filterContent, pick } from '../fields.ts';
import { NOT_RUN, type Protocol } from '../protocol.ts';
import { gatherMessage } from './gather.ts';
import { filterProviderTools, readProviderCalls } from './provider-tools.ts';
import { type Body, type ContentBlock, type Event, outlastsRefusal, type Reply } from './shapes.ts';
import { readUsage } from './usage.ts';

const SETTINGS = [
  ...['tool_choice', 'stop_sequences', 'thinking', 'output_config', 'output_format', 'context_management'],
  ...['service_tier', 'speed'],
];

export const anthropicMessages: Protocol<Body, Reply, Event> = {
  maker: 'anthropic',

  readRequest(body, { pathname }) {
    const { messages, tools, tool_choice: choice } = body;
    if (!Array.isArray(messages) || !(body.model ?? body.anthropic_version)) return undefined;
    // Vercel's `ai` forces its tool for structured output by offering no other, or by `any`.
    const json = tools?.find(
      ({ name, description }) => name === 'json' && description === 'Respond with a JSON object.',
    );
    return {
      model: body.model ?? /\/models?\/([^/]+?)(:\w+Predict|\/invoke)/.exec(decodeURIComponent(pathname))?.[1],
      system: contentText(body.system),
      input: messages.map(({ role, content }) => ({ role, parts: contentParts(content, readBlock) })),
      tools: tools?.map(({ type, name, mcp_server_name, description, input_schema }) => ({
        type: !type || type === 'custom' ? 'function' : type,
        name: name ?? mcp_server_name ?? type ?? '',
        description,
        parameters: input_schema,
      })),
      sampling: { temperature: body.temperature, topP: body.top_p, topK: body.top_k, maxTokens: body.max_tokens },
      settings: pick(body, SETTINGS),
      stream: body.stream,
      user: body.metadata?.user_id,
      forcedTool: choice?.name ?? json?.name,
      follows: body.thread?.previous_message_id,
      isStored: Boolean(body.thread),
      attached: () => readAttached(messages),
    };
  },

  filterResults({ messages = [] }, filter) {
    for (const { content } of messages) {
      for (const block of Array.isArray(content) ? content : []) {
        if (block.type !== 'tool_result') continue;
        block.content = filterContent(block.content, (result) => filter({ id: block.tool_use_id }, result));
      }
    }
  },

  filterProviderTools,

  mendHistory({ thread, messages }, refusalOf) {
    const refusal = refusalOf(thread?.previous_message_id ?? '');
    if (!refusal?.calls.length) return false;
    // The thread still holds the refused calls, and each needs a result.
    const results = refusal.calls.map(({ id }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: NOT_RUN,
      is_error: true,
    }));
    messages?.unshift({ role: 'user', content: results }, { role: 'assistant', content: refusal.message });
    return true;
  },

  readReply: ({ id, model, stop_reason, content = [], usage, error }) => ({
    model,
    responseId: id,
    finishReason: stop_reason ?? undefined,
    output: [{ role: 'assistant', parts: contentParts(content, readBlock) }],
    providerCalls: readProviderCalls(content),
    serviceTier: usage?.service_tier ?? undefined,
    speed: usage?.speed ?? undefined,
    error: errorText(error),
    ...(usage && readUsage(usage, model)),
  }),

  refuseReply: (reply, text) => ({
    ...reply,
    content: [...(reply.content ?? []).filter(outlastsRefusal), { type: 'text', text }],
    stop_reason: 'end_turn',
    stop_sequence: null,
  }),

  gather: gatherMessage,
  keepAlive: 'event: ping\ndata: {"type":"ping"}\n\n',
  errorBody: (message) => ({ type: 'error', error: { type: 'permission_error', message } }),
};

function readAttached(messages: NonNullable<Body['messages']>): ReturnType<NonNullable<ModelRequest['attached']>> {
  const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  const documents = blocks.filter(({ type }) => type === 'document' || type === 'search_result');
  return { documents: documents.flatMap((block) => blockText(block) ?? []), providerCalls: readProviderCalls(blocks) };
}

function readBlock(block: ContentBlock): Part[] | undefined {
  const { type, tool_use_id: id, is_error } = block;
  if (type === 'tool_use') return [toolCallPart(block.id, block.name, block.input)];
  if (type === 'tool_result')
    return [{ type: 'tool_call_response', id, response: contentText(block.content), is_error }];
  return type === 'thinking' ? textParts(block.thinking, 'reasoning') : undefined;
}
