import { hash } from 'node:crypto';
import { join } from '../protocols/event-splitter.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { loadedGate } from '../record/turns/runtime.ts';
import { toJson } from '../support/to-text.ts';
import { type Admitted, admitRequest, placeOf, readRequest } from './admit-request.ts';
import { listenToStored } from './background.ts';
import { awaitRest, takeHeldReply } from './held-replies.ts';
import { listenToReply } from './listen-to-reply.ts';
import { noteConversation } from './open-conversation.ts';
import { credentialsOf, type Outgoing } from './outgoing.ts';
import { pass } from './passing.ts';
import { refuseRequest, refuseUnreadable } from './refuse-request.ts';
import { relayReply } from './relay-reply.ts';
import { sendRequest } from './send-request.ts';

const RECORD_IT_YOURSELF = 'Use the HTTP API, or make the call inside modelCall() and wrap its tools in tool().';

/** One request to a model and its reply: recorded, and held to the policy both ways. Every transport ends up here. */
export async function exchange(outgoing: Outgoing): Promise<Response> {
  const { route, url, path, signal } = outgoing;
  const { protocol, responseId } = route;
  const frame = currentFrame();
  const sendAsItIs = (): Promise<Response> => pass(frame, path, () => outgoing.send());
  if (route.opensConversation) {
    const upstream = await sendAsItIs();
    await noteConversation(frame.scope, outgoing.body.text(), upstream).catch(() => {});
    return upstream;
  }
  let key: string | undefined;
  const requestKey = (): string => {
    // The end of the path names the API, and stays the same when a redirect is followed.
    key ??= hash(
      'sha256',
      toJson([path.split('/').findLast(Boolean), frame.scope, credentialsOf(outgoing), outgoing.body.digest()]) ?? '',
      'base64',
    );
    return key;
  };

  const caller = { protocol, signal, requestKey, isConnected: outgoing.relayed !== undefined };

  const held = takeHeldReply(requestKey);
  if (frame.client) frame.client.isHeld = false;
  if (held) {
    const rest = await (signal ? awaitRest(held, signal, frame.client) : held.rest);
    if (frame.turn) held.moveTo?.(frame.turn);
    return held.wrap(join([held.sent.read(), rest]));
  }

  let gate: LoadedGate | undefined;
  let admitted: Admitted | undefined;
  try {
    const { body, request, unreadable = route.unreadable } = responseId ? {} : readRequest(outgoing);
    if (!request && !unreadable && !responseId) return sendAsItIs();
    gate = await loadedGate();
    const wayOut = outgoing.relayed?.wayOut ?? RECORD_IT_YOURSELF;
    const refusal = unreadable && refuseUnreadable(gate?.stopsCalls === true, unreadable, wayOut);
    if (refusal) throw refusal;
    admitted = request && (await admitRequest(outgoing, body, request, gate, requestKey));
  } catch (error) {
    return refuseRequest(protocol, error);
  }

  if (responseId) {
    const stream = url.searchParams.get('stream') === 'true';
    const upstream = await sendAsItIs();
    if (!upstream.ok) return upstream;
    const listener = listenToStored(responseId, { ...placeOf(url), input: [], stream }, gate);
    return relayReply(upstream, { ...caller, streams: stream }, listener);
  }
  if (!admitted) return sendAsItIs();

  const { flight } = admitted;
  const sentAtMs = flight.call.model.turn.runtime.now();
  const upstream = await sendRequest(outgoing, admitted);
  if (!upstream.ok) return upstream;
  const streams = flight.request.stream === true;
  // A stream may stay open for minutes. An application holds its own request for that long, but nothing else needs to.
  if (streams && outgoing.relayed) setTimeout(() => outgoing.body.release());
  return relayReply(upstream, { ...caller, streams }, listenToReply(flight, sentAtMs, outgoing));
}
