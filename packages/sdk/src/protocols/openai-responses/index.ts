import type { Block } from '../../messages/content-parts.ts';
import { textMessage } from '../../messages/messages.ts';
import type { ToolDefinition } from '../../messages/model-exchange.ts';
import { errorText, filterContent, openAiError, pick, setTools } from '../fields.ts';
import type { Protocol, ToolFilter } from '../protocol.ts';
import { gatherResponse } from './gather.ts';
import {
  calledTool,
  isResult,
  kindOf,
  lastReferenceIn,
  readItems,
  readParts,
  readProviderCalls,
  runsAtProvider,
} from './items.ts';
import { completedWith, followedBy, mendAfterError, mendHistory, messageItem } from './replaced.ts';
import type { Body, Event, Item, Reply, Tool } from './shapes.ts';

const SETTINGS = [
  ...['tool_choice', 'parallel_tool_calls', 'text', 'reasoning', 'truncation', 'service_tier'],
  ...['previous_response_id', 'prompt'],
];

export const openAiResponses: Protocol<Body, Reply, Event> = {
  maker: 'openai',

  readRequest(body, { pathname }) {
    const { model, instructions, input = [], tool_choice: choice } = body;
    // A stored prompt or an agent of Azure's may stand in for the model.
    if (typeof model !== 'string' && !body.prompt?.id && !pathname.includes('/openai/')) return undefined;
    return {
      model,
      system: instructions ?? undefined,
      input: typeof input === 'string' ? [textMessage('user', input)] : readItems(input),
      tools: body.tools?.flatMap(readTool),
      sampling: { temperature: body.temperature, topP: body.top_p, maxTokens: body.max_output_tokens },
      settings: pick(body, SETTINGS),
      stream: body.stream,
      user: body.user ?? body.safety_identifier,
      forcedTool: typeof choice === 'object' && choice?.type === 'function' ? choice.name : undefined,
      lastItemId: typeof input === 'string' ? undefined : lastReferenceIn(input),
      follows: followedBy(body),
      isStored: body.store !== false || followedBy(body) !== undefined,
      attached: () => ({ providerCalls: typeof input === 'string' ? [] : readProviderCalls(input) }),
    };
  },

  filterResults({ input }, filter) {
    for (const item of Array.isArray(input) ? input.filter(isResult) : []) {
      item.output = filterContent(item.output as string | Block[], (result) => filter({ id: item.call_id }, result));
    }
  },

  filterProviderTools(body, filter) {
    const kept = (body.tools ?? []).filter((tool) => keepTool(tool, filter));
    const gone = (body.tools ?? []).filter((tool) => !kept.includes(tool)).map(kindOf);
    const choice: Tool = Object(body.tool_choice);
    const isChoiceGone = [choice, ...(choice.tools ?? [])].some((tool) => gone.includes(kindOf(tool)));
    setTools(body, kept, isChoiceGone);
    for (const item of Array.isArray(body.input) ? body.input : []) {
      if (item.type === 'additional_tools') item.tools = (item.tools ?? []).filter((tool) => keepTool(tool, filter));
    }
  },

  mendHistory,
  mendAfterError,

  readReply({ id, object, model, status, background, service_tier, error, incomplete_details, output: items, usage }) {
    // A compacted history is no words of the model's.
    const output = object === 'response.compaction' ? [] : (items ?? []);
    const pending = status === 'queued' || status === 'in_progress';
    const isFiltered = Object(incomplete_details).reason === 'content_filter';
    const parts = output.filter((item) => !isResult(item)).flatMap(readParts);
    return {
      model,
      responseId: id,
      lastItemId: output.at(-1)?.id,
      serviceTier: service_tier ?? undefined,
      finishReason: pending ? undefined : isFiltered ? 'content_filter' : status,
      pending,
      background: background === true,
      error: errorText(error),
      output: parts.length > 0 ? [{ role: 'assistant', parts }] : [],
      providerCalls: readProviderCalls(output),
      usage: usage
        ? {
            inputTokens: usage.input_tokens,
            outputTokens: usage.output_tokens,
            cachedInputTokens: usage.input_tokens_details?.cached_tokens,
            cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens,
            reasoningTokens: usage.output_tokens_details?.reasoning_tokens,
          }
        : undefined,
    };
  },

  refuseReply(reply, message) {
    const kept = (reply.output ?? []).filter(({ type }) => type === 'compaction');
    return completedWith(reply, [...kept, messageItem(reply, message)], message);
  },

  withhold(reply, text) {
    const mayPass = (item: Item): boolean => calledTool(item) === undefined && !(text && item.type === 'message');
    return { ...reply, output: (reply.output ?? []).filter(mayPass), ...(text && { output_text: undefined }) };
  },

  gather: gatherResponse,
  errorBody: openAiError,
};

function readTool(tool: Tool): ToolDefinition[] {
  const { type = 'function', name = tool.server_label ?? kindOf(tool), description, parameters, tools } = tool;
  return tools?.flatMap(readTool) ?? [{ type, name, description, parameters }];
}

function keepTool(tool: Tool, filter: ToolFilter): boolean {
  if (tool.type !== 'mcp') return !runsAtProvider(tool) || filter(kindOf(tool));
  const { allowed_tools: listed } = tool;
  const names = Array.isArray(listed) ? listed : listed?.tool_names;
  if (!names?.length) return filter(tool.server_label ?? 'mcp', true);
  const kept = names.filter((name) => filter(name));
  tool.allowed_tools = Array.isArray(listed) ? kept : { ...listed, tool_names: kept };
  return kept.length > 0;
}
