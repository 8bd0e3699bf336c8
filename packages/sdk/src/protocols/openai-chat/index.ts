import { contentParts, contentText, textParts, toolCallPart } from '../../messages/content-parts.ts';
import type { Message, Usage } from '../../messages/messages.ts';
import type { ToolDefinition } from '../../messages/model-exchange.ts';
import { errorText, filterContent, openAiError, pick, setTools } from '../fields.ts';
import type { Protocol } from '../protocol.ts';
import { gatherCompletion } from './gather.ts';
import type { Body, ChatMessage, Completion, Counts, Tool } from './shapes.ts';

const SETTINGS = [
  ...['tool_choice', 'parallel_tool_calls', 'response_format', 'stop', 'n', 'logit_bias', 'service_tier'],
  ...['reasoning_effort', 'verbosity', 'reasoning', 'thinking', 'enable_thinking', 'thinking_budget'],
];

export const openAiChat: Protocol<Body, Completion, Completion> = {
  maker: 'openai',

  readRequest(body, { pathname }) {
    if (!Array.isArray(body.messages)) return undefined;
    const tools = body.tools ?? body.functions?.map((definition) => ({ function: definition }));
    return {
      model: body.model ?? /\/deployments\/([^/]+)/.exec(pathname)?.[1],
      input: body.messages.map(readMessage),
      tools: tools?.map(readTool),
      sampling: {
        temperature: body.temperature,
        topP: body.top_p,
        topK: body.top_k,
        maxTokens: body.max_completion_tokens ?? body.max_tokens,
        seed: body.seed,
        frequencyPenalty: body.frequency_penalty,
        presencePenalty: body.presence_penalty,
      },
      settings: pick(body, SETTINGS),
      stream: body.stream,
      user: body.user ?? body.safety_identifier,
      forcedTool: Object(body.tool_choice).function?.name ?? Object(body.function_call).name,
    };
  },

  filterResults({ messages = [] }, filter) {
    for (const message of messages.filter(isResult)) {
      const call = { id: message.tool_call_id, name: message.name };
      message.content = filterContent(message.content, (result) => filter(call, result));
    }
  },

  filterProviderTools(body, filter) {
    if ((body.web_search_options || body.enable_search) && !filter('web_search')) {
      body.web_search_options = undefined;
      body.enable_search = undefined;
    }
    const kept = (body.tools ?? []).filter((tool) => tool.function ?? tool.custom ?? filter(readTool(tool).name));
    setTools(body, kept, false);
  },

  readReply: ({ id, model, service_tier, choices, usage, error }) => ({
    model,
    responseId: id,
    serviceTier: service_tier ?? undefined,
    finishReason: choices?.[0]?.finish_reason ?? undefined,
    output: choices?.map(({ message }) => readMessage({ ...message, role: 'assistant' })),
    usage: usage ? readUsage(usage) : undefined,
    error: errorText(error),
  }),

  refuseReply: (reply, content) => ({
    ...reply,
    choices: reply.choices?.map(({ index }) => ({
      index,
      message: { role: 'assistant', content, refusal: null },
      logprobs: null,
      finish_reason: 'stop',
    })),
  }),

  gather: gatherCompletion,
  lastData: '[DONE]',
  errorBody: openAiError,
};

function isResult({ role }: ChatMessage): boolean {
  return role === 'tool' || role === 'function';
}

function readMessage(message: ChatMessage): Message {
  const { role = 'user', content, tool_call_id: id, name, function_call } = message;
  if (isResult(message)) {
    return {
      role: 'tool',
      parts: [{ type: 'tool_call_response', id: id || undefined, name, response: contentText(content) }],
    };
  }
  const parts = contentParts(content);
  const reasoning = message.reasoning_content || message.reasoning;
  if (typeof reasoning === 'string') parts.unshift(...textParts(reasoning, 'reasoning'));
  if (message.refusal) parts.push(...textParts(message.refusal));
  for (const { id, function: called, custom } of message.tool_calls ?? []) {
    parts.push(toolCallPart(id, called?.name ?? custom?.name, called?.arguments ?? custom?.input));
  }
  if (function_call) parts.push(toolCallPart(undefined, function_call.name, function_call.arguments));
  return { role, parts };
}

function readTool({ type = 'function', function: defined, custom }: Tool): ToolDefinition {
  const { name = type, description, parameters } = defined ?? custom ?? {};
  return { type, name, description, parameters };
}

function readUsage({ prompt_tokens_details: prompt, ...usage }: Counts): Usage {
  return {
    inputTokens: usage.prompt_tokens,
    outputTokens: usage.completion_tokens,
    cachedInputTokens: prompt?.cached_tokens ?? usage.prompt_cache_hit_tokens,
    cacheWriteTokens: prompt?.cache_write_tokens ?? prompt?.cache_creation_input_tokens,
    reasoningTokens: usage.completion_tokens_details?.reasoning_tokens,
  };
}
