import { createHash } from 'node:crypto';
import { join } from '../protocols/event-splitter.ts';
import { parseJson, writeJson } from '../protocols/json.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import { providerOf } from '../protocols/provider-of.ts';
import type { LoadedGate } from '../record/gate.ts';
import { startClientCall } from '../record/start-client-call.ts';
import { currentFrame, state } from '../record/state.ts';
import { toJson } from '../record/to-text.ts';
import { listenToStored } from './background.ts';
import { awaitRest, takeHeldReply } from './held-replies.ts';
import type { Flight } from './judge-reply.ts';
import { failAttempt, listenToReply } from './listen-to-reply.ts';
import { maskResults } from './mask-results.ts';
import { credentialsOf, type Outgoing } from './outgoing.ts';
import { pass } from './passing.ts';
import { failureOf, hideCredentials } from './provider-errors.ts';
import { refuseRequest, refuseUnreadable } from './refuse-request.ts';
import { like, relayReply } from './relay-reply.ts';
import { refusalOf } from './stored-history.ts';
import { withholdTools } from './withhold-tools.ts';

const RECORD_IT_YOURSELF = 'Use the HTTP API, or make the call inside modelCall() and wrap its tools in tool().';
const MAX_MENDS = 20;

/** A request that may go out. */
interface Admitted {
  flight: Flight;
  body: unknown;
  isChanged: boolean;
}

/** One request to a model and its reply: recorded, and held to the policy both ways. Every transport ends up here. */
export async function exchange(outgoing: Outgoing): Promise<Response> {
  const { route, url, path, signal } = outgoing;
  const { protocol, responseId } = route;
  const frame = currentFrame();
  const sendAsItIs = (): Promise<Response> => pass(frame, path, () => outgoing.send());
  let key: string | undefined;
  const requestKey = (): string => {
    const asker = toJson([url.href, frame.scope, credentialsOf(outgoing)]) ?? '';
    key ??= createHash('sha256').update(asker).update(outgoing.body).digest('base64');
    return key;
  };

  const held = takeHeldReply(requestKey);
  if (frame.client) frame.client.isHeld = false;
  if (held) return held.wrap(join([...held.sent, await (signal ? awaitRest(held, signal, frame.client) : held.rest)]));

  let gate: LoadedGate | undefined;
  let admitted: Admitted | undefined;
  try {
    const { body, request, unreadable = route.unreadable } = responseId ? {} : readRequest(outgoing);
    if (!request && !unreadable && !responseId) return sendAsItIs();
    gate = await state.runtime?.gate?.loaded();
    const refusal = unreadable && refuseUnreadable(gate?.stopsCalls === true, unreadable, RECORD_IT_YOURSELF);
    if (refusal) throw refusal;
    admitted = request && (await admit(outgoing, body, request, gate, requestKey));
  } catch (error) {
    return refuseRequest(protocol, error);
  }

  if (responseId) {
    const stream = url.searchParams.get('stream') === 'true';
    const upstream = await sendAsItIs();
    if (!upstream.ok) return upstream;
    const listener = listenToStored(responseId, { ...placeOf(url), input: [], stream }, gate);
    return relayReply(upstream, { protocol, streams: stream, signal, requestKey }, listener);
  }
  if (!admitted) return sendAsItIs();

  const { flight } = admitted;
  const sentAtMs = flight.call.model.turn.runtime.now();
  const upstream = await send(outgoing, admitted);
  if (!upstream.ok) return upstream;
  const caller = { protocol, streams: flight.request.stream === true, signal, requestKey };
  return relayReply(upstream, caller, listenToReply(flight, sentAtMs));
}

function readRequest({ route, url, body: text }: Outgoing): {
  body?: unknown;
  request?: ProtocolRequest | undefined;
  unreadable?: string | undefined;
} {
  const body = route.unreadable ? undefined : parseJson(text);
  if (typeof body !== 'object' || body === null) return {};
  try {
    const request = route.protocol.readRequest(body, url);
    return { body, request: request && { ...request, ...placeOf(url), bodyLength: text.length } };
  } catch {
    return { unreadable: route.certain ? 'a request of an unknown shape' : undefined };
  }
}

function placeOf({ hostname, port }: URL): Pick<ProtocolRequest, 'provider' | 'server'> {
  return { provider: providerOf(hostname), server: { address: hostname, port: Number(port) || undefined } };
}

/** Rejects when an input rule or a budget refuses the call. */
async function admit(
  outgoing: Outgoing,
  body: unknown,
  given: ProtocolRequest,
  gate: LoadedGate | undefined,
  requestKey: () => string,
): Promise<Admitted | undefined> {
  const { protocol } = outgoing.route;
  const isMasked = gate !== undefined && maskResults(gate, protocol, body, given);
  const request = isMasked ? { ...given, ...protocol.readRequest(body, outgoing.url) } : given;
  const isRetry = Number(outgoing.header('x-stainless-retry-count')) > 0;
  const call = await startClientCall(request, { maker: protocol.maker, isRetry, requestKey });
  if (!call) return undefined;
  try {
    const isTrimmed = gate?.stopsCalls === true && (await withholdTools(gate, protocol, body, call.model));
    const isMended = protocol.mendHistory?.(body, refusalOf) === true;
    const isChanged = isMasked || isTrimmed || isMended;
    if (isChanged && outgoing.header('authorization')?.startsWith('AWS4-')) {
      throw new TypeError(
        'The policy must change this request, which is signed. Use an API key, or wrap its tools in tool().',
      );
    }
    return { flight: { call, request, gate }, body, isChanged };
  } catch (error) {
    call.fail(error);
    throw error;
  }
}

/** A failure is recorded, and goes on to the caller as it came. */
async function send(outgoing: Outgoing, { flight, body, isChanged }: Admitted, mends = 0): Promise<Response> {
  let upstream: Response;
  let text: string;
  try {
    upstream = await pass(flight.call.frame, outgoing.path, () =>
      outgoing.send(isChanged ? writeJson(body) : undefined),
    );
    if (upstream.ok) return upstream;
    const bytes = new Uint8Array(await upstream.arrayBuffer());
    text = new TextDecoder().decode(bytes);
    upstream = like(upstream, bytes, false);
  } catch (error) {
    failAttempt(flight, hideCredentials(error, outgoing), true);
    throw error;
  }
  const { status } = upstream;
  if (status === 400 && flight.gate && mends < MAX_MENDS && outgoing.route.protocol.mendAfterError?.(body, text)) {
    return send(outgoing, { flight, body, isChanged: true }, mends + 1);
  }
  // A redirect is followed by sending the request again, elsewhere.
  const mayRetry = status < 400 || status >= 500 || [408, 409, 429].includes(status);
  failAttempt(flight, hideCredentials(failureOf(status, text), outgoing), mayRetry);
  return upstream;
}
