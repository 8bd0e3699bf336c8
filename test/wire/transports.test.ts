import { once } from 'node:events';
import { createServer, Agent as HttpAgent, request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { wrap } from '@navlog/sdk';
import axios from 'axios';
import OpenAI from 'openai';
import * as undici from 'undici';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { listen } from '../sdk/support/model-server.ts';
import { attributesOf, converse, REFUNDS } from './conversations.ts';

const harness = useHarness();
beforeEach(() => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  return harness.init({ policy: REFUNDS });
});

const url = () => `${harness.model.url}/v1/chat/completions`;
const headers = { 'content-type': 'application/json', 'accept-encoding': 'gzip' };
const tools = [{ type: 'function', function: { name: 'refund' } }];
const bodyOf = (content, stream = false) =>
  JSON.stringify({ model: 'm', messages: [{ role: 'user', content }], tools: content === 'HANG' ? [] : tools, stream });
const init = (body, signal) => ({ method: 'POST', headers, body, signal });
const bytesOf = (body) => new Blob([body]).stream();

/** Each gives the reply's status and its bytes as they come. */
const TRANSPORTS = {
  fetch: (to, body, signal) => fetch(to, init(body, signal)),
  'fetch with a Request': (to, body, signal) => fetch(new Request(to, init(body, signal))),
  'fetch with a stream': (to, body, signal) => fetch(new URL(to), { ...init(bytesOf(body), signal), duplex: 'half' }),
  'the fetch of undici': (to, body, signal) => undici.fetch(to, init(body, signal)),
  'undici.request': (to, body, signal) =>
    undici.request(to, init(body, signal)).then((reply) => ({ status: reply.statusCode, body: reply.body })),
  'a wrapped fetch with its own dispatcher': (to, body, signal) =>
    wrap(undici.fetch)(to, { ...init(body, signal), dispatcher: new undici.Agent() }),
  axios: (to, body, signal) =>
    axios
      .post(to, body, { headers, signal, proxy: false, responseType: 'stream', validateStatus: null })
      .then(({ status, data }) => ({ status, body: data })),
  'an agent that makes its own sockets, as a proxy’s does': async (to, body, signal) => {
    const agent = { keepAlive: false, addRequest: (request, { port }) => request.onSocket(connect(port, '127.0.0.1')) };
    const [reply] = await once(httpRequest(to, { method: 'POST', signal, agent }).end(body), 'response');
    return { status: reply.statusCode, body: reply };
  },
  'http.request': async (to, body, signal) => {
    const request = httpRequest(to, { method: 'POST', signal, agent: new HttpAgent({ keepAlive: true }) });
    request.write(body.slice(0, 9));
    const [reply] = await once(request.end(body.slice(9)), 'response');
    return { status: reply.statusCode, body: reply };
  },
};

describe.each(Object.entries(TRANSPORTS))('%s', (_name, send) => {
  it.each([false, true])('is guarded, with stream: %s', async (stream) => {
    const turns = await harness.record(async () => {
      const refused = await text((await send(url(), bodyOf('Refund 900', stream))).body);
      expect([refused.includes('That is too much.'), refused.includes('tool_calls')]).toEqual([true, false]);
      expect(await text((await send(url(), bodyOf('Refund 80', stream))).body)).toContain('tool_calls');
    });
    expect(turns.map(verdictsOf)).toEqual([['deny limit'], ['allow risk-write']]);
  });

  it('gets words as they come, and its abort reaches the provider', async () => {
    const closed = Promise.withResolvers();
    const server = await listen(
      createServer((_request, response) => {
        response.on('close', closed.resolve).write('data: {"choices":[{"delta":{"content":"Hello"}}]}\n\n');
      }),
    );
    onTestFinished(server.close);
    const controller = new AbortController();
    const turns = await harness.record(async () => {
      const { body } = await send(`${server.url}/v1/chat/completions`, bodyOf('Hi', true), controller.signal);
      const read = async () => {
        for await (const _chunk of body) controller.abort();
      };
      await expect(read()).rejects.toThrow();
      await closed.promise;
    });
    expect(turns).toMatchObject([{ answer: 'Hello' }]);
  });

  it('gets an error status, a broken stream and a refused connection as they are', async () => {
    harness.model.queue({ status: 503, body: 'Busy' });
    const failed = await send(url(), bodyOf('Hi'));
    expect([failed.status, await text(failed.body)]).toEqual([503, 'Busy']);

    const read = async () => {
      for await (const _chunk of (await send(url(), bodyOf('HANG', true))).body) harness.model.cut();
    };
    await expect(read()).rejects.toThrow();

    const gone = await listen(createServer());
    gone.close();
    const error = await send(`${gone.url}/v1/chat/completions`, bodyOf('Hi')).catch((thrown) => thrown);
    expect(error.code ?? error.cause.code).toBe('ECONNREFUSED');
  });

  it('leaves other traffic alone, also on a path of the same name', async () => {
    const echo = await listen(createServer((request, response) => request.pipe(response)));
    onTestFinished(echo.close);
    const sendAll = async () => {
      for (const path of ['/v1/messages', '/surveys/7/responses', '/orders']) {
        expect(await text((await send(echo.url + path, '{ "to": "退款" }')).body)).toBe('{ "to": "退款" }');
      }
    };
    await expect(harness.record(sendAll)).rejects.toThrow('No session has this id');
  });
});

it('does not buffer an upload or a download that is no model call', async () => {
  const echo = await listen(createServer((request, response) => request.pipe(response)));
  onTestFinished(echo.close);
  const { readable, writable } = new TextEncoderStream();
  void writable.getWriter().write('First');
  const upload = { method: 'POST', headers: { 'content-type': 'audio/ogg' }, body: readable, duplex: 'half' };
  const { value } = await (await fetch(`${echo.url}/v1/messages`, upload)).body.getReader().read();
  expect(Buffer.from(value).toString()).toBe('First');
});

it('gives an agent its connection back, and keeps the client’s own timeout', async () => {
  const httpAgent = new HttpAgent({ keepAlive: true, maxSockets: 1 });
  const ports = new Set();
  const server = await listen(
    createServer(
      (request, response) =>
        ports.add(request.socket.remotePort) && request.url.startsWith('/v1') && response.end('{}'),
    ),
  );
  onTestFinished(server.close);
  const post = (path, timeout) => axios.post(server.url + path, bodyOf('Hi'), { httpAgent, proxy: false, timeout });
  await Promise.all([1, 2, 3].map(() => post('/v1/chat/completions')));
  expect(ports.size).toBe(1);
  await expect(post('/silent/chat/completions', 200)).rejects.toMatchObject({ code: 'ECONNABORTED' });
});

it('follows a redirect as one call', async () => {
  const moved = await listen(createServer((_request, response) => response.writeHead(307, { location: url() }).end()));
  onTestFinished(moved.close);
  const turns = await harness.record(async () => {
    const response = await fetch(`${moved.url}/v1/chat/completions`, init(bodyOf('Refund 900')));
    expect([response.url, response.redirected]).toEqual([url(), true]);
  });
  expect(turns).toMatchObject([{ answer: 'That is too much.', usage: { modelCalls: 1 } }]);
});

it('guards a client that has its own fetch and a pool of one connection', async () => {
  const dispatcher = new undici.Agent({ connections: 1 });
  const options = { fetch: undici.fetch, fetchOptions: { dispatcher } };
  const answers = await Promise.all(
    [900, 80, 901].map((amount) => converse('chat', { options }).say(`Refund ${amount}`)),
  );
  expect(answers.map((answer) => answer.startsWith('Found'))).toEqual([false, true, false]);
});

it('reads the stream of Node’s that some builds of fetch give as a body', async () => {
  async function nodeStyle(to, options) {
    const { ok, status, headers, body } = await fetch(to, options);
    return { ok, status, headers, body: Readable.fromWeb(body) };
  }
  expect(await converse('chat', { options: { fetch: nodeStyle } }).say('Refund 900')).toBe('That is too much.');
});

describe('a model call that the wire cannot read', () => {
  const CALLS = {
    'a dispatcher of its own': () =>
      undici.fetch(url(), { ...init(bodyOf('Refund 900')), dispatcher: new undici.Agent() }),
    'a WebSocket': () => once(new WebSocket(`${harness.model.url}/v1/responses`), 'open'),
    'a compressed request': async () => {
      const response = await fetch(url(), {
        method: 'POST',
        headers: { 'content-encoding': 'gzip' },
        body: gzipSync(bodyOf('Hi')),
      });
      if (response.status === 403) throw new Error((await response.json()).error.message);
    },
  };

  it.each(Object.keys(CALLS))('made with %s is refused, with the way out', async (what) => {
    const before = harness.model.requests.length;
    const [recorded] = await harness.record(async () => {
      const error = await CALLS[what]().catch((thrown) => thrown);
      expect((error.cause ?? error).message).toMatch(
        new RegExp(`${what}, so the policy refuses it\\. .*(wrap|modelCall)\\(\\)`),
      );
    });
    expect([verdictsOf(recorded), harness.model.requests.length]).toEqual([['deny unchecked-call'], before]);
  });

  it('is recorded as unchecked where nothing is enforced', async () => {
    await harness.init({ policy: { ...REFUNDS, mode: 'observe' } });
    const [recorded] = await harness.record(async () =>
      expect((await CALLS['a dispatcher of its own']()).status).toBe(200),
    );
    expect(await attributesOf(harness, recorded)).toMatchObject([
      { 'decision.unchecked': expect.stringContaining('dispatcher') },
    ]);
  });

  it('in its reply fails where it had to be judged', async () => {
    harness.model.queue({ events: ['data: {"choices":[{"delta":{"tool_calls":7}}]}\n\n'] });
    const stream = await new OpenAI().chat.completions.create(JSON.parse(bodyOf('Hi', true)));
    await expect(Array.fromAsync(stream)).rejects.toThrow('could not judge');
  });
});
