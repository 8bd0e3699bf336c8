import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { targetOf } from '../../packages/gateway/src/target.ts';
import { listen } from '../sdk/support/model-server.ts';
import { ask, CHAT, EVENTS, event, open, REPLY, sendRaw, usePort } from './port-harness.ts';

const port = usePort();
const TOKEN = 'a-token-of-the-gateway';
const body = ask();

test.each([
  ['', '/v1/models?a=%20+b&a', '/v1/models?a=%20+b&a'],
  ['/v1/', '/v1/models', '/v1/models'],
  ['/v1', '/models/', '/v1/models/'],
  ['/compatible-mode/v1', '//v1//models', '/compatible-mode/v1/models'],
  ['/v1', '/v1beta/models', '/v1/v1beta/models'],
  ['/team', '/a/../../%2e%2E/admin', '/team/admin'],
  ['/team', '//other.invalid/x', '/team/other.invalid/x'],
  ['', '/\\other.invalid/x', '/other.invalid/x'],
  ['/openai?api-version=1', '/models?a=b', '/openai/models?a=b&api-version=1'],
  ['/openai?api-version=1', '/openai/models?api-version=2', '/openai/models?api-version=2'],
])('with an upstream at "%s", %s goes to %s', (base, given, expected) => {
  expect(targetOf(new URL(`http://127.0.0.1${base}`), given).url.href).toBe(`http://127.0.0.1${expected}`);
});

test('no request leaves the upstream or its path', async () => {
  const gateway = await port.start({ path: '/team', policy: null });
  for (const path of [`${port.upstream.url}/x`, '/..%2fadmin', '/..;/admin', '/a%5c..%5c..%5cadmin', '*'])
    expect((await gateway.call(path, { method: 'OPTIONS' })).status, path).toBe(400);
  const { host } = new URL(port.upstream.url);
  expect(await sendRaw(gateway.url, `CONNECT ${host} HTTP/1.1\r\nhost: ${host}\r\n\r\n`)).toMatch(/ 400 .*no proxy/s);
  expect(port.seen).toEqual([]);
});

test('a gateway that is its own upstream says so', async () => {
  const upstream = new URL(port.upstream.url);
  const gateway = await port.start({ upstream });
  upstream.href = gateway.url;
  expect(await gateway.call(CHAT, { body })).toMatchObject({ status: 508, error: { code: 'upstream-loop' } });
});

test.each([`/v2${CHAT}`, `${CHAT}/`])('a redirect to %s comes back through the gateway, as one turn', async (to) => {
  const gateway = await port.start({ path: '?key=the-upstreams-own', token: TOKEN });
  port.answer(({ url }, response) => {
    if (url.startsWith(`${to}?`)) response.end(REPLY);
    else response.writeHead(307, { location: `${port.upstream.url}${to}?key=the-upstreams-own` }).end();
  });
  const { status, headers } = await gateway.call(`/token/${TOKEN}${CHAT}`, { body });
  expect([status, headers.location]).toEqual([307, `/token/${TOKEN}${to}`]);
  expect((await gateway.call(headers.location, { body })).text).toBe(REPLY);
  expect(await gateway.turns()).toMatchObject([{ answer: 'Hi' }]);
});

test('a redirect to any other place is followed by nobody', async () => {
  let visits = 0;
  const other = await listen(createServer((_, response) => response.end(String(++visits))));
  onTestFinished(other.close);
  const gateway = await port.start({ path: '/v1' });
  for (const location of [other.url, other.url.slice(5), '/admin', `${port.upstream.url}/${other.url.slice(6)}/v1`]) {
    port.answer((_, response) => response.writeHead(307, { location }).end());
    const reply = await gateway.call(CHAT, { body });
    expect([reply.status, reply.error.code, reply.headers.location]).toEqual([502, 'upstream-redirect', undefined]);
  }
  expect([visits, port.seen.length]).toEqual([0, 4]);
});

test('keys pass through, and are not recorded even where the upstream quotes them', async () => {
  const gateway = await port.start({ token: TOKEN });
  const names = ['x-api-key', 'api-key', 'x-goog-api-key'];
  const keys = Object.fromEntries(names.map((name, at) => [name, `hushed${at}hushed`]));
  Object.assign(keys, { authorization: 'Bearer hushed4hushed', cookie: 'a=b; id=hushed5hushed' });
  const own = { 'x-navlog-token': TOKEN, 'x-navlog-user': 'ann', referer: `${gateway.url}/token/${TOKEN}/v1` };
  const send = (body) =>
    gateway.call(`/token/${TOKEN}${CHAT}?key=hushed%2F6hushed`, { body, headers: { ...keys, ...own } });
  const quote = ({ url, headers }) => JSON.stringify({ error: { message: `No: ${url} ${JSON.stringify(headers)}` } });

  port.answer((request, response) => response.writeHead(401).end(quote(request)));
  expect((await send(body)).text).toContain('hushed4hushed');
  expect(port.seen).toMatchObject([{ url: `${CHAT}?key=hushed%2F6hushed`, headers: keys }]);
  expect(JSON.stringify(port.seen)).not.toMatch(/x-navlog|a-token/);
  port.answer((request, response) => response.writeHead(200, EVENTS).end(`${event({})}data: ${quote(request)}\n\n`));
  await send(ask('Again', { stream: true }));
  port.answer((request) => request.socket.destroy());
  const down = await send(ask('Once more'));
  expect(down).toMatchObject({ status: 502, headers: { 'x-should-retry': 'true' } });

  const turns = await gateway.turns();
  const spans = await Promise.all(turns.map(({ traceId }) => port.collector.get(`turns/${traceId}/spans`)));
  expect(JSON.stringify(turns).match(/"No: |401 No: /g).length).toBeGreaterThan(1);
  expect(JSON.stringify([turns, spans, down])).not.toMatch(/hushed|a-token/);
});

test('a token is required of all but the health check', async () => {
  const gateway = await port.start({ token: TOKEN });
  const statusOf = async (path, headers = {}) => (await gateway.call(path, { method: 'GET', headers })).status;
  expect([await statusOf('/v1/models'), await statusOf('/token/wrong/v1/models')]).toEqual([401, 401]);
  expect(await statusOf('/_navlog/health', { host: 'gateway.invalid' })).toBe(200);
  expect(port.seen).toEqual([]);
  expect(await statusOf('/v1/models', { 'x-navlog-token': TOKEN, host: 'gateway.invalid' })).toBe(200);
});

test('with no token, a web page cannot use the gateway', async () => {
  const gateway = await port.start();
  const statusOf = async (headers) => (await gateway.call(CHAT, { body, headers })).status;
  for (const headers of [{ host: 'site.invalid' }, { origin: 'https://site.invalid' }, { origin: 'null' }])
    expect(await statusOf(headers)).toBe(403);
  for (const headers of [{ host: 'host.docker.internal:1' }, { origin: 'http://localhost:3000' }, { host: '[::1]' }])
    expect(await statusOf(headers)).toBe(200);
});

test("the upstream's replies and errors arrive unchanged", async () => {
  const gateway = await port.start();
  const headers = {
    'retry-after': '7',
    'x-ratelimit-remaining-tokens': '0',
    'anthropic-ratelimit-requests-reset': '2026-01-01T00:00:00Z',
    'x-request-id': 'req_1',
    'set-cookie': ['a=1', 'b=2'],
  };
  for (const [status, text] of [
    [200, REPLY],
    [429, '{ "error": {"message":"慢"} }'],
    [529, '<h1>Busy</h1>'],
    [500, ''],
  ]) {
    port.answer((_, response) => response.writeHead(status, { ...headers, vary: ['a', 'b'] }).end(text));
    expect(await gateway.call(CHAT, { body })).toMatchObject({ status, text, headers: { ...headers, vary: 'a, b' } });
  }
  expect(String(port.seen[0].body)).toBe(body);
  port.answer((_, response) => response.writeHead(204).end());
  expect(await gateway.call('/v1/files/f', { method: 'DELETE' })).toMatchObject({ status: 204, text: '' });
  port.answer((_, response) => response.writeHead(200, { 'content-length': 5 }).end());
  expect((await gateway.call('/v1/files/f', { method: 'HEAD' })).headers['content-length']).toBe('5');
  port.answer((_, response) => response.writeHead(999).end());
  expect(await gateway.call(CHAT, { body })).toMatchObject({ status: 502, error: { code: 'bad-reply' } });
  port.answer((_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(REPLY)));
  expect((await gateway.call(CHAT, { body })).text).toBe(REPLY);
});

test('a kept connection that the upstream has dropped costs the caller nothing', async () => {
  const gateway = await port.start();
  await gateway.call(CHAT, { body });
  const drops = [(request) => request.socket.destroy()];
  port.answer((request, response) => drops.pop()?.(request) ?? response.end(REPLY));
  expect(await gateway.call(CHAT, { body })).toMatchObject({ status: 200, text: REPLY });
  expect(port.seen).toHaveLength(3);
});

test("Java's offer of HTTP/2 is passed over", async () => {
  const gateway = await port.start();
  const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAEAAEAA' };
  const long = ask('a'.repeat(200_000));
  expect(await gateway.call(CHAT, { body: long, headers })).toMatchObject({ status: 200, text: REPLY });
  expect([String(port.seen[0].body), port.seen[0].headers.upgrade]).toEqual([long, undefined]);
});

test('with no policy a WebSocket is joined to the upstream, and cut when the gateway stops', async () => {
  const gateway = await port.start({ policy: null });
  port.server.once('upgrade', (_, socket) => {
    socket.write('HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n');
    socket.on('error', () => {}).pipe(socket);
  });
  const headers = { connection: 'upgrade', upgrade: 'websocket' };
  const [, socket] = await once(open(gateway.url, '/v1/realtime', { method: 'GET', headers }).end(), 'upgrade');
  socket.write('ping');
  expect(String(await once(socket, 'data'))).toBe('ping');
  expect(await gateway.stop(0)).toEqual({ callsCut: 1, isDelivered: true });
  expect(JSON.stringify(await gateway.turns())).toContain('made with WebSocket /v1/realtime');
});
