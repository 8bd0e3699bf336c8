import { HALT_CATEGORY } from '../conventions.ts';
import { newUserTexts } from '../messages/messages.ts';
import { parseJson, writeJson } from '../protocols/json.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import { providerOf } from '../protocols/provider-of.ts';
import { isBlocked } from '../record/gate/blocked-error.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { type ClientCall, startClientCall } from '../record/models/start-client-call.ts';
import { currentFrame, inFrame } from '../record/turns/frame.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';
import type { Flight } from './judge-reply.ts';
import { maskResults } from './mask-results.ts';
import { isRetry, type Outgoing, type Placed } from './outgoing.ts';
import { refusalOf } from './stored-history.ts';
import { providerToolsIn, withholdTools } from './withhold-tools.ts';

/** An application that keeps a refused message would otherwise be refused for ever, with no hint why. */
const TAKE_IT_OUT = "(Each message since the model's last reply is checked: take a refused one out of the history.)";
const UNKNOWN_SHAPE = 'a request of an unknown shape';

/** A request that may go out. */
export interface Admitted {
  flight: Flight;
  body: unknown;
  isChanged: boolean;
  /** The reply, if the request has gone already. */
  sent?: Promise<Response> | undefined;
}

type Draft = Pick<Admitted, 'body' | 'isChanged'> & Pick<Flight, 'request' | 'gate'>;

/** Gives no request for other traffic on a path of the same name. What is relayed goes to a model whatever it holds. */
export function readRequest({ route, url, body: given, relayed }: Outgoing): {
  body?: unknown;
  request?: ProtocolRequest | undefined;
  unreadable?: string | undefined;
} {
  const text = route.unreadable ? '' : given.text();
  const body = parseJson(text);
  const other = { unreadable: route.unreadable ?? (relayed && UNKNOWN_SHAPE) };
  if (typeof body !== 'object' || body === null) return other;
  try {
    const request = route.protocol.readRequest(body, url);
    return request ? { body, request: { ...request, ...placeOf(url), bodyLength: text.length } } : other;
  } catch {
    return route.certain ? { unreadable: UNKNOWN_SHAPE } : other;
  }
}

export function placeOf({ hostname, port }: URL): Pick<ProtocolRequest, 'provider' | 'server'> {
  return { provider: providerOf(hostname), server: { address: hostname, port: Number(port) || undefined } };
}

/** Rejects when an input rule or a budget refuses the call. */
export async function admitRequest(
  outgoing: Outgoing,
  body: unknown,
  given: ProtocolRequest,
  gate: LoadedGate | undefined,
  requestKey: () => string,
): Promise<Admitted | undefined> {
  const { protocol } = outgoing.route;
  const isMasked = gate !== undefined && maskResults(gate, protocol, body, given);
  const request = isMasked ? { ...given, ...protocol.readRequest(body, outgoing.url) } : given;
  const isMended = protocol.mendHistory?.(body, refusalOf) === true;
  const draft = { request, gate, body, isChanged: isMasked || isMended };
  if (!outgoing.relayed) return admit(outgoing, draft, requestKey);

  const sent = sendAhead(outgoing, draft);
  // Node writes the request on a later tick.
  if (sent) await new Promise(setImmediate);
  let placed: Placed | undefined;
  try {
    placed = await outgoing.relayed.place(given, requestKey);
    const admitted = await admit(outgoing, draft, requestKey, placed);
    return admitted && { ...admitted, sent };
  } catch (error) {
    sent?.then((reply) => reply.body?.cancel()).catch(() => {});
    await placed?.onEnd();
    if (
      placed &&
      isBlocked(error) &&
      error.stage === 'input' &&
      error.category !== HALT_CATEGORY &&
      newUserTexts(given.input).length > 1
    )
      error.message += ` ${TAKE_IT_OUT}`;
    throw error;
  }
}

/** Where no conversation could have the request refused or changed, it is found while the model works. */
function sendAhead(outgoing: Outgoing, { gate, body, isChanged }: Draft): Promise<Response> | undefined {
  if (gate?.stopsRequests || (isChanged && isSigned(outgoing))) return undefined;
  if (gate?.stopsCalls && providerToolsIn(outgoing.route.protocol, body).size > 0) return undefined;
  const sent = outgoing.send(isChanged ? writeJson(body) : undefined);
  // Its failure is heard once the call is open.
  sent.catch(() => {});
  return sent;
}

const isSigned = ({ header }: Outgoing): boolean => header('authorization')?.startsWith('AWS4-') === true;

async function admit(
  outgoing: Outgoing,
  { request, gate, body, isChanged: wasChanged }: Draft,
  requestKey: () => string,
  placed?: Placed,
): Promise<Admitted | undefined> {
  const { protocol } = outgoing.route;
  const options = { maker: protocol.maker, isRetry: isRetry(outgoing), requestKey, isRequest: true, placement: placed };
  const start = (): MaybePromise<ClientCall | undefined> => startClientCall(request, options);
  const call = await (placed ? inFrame({ ...currentFrame(), scope: placed.scope }, start) : start());
  if (!call) return undefined;
  try {
    const isTrimmed = gate?.stopsCalls === true && (await withholdTools(gate, protocol, body, call.model));
    const isChanged = wasChanged || isTrimmed;
    if (isChanged && isSigned(outgoing)) {
      throw new TypeError(
        'The policy must change this request, which is signed. Use an API key, or wrap its tools in tool().',
      );
    }
    return { flight: { call, request, gate, onEnd: placed?.onEnd }, body, isChanged };
  } catch (error) {
    call.fail(error);
    throw error;
  }
}
