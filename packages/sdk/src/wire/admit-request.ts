import { parseJson } from '../protocols/json.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import { providerOf } from '../protocols/provider-of.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { startClientCall } from '../record/models/start-client-call.ts';
import type { Flight } from './judge-reply.ts';
import { maskResults } from './mask-results.ts';
import type { Outgoing } from './outgoing.ts';
import { refusalOf } from './stored-history.ts';
import { withholdTools } from './withhold-tools.ts';

/** A request that may go out. */
export interface Admitted {
  flight: Flight;
  body: unknown;
  isChanged: boolean;
}

/** Gives no request for other traffic on a path of the same name. */
export function readRequest({ route, url, body: text }: Outgoing): {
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
  const isRetry = Number(outgoing.header('x-stainless-retry-count')) > 0;
  const call = await startClientCall(request, { maker: protocol.maker, isRetry, requestKey, isRequest: true });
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
