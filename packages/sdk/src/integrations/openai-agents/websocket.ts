import { EventSplitter, writeEvent } from '../../protocols/event-splitter.ts';
import { openAiResponses } from '../../protocols/openai-responses/index.ts';
import { type ClientRequest, currentFrame, inFrame } from '../../record/turns/frame.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { holderOf, patch } from '../../support/patch.ts';
import { exchange } from '../../wire/exchange.ts';
import { RequestBody } from '../../wire/request-body.ts';

interface Built {
  requestData: object;
  signal?: AbortSignal;
}

interface SocketModel {
  _client: { baseURL: string };
  _buildResponsesCreateRequest(request: object, stream: boolean): Built;
}

const ROUTE = { protocol: openAiResponses, certain: true };

/** What the wire has made of a request, for the model to send in place of what it would build. */
const prepared = new WeakMap<object, Built>();

/** A Responses WebSocket carries what the HTTP API does, so the wire is given it as a request and its reply. */
export function hookWebSocket(model: object): void {
  const holder = holderOf(model, '_fetchResponse');
  // Of the Responses models, only this one has a connection to close.
  if (!holder || !Object.hasOwn(holder, 'close')) return;
  patch<SocketModel, [object, boolean], Built>(holder, '_buildResponsesCreateRequest', (build) => {
    return function (request, stream) {
      return prepared.get(request) ?? build.call(this, request, stream);
    };
  });
  patch<SocketModel, [object, boolean, ...unknown[]], Promise<unknown>>(holder, '_fetchResponse', (fetchResponse) => {
    return async function (request, stream, ...rest) {
      if (!currentRuntime()) return fetchResponse.call(this, request, stream, ...rest);
      const built = this._buildResponsesCreateRequest(request, true);
      const send = async (changed?: string): Promise<Response> => {
        const own = { ...request };
        prepared.set(own, changed === undefined ? built : { ...built, requestData: JSON.parse(changed) });
        const reply = await fetchResponse.call(this, own, stream, ...rest);
        return stream ? toEventStream(reply as AsyncGenerator) : Response.json(reply);
      };
      const url = new URL(`${this._client.baseURL.replace(/\/$/, '')}/responses`);
      const line = { method: 'POST', path: url.pathname, header: (): undefined => undefined };
      const body = new RequestBody(JSON.stringify({ ...built.requestData, stream }));
      const client: ClientRequest = { owner: this };
      const outgoing = { ...line, route: ROUTE, url, body, signal: built.signal, send };
      const response = await inFrame({ ...currentFrame(), client }, () => exchange(outgoing));
      if (client.refusal !== undefined) throw client.refusal;
      return stream ? readEvents(response) : response.json();
    };
  });
}

async function toEventStream(events: AsyncGenerator): Promise<Response> {
  // The socket opens at the first read, which has to be made while the wire lets this request pass.
  const first = await events.next();
  async function* frames(): AsyncGenerator<Uint8Array> {
    try {
      if (!first.done) yield Buffer.from(writeEvent(first.value));
      for await (const event of events) yield Buffer.from(writeEvent(event));
    } finally {
      await events.return(undefined);
    }
  }
  return new Response(frames() as unknown as BodyInit, { headers: { 'content-type': 'text/event-stream' } });
}

async function* readEvents({ body }: Response): AsyncGenerator {
  const splitter = new EventSplitter();
  for await (const bytes of body ?? []) {
    for (const { data } of splitter.push(bytes)) if (typeof data === 'object') yield data;
  }
}
