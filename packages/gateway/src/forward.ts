import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Relay, RequestLine } from '@navlog/sdk/relay';
import { admitCaller } from './admit-caller.ts';
import { readBody } from './read-body.ts';
import { readScope } from './read-scope.ts';
import { Refusal } from './refusal.ts';
import { routeOfRequest } from './route-of-request.ts';
import { keepRedirectInside, OWN_HEADERS, sendUpstream, targetOf } from './upstream.ts';

export interface Forwarding {
  relay: Relay;
  upstream: URL;
  /** What every caller must present. */
  token: string | undefined;
  /** Paths that may pass unjudged. */
  allowed: readonly RegExp[];
}

/** Serves one request. It never rejects. */
export async function forward(
  forwarding: Forwarding,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const aborter = new AbortController();
  response.once('close', () => response.writableFinished || aborter.abort());
  try {
    const reply = await answer(forwarding, request, aborter.signal).catch((error) => asRefusal(error).toResponse());
    await send(reply, response, aborter.signal);
  } catch {
    // Only a cut connection tells a client that the reply is not whole.
    response.destroy();
  }
}

async function answer(
  { relay, upstream, token, allowed }: Forwarding,
  request: IncomingMessage,
  signal: AbortSignal,
): Promise<Response> {
  const { method = 'GET', headers } = request;
  const prefix = admitCaller(request, token);
  const url = targetOf(upstream, request.url?.slice(prefix.length) || '/');
  // A body is uncompressed as it is read.
  const header: RequestLine['header'] = (name) => (name === 'content-encoding' ? undefined : headers[name]?.toString());
  const line = { method, path: url.pathname, header };
  const route = routeOfRequest(line, allowed);
  const bytes = route && !route.unreadable && method === 'POST' ? await readBody(request) : undefined;
  const sendOn = async (changed?: string): Promise<Response> => {
    const reply = await sendUpstream(url, request, changed === undefined ? bytes : Buffer.from(changed), signal);
    return keepRedirectInside(reply, url, upstream, prefix);
  };
  if (!route) return sendOn();
  const outgoing = { ...line, route, url, body: new TextDecoder().decode(bytes), signal, send: sendOn };
  return relay.exchange(outgoing, readScope(headers), header('traceparent') ?? undefined);
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal(502, 'bad-reply', `The gateway could not pass the reply on: ${Object(error).message}`, true);
}

async function send(
  { status, statusText, headers, body }: Response,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  response.writeHead(status, statusText, [...headers].filter(([name]) => !OWN_HEADERS.test(name)).flat());
  if (headers.get('content-type')?.startsWith('text/event-stream')) response.flushHeaders();
  for await (const bytes of body ?? []) if (!response.write(bytes)) await once(response, 'drain', { signal });
  response.end();
}
