import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { RequestLine, Route } from '../protocols/routes.ts';
import type { Placement } from '../record/models/start-client-call.ts';
import type { Scope } from '../record/steps/scope.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';
import type { RequestBody } from './request-body.ts';

/** The conversation that a request of another program's belongs to. */
export interface Placed extends Placement {
  scope: Scope;
  /** Told of the reply as its caller has it. A request that failed has none, and one that was refused has no turn either. */
  onEnd(turn?: OpenTurn, reply?: ProtocolResponse): MaybePromise<unknown>;
}

/** What a request has that another program made, whose code no hook can see. */
export interface Relayed {
  place(request: ProtocolRequest, requestKey: () => string): Promise<Placed | undefined>;
  /** What to do about a request that cannot be read. */
  wayOut: string;
}

/** A request on a model's route, as any transport hands it over. */
export interface Outgoing extends RequestLine {
  route: Route;
  url: URL;
  body: RequestBody;
  signal: AbortSignal | null | undefined;
  /** The transport has one connection for this request, and so cannot send it again. */
  sendsOnce?: boolean;
  relayed?: Relayed | undefined;
  /** Sends the request on, with another body if one is given. The reply's body comes uncompressed. */
  send(body?: string): Promise<Response>;
}

const CREDENTIALS = ['authorization', 'x-api-key', 'api-key', 'x-goog-api-key'];

export const isRetry = ({ header }: Outgoing): boolean => Number(header('x-stainless-retry-count')) > 0;

export function credentialsOf({ header, url }: Outgoing): string[] {
  const given = [...CREDENTIALS.map((name) => header(name)?.split(' ').at(-1)), url.searchParams.get('key')];
  return given.flatMap((credential) => credential || []);
}
