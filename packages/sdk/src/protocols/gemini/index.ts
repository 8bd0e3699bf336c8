import { omitted, textParts, toolCallPart } from '../../messages/content-parts.ts';
import { type Message, type Part, textOf, type Usage } from '../../messages/messages.ts';
import type { ProviderCall, ToolDefinition } from '../../messages/model-exchange.ts';
import { errorText, pick } from '../fields.ts';
import type { Protocol } from '../protocol.ts';
import { answering, gatherCandidates } from './gather.ts';
import {
  type Body,
  type Candidate,
  type Content,
  field,
  type GeminiPart,
  listOf,
  type Reply,
  snakeCase,
} from './shapes.ts';

const SETTINGS = [
  ...['toolConfig', 'safetySettings', 'cachedContent', 'serviceTier', 'stopSequences', 'candidateCount'],
  ...['responseMimeType', 'responseSchema', 'responseJsonSchema', 'thinkingConfig'],
].flatMap((key) => [key, snakeCase(key)]);
const RUN_BY_APPLICATION = ['function_declarations', 'computer_use'];

export const gemini: Protocol<Body, Reply, Reply> = {
  maker: 'gcp.gemini',

  readRequest(body, { pathname }) {
    if (!body.contents) return undefined;
    const config = field(body, 'generationConfig');
    const calling = field(field(body, 'toolConfig'), 'functionCallingConfig');
    const [allowed, ...others] = listOf(field(calling, 'allowedFunctionNames'));
    return {
      model: modelIn(pathname),
      system: textOf(readContent(field(body, 'systemInstruction') ?? {})),
      input: listOf(body.contents).map(readContent),
      tools: body.tools && listOf(body.tools).flatMap(readTools),
      sampling: {
        temperature: config?.temperature,
        topP: field(config, 'topP'),
        topK: field(config, 'topK'),
        maxTokens: field(config, 'maxOutputTokens'),
        seed: config?.seed,
        frequencyPenalty: field(config, 'frequencyPenalty'),
        presencePenalty: field(config, 'presencePenalty'),
      },
      settings: pick({ ...body, ...config }, SETTINGS),
      stream: pathname.endsWith(':streamGenerateContent'),
      forcedTool: calling?.mode?.toUpperCase() === 'ANY' && others.length === 0 ? allowed : undefined,
    };
  },

  filterResults({ contents }, filter) {
    for (const part of listOf(contents).flatMap(({ parts }) => listOf(parts))) {
      const answer = field(part, 'functionResponse');
      if (!answer?.response) continue;
      // The response must be an object, so text is commonly put in a field of one.
      const fields = Object.entries(answer.response).map(([key, value]) => [key, filter(answer, value)]);
      answer.response = filter(answer, Object.fromEntries(fields));
    }
  },

  filterProviderTools(body, filter) {
    const isKept = ([key]: [string, unknown]): boolean =>
      RUN_BY_APPLICATION.includes(snakeCase(key)) || filter(toolName(key));
    const kept = listOf(body.tools).map((tool) => Object.entries(tool).filter(isKept));
    const tools = kept.filter((entries) => entries.length > 0).map((entries) => Object.fromEntries(entries));
    body.tools = tools.length > 0 ? tools : undefined;
  },

  readReply: ({ responseId, modelVersion, candidates = [], promptFeedback, usageMetadata: usage, error }) => ({
    model: modelVersion,
    responseId,
    finishReason: (candidates[0]?.finishReason ?? promptFeedback?.blockReason)?.toLowerCase(),
    output: candidates.map(({ content }) => readContent({ ...content, role: 'model' })),
    providerCalls: candidates.flatMap(readProviderCalls),
    usage: usage?.promptTokenCount === undefined ? undefined : readUsage(usage, candidates),
    serviceTier:
      usage?.serviceTier?.toLowerCase() ?? /^ON_DEMAND_(.+)/.exec(usage?.trafficType ?? '')?.[1]?.toLowerCase(),
    error: errorText(error),
  }),

  refuseReply: (reply, message) => answering(reply, () => message),
  gather: gatherCandidates,
  // Google's Python client takes a comment for JSON, and skips an empty line.
  keepAlive: '\n\n',
  errorBody: (message) => ({ error: { code: 403, message, status: 'PERMISSION_DENIED' } }),
};

export function modelIn(pathname: string): string | undefined {
  return /\/([^/]+):\w+$/.exec(pathname)?.[1];
}

function toolName(key: string): string {
  return snakeCase(key).replace('google_search_retrieval', 'google_search');
}

function readTools(tool: NonNullable<Body['tools']>[number]): ToolDefinition[] {
  const declared = listOf(field(tool, 'functionDeclarations')).map((declaration) => ({
    type: 'function',
    name: declaration.name ?? '',
    description: declaration.description,
    parameters: declaration.parameters ?? field(declaration, 'parametersJsonSchema'),
  }));
  const builtIn = Object.keys(tool)
    .map(toolName)
    .filter((name) => name !== 'function_declarations');
  return [...declared, ...builtIn.map((name) => ({ type: name, name }))];
}

function readContent({ role, parts: given }: Content): Message {
  const parts: Part[] = [];
  for (const part of listOf(given).flatMap(readPart)) {
    const last = parts.at(-1);
    // A stream, and a history that a client kept from one, has a part for each piece of the text.
    if (role === 'model' && 'content' in part && last?.type === part.type) last.content += part.content;
    else parts.push(part);
  }
  const isResults = parts.length > 0 && parts.every(({ type }) => type === 'tool_call_response');
  return { role: role === 'model' ? 'assistant' : isResults ? 'tool' : 'user', parts };
}

function readPart(part: GeminiPart): Part[] {
  if (part.text !== undefined) return textParts(part.text, part.thought ? 'reasoning' : 'text');
  const call = field(part, 'functionCall');
  if (call) return [toolCallPart(call.id, call.name, call.args ?? {})];
  const answer = field(part, 'functionResponse');
  if (!answer) return omitted(field(field(part, 'inlineData'), 'mimeType') ?? Object.keys(part)[0]);
  const { id, name, response } = answer;
  return [{ type: 'tool_call_response', id, name, response, is_error: Object(response).error ? true : undefined }];
}

function readProviderCalls({ content, groundingMetadata, urlContextMetadata }: Candidate): ProviderCall[] {
  const parts = content?.parts ?? [];
  const calls = parts.flatMap(({ executableCode }, index): ProviderCall[] => {
    if (!executableCode) return [];
    const { outcome, output } = parts.slice(index).find((part) => part.codeExecutionResult)?.codeExecutionResult ?? {};
    return [{ name: 'code_execution', arguments: executableCode, result: output, failed: outcome !== 'OUTCOME_OK' }];
  });
  const { webSearchQueries: queries, groundingChunks } = groundingMetadata ?? {};
  if (queries?.length) calls.push({ name: 'google_search', arguments: { queries }, result: groundingChunks });
  const pages = urlContextMetadata?.urlMetadata;
  if (pages?.length)
    calls.push({ name: 'url_context', arguments: { urls: pages.map((page) => page.retrievedUrl) }, result: pages });
  return calls;
}

function readUsage(usage: NonNullable<Reply['usageMetadata']>, candidates: Candidate[]): Usage {
  const { promptTokenCount = 0, toolUsePromptTokenCount = 0, candidatesTokenCount, thoughtsTokenCount } = usage;
  const isUncounted = candidatesTokenCount === undefined && candidates.some(({ finishReason }) => !finishReason);
  return {
    inputTokens: promptTokenCount + toolUsePromptTokenCount,
    // Gemini counts thoughts apart from the output, and the conventions count them in it.
    outputTokens: isUncounted ? undefined : (candidatesTokenCount ?? 0) + (thoughtsTokenCount ?? 0),
    cachedInputTokens: usage.cachedContentTokenCount,
    reasoningTokens: thoughtsTokenCount,
  };
}
