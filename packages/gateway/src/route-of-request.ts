import { openAiChat, type RequestLine, type Route, routeOf } from '@navlog/sdk/relay';

export const WAY_OUT =
  "Use a chat, responses, messages or generateContent API, or name the path in the gateway's --allow.";

const READS = ['GET', 'HEAD', 'OPTIONS', 'DELETE'];

/** These ask no model for words, pictures or a move. */
const NO_MODEL_CALL = [
  /(count[_-]tokens|:countTokens|:computeTokens|\/input_tokens|\/(de)?tokenize|\/estimate-token-count)$/,
  /\/(moderations|reranks?)$/,
  /\/(files|uploads|vector_stores|containers|skills|cachedContents|conversations)(\/|$)/,
  /\/cancel$/,
];

/**
 * Undefined for a request that needs no judging. A provider may add a way to call a model at any time, and may read a
 * path more loosely than is done here, so whatever is not known to be harmless counts as a model call.
 */
export function routeOfRequest(line: RequestLine, allowed: readonly RegExp[]): Route | undefined {
  const route = routeOf(line);
  if (route && !route.unreadable) return route;
  const matches = (pattern: RegExp): boolean => pattern.test(line.path);
  if (allowed.some(matches)) return undefined;
  if (route || READS.includes(line.method) || NO_MODEL_CALL.some(matches)) return route;
  return { protocol: openAiChat, certain: true, unreadable: 'an API that the gateway cannot read' };
}
