import { anthropicMessages } from './anthropic/index.ts';
import { geminiEmbeddings, openAiEmbeddings } from './embeddings.ts';
import { gemini } from './gemini/index.ts';
import { openAiChat } from './openai-chat/index.ts';
import { openAiResponses } from './openai-responses/index.ts';
import type { Protocol } from './protocol.ts';

/** What can be known of a request before its body is read. */
export interface RequestLine {
  method: string;
  /** Without the query. */
  path: string;
  header(name: string): string | null | undefined;
}

export interface Route {
  protocol: Protocol;
  /** False where other services have a path of the same name, so that only the body can tell. */
  certain: boolean;
  /** Set when the request fetches a response that an earlier one started. */
  responseId?: string | undefined;
  /** The request makes a conversation for the provider to keep, and calls no model. */
  opensConversation?: boolean | undefined;
  /** Set for a model call that no protocol here can read. It names the kind. */
  unreadable?: string | undefined;
}

const POSTS: Array<[path: RegExp, protocol: Protocol, certain: boolean]> = [
  [/\/chat\/completions\/?$/, openAiChat, true],
  [/\/(v\d+|openai)\/responses(\/compact)?\/?$/, openAiResponses, true],
  [/\/responses(\/compact)?\/?$/, openAiResponses, false],
  [/\/v1\/messages\/?$/, anthropicMessages, false],
  [/\/anthropic\/models\/(?!count-tokens)[^/]+:(rawPredict|streamRawPredict)$/, anthropicMessages, true],
  [/\/model\/[^/]*anthropic[^/]*\/invoke$/, anthropicMessages, true],
  [/:(generateContent|streamGenerateContent)$/, gemini, true],
  [/\/embeddings\/?$/, openAiEmbeddings, false],
  [/:(embedContent|batchEmbedContents)$|embedding[^/]*:predict$/, geminiEmbeddings, false],
];

const UNREADABLE_POSTS: Array<[path: RegExp, protocol: Protocol, kind: string]> = [
  [/\/model\/[^/]*anthropic[^/]*\/invoke-with-response-stream$/, anthropicMessages, "Bedrock's binary stream"],
  [/\/v1(alpha|beta1?)\/(projects\/.+\/)?interactions$/, gemini, "Gemini's Interactions API"],
];

const STORED_RESPONSE = /\/responses\/(resp_[^/]+)(\/cancel)?$/;
const SOCKET = /\/(v\d+|openai)\/(responses|realtime)\/?$|BidiGenerateContent/;

/** The model API that a request is for, at any base URL. Undefined for all other traffic. */
export function routeOf({ method, path, header }: RequestLine): Route | undefined {
  const [, responseId, cancel] = STORED_RESPONSE.exec(path) ?? [];
  if (responseId && method === (cancel ? 'POST' : 'GET'))
    return { protocol: openAiResponses, certain: true, responseId };
  if (method === 'GET' && SOCKET.test(path) && header('sec-websocket-key')) {
    return { protocol: openAiResponses, certain: true, unreadable: 'a WebSocket' };
  }
  if (method !== 'POST') return undefined;
  if (/\/v1\/conversations\/?$/.test(path) && /json|^$/i.test(header('content-type') ?? ''))
    return { protocol: openAiResponses, certain: false, opensConversation: true };
  const [, other, unreadable] = UNREADABLE_POSTS.find(([pattern]) => pattern.test(path)) ?? [];
  if (other) return { protocol: other, certain: true, unreadable };

  const isAnthropics = /\/messages\/?$/.test(path) && Boolean(header('anthropic-version'));
  const [, protocol, certain = true] = isAnthropics
    ? [0, anthropicMessages]
    : (POSTS.find(([each]) => each.test(path)) ?? []);
  if (!protocol) return undefined;
  // With no type set, `fetch` calls a string plain text.
  if (!certain && !/json|^text\/plain|^$/i.test(header('content-type') ?? '')) return undefined;
  const isCompressed = !['identity', ''].includes(header('content-encoding') ?? '');
  if (isCompressed) return certain ? { protocol, certain, unreadable: 'a compressed request' } : undefined;
  return { protocol, certain };
}
