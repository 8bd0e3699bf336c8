import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import { type GatewayOptions, startGateway } from '../../packages/gateway/src/index.ts';
import { POLICY } from '../sdk/support/harness.ts';
import { listen } from '../sdk/support/model-server.ts';
import { startCollector } from '../support/collector.ts';
import { newAgent } from './harness.ts';

export const CHAT = '/v1/chat/completions';
export const ask = (content = 'Hello', more = {}) =>
  JSON.stringify({ model: 'gpt-4o-mini', messages: [{ role: 'user', content }], ...more });
export const replyOf = (message: object) =>
  JSON.stringify({ choices: [{ index: 0, message }], usage: { prompt_tokens: 10, completion_tokens: 2 } }, null, 1);
export const REPLY = replyOf({ role: 'assistant', content: 'Hi' });
export const REFUND = { index: 0, id: 'call_1', function: { name: 'refund', arguments: '{"order":"A1"}' } };
export const event = (delta: object, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
export const EVENTS = { 'content-type': 'text/event-stream' };
export const ASKS_A_PERSON = { version: '1', tools: { refund: { risk: 'write' } }, risk: { write: 'escalate' } };

/** Begins a request with its path exactly as given. */
export const open = (url: string, path: string, options = {}) =>
  request(url, { path, method: 'POST', agent: false, ...options }).on('error', () => {});

export async function call(url: string, path: string, { body = undefined, ...options } = {}) {
  const [reply] = await once(open(url, path, options).end(body), 'response');
  const text = (await buffer(reply)).toString();
  const error = reply.statusCode >= 400 && text.startsWith('{') ? JSON.parse(text).error : undefined;
  return { status: reply.statusCode, headers: reply.headers, text, error };
}

/** Sends all the bytes before it reads any, as Python's clients do, and gives what came until the connection ended. */
export async function sendRaw(url: string, ...parts: Array<string | Buffer>) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').pause();
  await new Promise((resolve, reject) => {
    socket.on('error', reject).write(Buffer.concat(parts.map((part) => Buffer.from(part))), resolve);
  });
  return (await buffer(socket)).toString();
}

/** A real collector, an upstream whose answers a test writes, and one gateway at a time in this process. */
export function usePort() {
  const server = createServer((...both) => port.serve(...both));
  const port = {
    server,
    collector: undefined,
    upstream: undefined,
    /** The requests that reached the upstream. */
    seen: [],
    serve: undefined as RequestListener,
    /** Answers each request once it has come whole. */
    answer(respond: RequestListener) {
      port.serve = async (request, response) => {
        const body = await buffer(request).catch(() => undefined);
        port.seen.push({ method: request.method, url: request.url, headers: request.headers, body });
        respond(request, response);
      };
    },
    async start({ path = '', policy = POLICY, ...options }: Partial<GatewayOptions> & Record<string, unknown> = {}) {
      const sdk = { agent: newAgent(), endpoint: port.collector.url, policy: policy ?? undefined };
      const defaults = { host: '127.0.0.1', port: 0, token: undefined, allow: [] };
      const gateway = await startGateway({ ...defaults, upstream: new URL(port.upstream.url + path), sdk, ...options });
      let stopped: ReturnType<typeof gateway.stop>;
      const stop = (drainMs?: number) => (stopped ??= gateway.stop(drainMs));
      onTestFinished(() => stop(0));
      return {
        url: gateway.url,
        agent: sdk.agent,
        stop,
        call: (path: string, options = {}) => call(gateway.url, path, options),
        /** Stops it, and gives all that it recorded. */
        async turns() {
          await stop();
          await port.collector.settle();
          const { sessions } = await port.collector.get('sessions', { agent: sdk.agent, limit: 100 });
          const whole = await Promise.all(sessions.map(({ id }) => port.collector.get(`sessions/${id}`)));
          const turns = whole.flatMap((session) => session.turns);
          return Promise.all(turns.map(({ traceId }) => port.collector.get(`turns/${traceId}`)));
        },
      };
    },
  };
  beforeAll(async () => {
    [port.collector, port.upstream] = await Promise.all([startCollector(), listen(server)]);
  });
  beforeEach(() => {
    port.seen.length = 0;
    port.answer((_, response) => response.end(REPLY));
  });
  afterAll(async () => {
    port.upstream?.close();
    await port.collector?.stop();
  });
  return port;
}
