import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import { json } from 'node:stream/consumers';
import { openaiError, Rejection } from './model-content.ts';
import { sendReply } from './model-output.ts';
import { createProvider } from './model-provider.ts';
import { routeOf } from './model-route.ts';

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A loopback model. An input with `FAIL` gets a 400. With `HANG`, a stream stalls after its first words until `cut`. */
export async function startModelServer() {
  const requests = [];
  const heads = [];
  const queued = [];
  const hanging = new Set();
  const provider = createProvider();

  async function answer(request, route, id) {
    const sent = request.method === 'POST' ? await json(request) : {};
    requests.push(sent);
    heads.push({ method: request.method, url: request.url, headers: request.headers });
    const { status, headers, body, events, message, until, ...reply } = queued.shift() ?? {};
    await until;
    if (body !== undefined || events) return { status, headers, body, events };
    if (status >= 400) return { ...failure(route, { status, message: message ?? STATUS_CODES[status] }), headers };
    const exact = Object.keys(reply).length > 0 ? { text: [], calls: [], ...reply } : undefined;
    return { ...provider(route, sent, id, exact), headers };
  }

  const server = createServer(async (request, response) => {
    const route = routeOf(request);
    const id = `resp_${crypto.randomUUID().slice(0, 8)}_${requests.length + 1}`;
    const {
      status = 200,
      headers,
      body,
      events,
      hangs,
    } = await answer(request, route, id).catch((error) =>
      failure(route, error instanceof Rejection ? error : new Rejection(`The request cannot be read: ${error}`)),
    );
    const type = events ? 'text/event-stream' : 'application/json';
    const pieces = events ? framesOf(route.api, events) : [typeof body === 'string' ? body : JSON.stringify(body)];
    const stall = hangs ? pieces.findIndex((piece) => piece.includes('Hello ')) + 1 : 0;
    if (stall > 0) hanging.add(response);
    sendReply(response, {
      status,
      headers: { 'content-type': type, 'x-request-id': id, ...headers },
      pieces: stall > 0 ? pieces.slice(0, stall) : pieces,
      isComplete: stall === 0,
    });
  });
  const { url, close } = await listen(server);
  return {
    url,
    close,
    /** The body of each request, and at the same index of `heads` its method, URL and headers. */
    requests,
    heads,
    /**
     * Sets the answers to the next requests, one each:
     * - `{ text, calls, thinking }`, any part of a `Reply`, sent in the protocol of the request
     * - `{ status, message }`, a failure in the provider's error shape
     * - `{ body }` or `{ events }`, sent as given, with no check of the request. A string is sent as it is
     *
     * Each may add `headers`, and `until`, a promise that the answer waits for.
     */
    queue: (...answers) => void queued.push(...answers),
    cut() {
      for (const response of hanging) response.destroy();
      hanging.clear();
    },
    /** Points every library at this server, and switches off their own telemetry. */
    env: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: 'test',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'test',
      GOOGLE_GEMINI_BASE_URL: url,
      GOOGLE_VERTEX_BASE_URL: url,
      GEMINI_API_KEY: 'test',
      OPENAI_AGENTS_DISABLE_TRACING: '1',
      LANGSMITH_TRACING: 'false',
      LANGCHAIN_TRACING_V2: 'false',
    },
  };
}

const failure = ({ api }, rejection) => ({ status: rejection.status, body: (api?.error ?? openaiError)(rejection) });

const framesOf = ({ frame, lastFrame = [] }, events) =>
  events.map((event) => (typeof event === 'string' ? event : frame(event))).concat(lastFrame);
