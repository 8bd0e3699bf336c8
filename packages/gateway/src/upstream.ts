import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { toResponse } from '@navlog/sdk/relay';
import { Refusal } from './refusal.ts';

/** They describe one connection, or are meant for the gateway. */
export const OWN_HEADERS =
  /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings|host|expect|x-navlog-.*)$/;

/** The upstream's address for a caller's path. What both say, as when each has `/v1`, is said once. */
export function targetOf(upstream: URL, path: string): URL {
  if (!path.startsWith('/'))
    throw new Refusal(400, 'not-a-path', 'The gateway is no proxy server. Make it the base URL.');
  const { pathname, search } = new URL(`http://gateway${path}`);
  const segments = upstream.pathname
    .split('/')
    .filter(Boolean)
    .map((segment) => `/${segment}`);
  const shared = segments.findIndex((_, index) => `${pathname}/`.startsWith(`${segments.slice(index).join('')}/`));
  return new URL(upstream.origin + (shared < 0 ? segments : segments.slice(0, shared)).join('') + pathname + search);
}

/** With no `body`, the caller's own flows on as it comes. Rejects when the upstream gives no answer. */
export function sendUpstream(
  target: URL,
  from: IncomingMessage,
  body: Uint8Array | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const headers: OutgoingHttpHeaders = {};
  for (const [name, value] of Object.entries(from.headers)) if (!OWN_HEADERS.test(name)) headers[name] = value;
  if (body) {
    delete headers['content-encoding'];
    headers['content-length'] = body.length;
  } else if (from.headers['transfer-encoding']) headers['transfer-encoding'] = 'chunked';
  return new Promise((resolve, reject) => {
    const send = target.protocol === 'https:' ? httpsRequest : httpRequest;
    const sent = send(target, { method: from.method, headers, signal }, (reply) => {
      const { statusCode = 502, statusMessage, rawHeaders } = reply;
      resolve(toResponse(statusCode, statusMessage, rawHeaders, reply));
    });
    sent.on('error', (error: NodeJS.ErrnoException) => {
      const message = `The gateway got no answer from ${target.origin} (${error.code ?? error.name}).`;
      reject(signal.aborted ? error : new Refusal(502, 'upstream-unreachable', message, true));
    });
    if (body) sent.end(body);
    else from.pipe(sent);
  });
}

/** A client that followed a redirect to any other place would go round the gateway, and take its key along. */
export function keepRedirectInside(reply: Response, target: URL, upstream: URL, prefix: string): Response {
  const location = reply.status >= 300 && reply.status < 400 ? reply.headers.get('location') : null;
  if (location === null) return reply;
  const next = URL.parse(location, target.href);
  const path = next ? next.pathname + next.search : '/';
  if (
    next &&
    !path.startsWith('//') &&
    targetOf(upstream, path).href === next.origin + path &&
    next.origin === upstream.origin
  ) {
    reply.headers.set('location', prefix + path);
    return reply;
  }
  void reply.body?.cancel();
  const message = `The upstream redirects to ${next?.origin ?? 'no address'}, and the gateway stays with the one that it was given.`;
  throw new Refusal(502, 'upstream-redirect', message);
}
