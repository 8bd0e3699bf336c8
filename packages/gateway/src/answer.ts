import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Relay, RequestBody } from '@navlog/sdk/relay';
import { admitCaller } from './admit-caller.ts';
import { inviteBody, readBody } from './read-body.ts';
import { readScope } from './read-scope.ts';
import { Refusal } from './refusal.ts';
import { isAllowed, lineOf, onlyStores, routeOfRequest, unreadableRoute } from './route-of-request.ts';
import { keepRedirectInside, targetOf } from './target.ts';
import { sendUpstream, VIA } from './upstream.ts';

const HEALTH_PATH = '/_navlog/health';

export interface Forwarding {
  relay: Relay;
  upstream: URL;
  /** What every caller must present. */
  token: string | undefined;
  /** Paths that may pass unjudged. */
  allowed: readonly RegExp[];
}

/** The upstream's reply as the policy leaves it. Rejects with a `Refusal` for what the gateway itself turns down. */
export async function answer(
  { relay, upstream, token, allowed }: Forwarding,
  request: IncomingMessage,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<Response> {
  const { url: given = '', headers } = request;
  if (!given.startsWith('/')) throw new Refusal(400, 'not-a-path', 'The gateway is no proxy. Make it the base URL.');
  if (given.split('?', 1)[0] === HEALTH_PATH) return Response.json({ status: 'ok' });
  if (headers.via?.includes(VIA)) throw new Refusal(508, 'upstream-loop', "The gateway's upstream leads back to it.");
  const prefix = admitCaller(given, headers, token);
  const target = targetOf(upstream, given.slice(prefix.length));
  const { url, path } = target;
  const line = lineOf(request, target);
  let route = routeOfRequest(request, target, allowed);

  const isCall = route !== undefined && !route.unreadable && line.method === 'POST';
  inviteBody(request, response, isCall);
  let bytes = isCall ? await readBody(request, response) : undefined;
  // What is read with replacement characters is not what the upstream reads.
  const body = new RequestBody(bytes && isUtf8(bytes) ? bytes : '');
  if (route?.opensConversation && bytes?.length && !onlyStores(body.text()))
    route = isAllowed(path, allowed) ? undefined : unreadableRoute(line, path);

  let isSent = false;
  async function send(changed?: string): Promise<Response> {
    isSent = true;
    const reply = await sendUpstream({ url, request, prefix, signal }, changed ? Buffer.from(changed) : bytes);
    // A stream may stay open for minutes.
    bytes = undefined;
    if (route && !route.unreadable) requireReadable(reply);
    return keepRedirectInside(reply, url, upstream, prefix);
  }
  if (!route) return send();
  const outgoing = { ...line, route, url, body, signal, send };
  const reply = await relay.exchange(outgoing, readScope(headers), line.header('traceparent') ?? undefined);
  // Only now, so that a body is parsed once, and passes where no policy is enforced.
  if (isCall && !isSent && !reply.ok) requireJson(body.text());
  return reply;
}

/** An encoding that is known has been undone by now. */
function requireReadable({ ok, headers, body }: Response): void {
  if (!ok || /^(identity|none|utf-?8|)$/i.test(headers.get('content-encoding') ?? '')) return;
  void body?.cancel();
  throw new Refusal(502, 'bad-reply', "The upstream's reply has an encoding that the gateway did not ask for.");
}

function requireJson(body: string): void {
  try {
    JSON.parse(body);
  } catch {
    throw new Refusal(400, 'bad-json', 'The body must be JSON in UTF-8, which has no NaN or Infinity.');
  }
}
