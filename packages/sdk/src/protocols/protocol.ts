import type { ModelRequest, ModelResponse } from '../messages/model-exchange.ts';

export interface ProtocolRequest extends ModelRequest {
  /** Whether the caller reads the reply as it comes. */
  stream?: boolean | undefined;
  /** The tool that the request makes the model call, which is how many libraries ask for structured output. */
  forcedTool?: string | undefined;
  /** Whom the application makes the request for, as it tells the provider. */
  user?: unknown;
  /** The provider's id for the model's last item, where the request only refers to that. */
  lastItemId?: string | undefined;
}

export interface ProtocolResponse extends ModelResponse {
  /** The provider is still at work, and the caller will ask again by the response's id. */
  pending?: boolean | undefined;
  /** The response was made to be fetched later. */
  background?: boolean | undefined;
  lastItemId?: string | undefined;
}

/** What one event of a stream brought. */
export interface Progress {
  /** A piece of text or reasoning. */
  text?: boolean | undefined;
  /** The names of the tools whose calls it has a piece of. A name that is not known yet is empty. */
  calls?: string[] | undefined;
  /** `near` when the model has finished and only its usage is left, and `last` when nothing follows. */
  end?: 'near' | 'last' | undefined;
}

/** Gathers a stream's events into the shape of a whole reply. */
export interface Gatherer<Reply, Event> {
  add(event: Event): Progress;
  reply(): Reply;
  /** The events that end the stream with `message` in place of `held`, which are the last of those added. */
  refuse(message: string, sent: readonly Event[], held: readonly Event[]): Event[];
}

/** Gives a tool's result as the model may see it, and the same value when there is nothing to hide. */
export type ResultFilter = (call: { id?: string | undefined; name?: string | undefined }, result: unknown) => unknown;

/** Whether the provider may run a tool. `unnamed` stands for all the tools of a server that the request does not list. */
export type ToolFilter = (name: string, unnamed?: boolean) => boolean;

/** What a model is told of a refused call that its provider has stored. */
export const NOT_RUN = 'This call was not run.';

/** A reply that was replaced, of which the provider still holds the original. */
export interface StoredRefusal {
  calls: Array<{ id: string | undefined; name: string }>;
  message: string;
}

/**
 * One HTTP API of a model, as pure functions over its parsed JSON. Those that rewrite a request change `body` in
 * place. All may throw for JSON of another shape.
 */
export interface Protocol<Body = unknown, Reply = unknown, Event = unknown> {
  /** Whose API it is, for a host that names no provider. */
  maker: string;
  /** Undefined when the body is no request of this API, and so is other traffic on a path of the same name. */
  readRequest(body: Body, url: URL): ProtocolRequest | undefined;
  filterResults?(body: Body, filter: ResultFilter): void;
  filterProviderTools?(body: Body, filter: ToolFilter): void;
  /** Makes a history that holds a replaced reply acceptable to the provider. True if anything changed. */
  mendHistory?(body: Body, refusalOf: (id: string) => StoredRefusal | undefined): boolean;
  /** Mends what the provider's error names, for a reply that another process replaced. True if anything changed. */
  mendAfterError?(body: Body, error: string): boolean;
  readReply(reply: Reply): ProtocolResponse;
  /** The reply as an ordinary final answer that says `message`. */
  refuseReply(reply: Reply, message: string): Reply;
  /** An unfinished reply without its tool calls and, if asked, its text. */
  withhold?(reply: Reply, text: boolean): Reply;
  gather?(): Gatherer<Reply, Event>;
  /** The data of a stream's last event, where that is no JSON. */
  lastData?: string;
  /** What tells a client with a limit on silence that a stream of events is alive. By default a comment. */
  keepAlive?: string;
  /** The body of a 403. */
  errorBody(message: string, code: string): unknown;
}
