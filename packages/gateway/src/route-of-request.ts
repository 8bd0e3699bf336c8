import type { IncomingMessage } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import { anthropicMessages, gemini, openAiChat, type RequestLine, type Route, routeOf } from '@navlog/sdk/relay';
import { belowRoot, isHarmlessRead, isHarmlessWrite } from './harmless-routes.ts';
import { hasBody } from './read-body.ts';
import type { Target } from './target.ts';
import { isWebSocket } from './upgrades.ts';

export const WAY_OUT =
  "Use a chat, responses, messages or generateContent API, or name the path in the gateway's --allow.";

/** Servers differ on where a path with one of these ends. */
const AMBIGUOUS = /[;?#%\\\0]/;
const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const OVERRIDE_PARAMETERS = ['_method', '$httpMethod'];
const MAX_SHOWN_SEGMENTS = 8;

/** A path in which `*` stands for anything. */
export const patternOf = (path: string): RegExp =>
  new RegExp(`^${path.replace(/[^\w/*]/g, '\\$&').replaceAll('*', '.*')}/?$`);

/** A model call is uncompressed as it is read, and judged whatever type it claims. */
export function lineOf({ method = 'GET', headers }: IncomingMessage, { url }: Target): RequestLine {
  const header = (name: string): string | undefined =>
    name === 'content-encoding' || name === 'content-type' ? undefined : headers[name]?.toString();
  return { method, path: url.pathname, header };
}

/**
 * Undefined for a request that needs no judging. A provider may add a way to call a model at any time, and may read a
 * request more loosely than is done here, so whatever is not known to be harmless counts as a model call.
 */
export function routeOfRequest(
  request: IncomingMessage,
  target: Target,
  allowed: readonly RegExp[],
): Route | undefined {
  const { url, path } = target;
  const line = lineOf(request, target);
  const decoded = decodePercents(url.pathname);
  if (AMBIGUOUS.test(decoded)) return unreadableRoute(line, path);
  const isOverridden =
    OVERRIDE_HEADERS.some(line.header) || OVERRIDE_PARAMETERS.some((name) => url.searchParams.has(name));
  const isPlain = !isOverridden && !isWebSocket(request);
  const route = isPlain ? routeOf(line) : undefined;
  if (route && !route.unreadable) return route;
  // With another method named, even a route that can be judged would pass.
  if (!isOverridden && isAllowed(path, allowed)) return undefined;
  if (isPlain && !route && isHarmless(request, path, decoded)) return undefined;
  return unreadableRoute(line, path, route);
}

export const isAllowed = (path: string, allowed: readonly RegExp[]): boolean =>
  allowed.some((pattern) => pattern.test(path) || pattern.test(belowRoot(path)));

function isHarmless(request: IncomingMessage, path: string, decoded: string): boolean {
  const { method = '' } = request;
  if (method === 'GET') return !hasBody(request) && isHarmlessRead(decoded);
  return ['HEAD', 'OPTIONS', 'DELETE'].includes(method) || isHarmlessWrite(path);
}

/** It is named by its method and the plain words of its path, since the rest may be ids or keys. */
export function unreadableRoute({ method, header }: RequestLine, path: string, known?: Route): Route {
  const segments = path.split('/', MAX_SHOWN_SEGMENTS + 1).map((segment) => {
    const [name = '', verb] = segment.split(/(?=:[a-zA-Z]{1,24}$)/);
    return (/^(v\d\w{0,6}|[a-z_-]{0,32})$/.test(name) ? name : '*') + (verb ?? '');
  });
  const isGoogles = header('x-goog-api-key') ?? header('x-goog-api-client');
  const protocol =
    known?.protocol ?? (header('anthropic-version') ? anthropicMessages : isGoogles ? gemini : openAiChat);
  const kind = header('upgrade')?.toLowerCase() === 'websocket' ? 'WebSocket' : method;
  return { protocol, certain: true, unreadable: `${kind} ${segments.join('/')}` };
}

/** OpenAI's `/v1/conversations` only stores what it is given. Mistral's takes other fields, and runs a model. */
export function onlyStores(body: string): boolean {
  try {
    return Object.keys(JSON.parse(body) ?? {}).every((key) => key === 'items' || key === 'metadata');
  } catch {
    return false;
  }
}
