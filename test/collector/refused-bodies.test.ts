import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { deflateSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';

const MIB = 2 ** 20;
const NOISE = randomBytes(6 * MIB);
/** It passes the limit on inflation while most of it is still on its way. */
const SWELLING = Buffer.concat([Buffer.alloc(65 * MIB), NOISE]);
const GZIPPED_NOISE = gzipSync(NOISE, { level: 1 });
const CORRUPT = Buffer.concat([gzipSync('{}').subarray(0, 10), Buffer.alloc(64, 0xff), NOISE]);
const GZIP = { 'content-encoding': 'gzip' };

let collector: TestCollector;
beforeAll(async () => {
  collector = await startCollector();
});
afterAll(() => collector?.stop());

/** Every request goes over one connection, for as long as the collector keeps it. */
function keepAliveClient(url = collector.url) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return async (path: string, body: Buffer | string, headers = {}) => {
    const sent = request(url + path, {
      agent,
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
    });
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    return { status: response.statusCode, text: await text(response) };
  };
}

const REFUSALS: [name: string, status: number, path: string, body: Buffer, headers?: object][] = [
  ['gzip that swells', 413, '/v1/traces', gzipSync(SWELLING, { level: 1 }), GZIP],
  ['deflate that swells', 413, '/v1/logs', deflateSync(SWELLING, { level: 1 }), { 'content-encoding': 'deflate' }],
  ['too many plain bytes', 413, '/v1/traces', SWELLING],
  ['corrupt gzip', 400, '/v1/traces', CORRUPT, GZIP],
  ['bytes after the gzip', 200, '/v1/traces', Buffer.concat([gzipSync('{}'), Buffer.alloc(6 * MIB)]), GZIP],
  ['an unknown encoding', 415, '/v1/traces', NOISE, { 'content-encoding': 'br' }],
  ['an unknown type', 415, '/v1/traces', NOISE, { 'content-type': 'text/plain' }],
  ["another site's write", 403, '/v1/traces', NOISE, { origin: 'https://other.example' }],
  ['no credential', 401, '/api/v1/erasures', NOISE.subarray(0, 3 * MIB)],
  ['too much JSON', 413, '/api/v1/agent/spend', NOISE],
  ['no such route', 404, '/v1/profiles', GZIPPED_NOISE, GZIP],
  ['an import of corrupt gzip', 400, '/api/v1/import', CORRUPT],
  ['an import of no known kind', 400, '/api/v1/import', GZIPPED_NOISE],
];

test.for(REFUSALS)('%s gets its %i, and the next request works', { timeout: 15_000 }, async (refusal) => {
  const [, status, path, body, headers] = refusal;
  const post = keepAliveClient();
  for (const framing of [{}, { 'transfer-encoding': 'chunked' }]) {
    expect(await post(path, body, { ...headers, ...framing })).toEqual({ status, text: expect.stringMatching(/^{/) });
    expect((await post('/v1/traces', '{}')).status).toBe(200);
  }
});

function openRequest(bodyBytes: number) {
  const { hostname, port, host } = new URL(collector.url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(`POST /v1/traces HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\n`);
  socket.write(`content-length: ${bodyBytes}\r\n\r\n`);
  return { socket, write: (bytes: Buffer) => new Promise((resolve) => socket.write(bytes, resolve)) };
}

test('a full queue answers gzip with 503, and takes the retry once it has room', { timeout: 30_000 }, async () => {
  const stalled = [openRequest(60 * MIB), openRequest(60 * MIB), openRequest(60 * MIB)];
  for (const { write } of stalled) await write(Buffer.alloc(53 * MIB));
  const queuedBytes = async () =>
    /^navlog_\w*queue_bytes (\d+)/m.exec(await (await collector.fetch('/metrics')).text());
  await expect.poll(async () => Number((await queuedBytes())?.[1])).toBe(159 * MIB);

  const post = keepAliveClient();
  const batch = gzipSync(JSON.stringify({ resourceSpans: [], padding: NOISE.toString('base64') }), { level: 1 });
  for (let tries = 0; tries < 3; tries++) expect((await post('/v1/traces', batch, GZIP)).status).toBe(503);
  for (const { socket } of stalled) socket.destroy();
  await expect.poll(async () => (await post('/v1/traces', batch, GZIP)).status).toBe(200);
});

test('a slow sender is answered before it ends, told to use a new connection, and not cut off', async () => {
  const { socket, write } = openRequest(70 * MIB);
  const [answer] = await once(socket, 'data');
  expect(String(answer)).toMatch(/^HTTP\/1.1 413.*connection: close/is);
  const closed = once(socket, 'close');
  expect(await write(Buffer.alloc(70 * MIB))).toBeFalsy();
  expect(await closed).toEqual([false]);
});

test('an endless body is answered, and read only so far', { timeout: 20_000 }, async () => {
  const { socket, write } = openRequest(2 ** 40);
  const answered = once(socket, 'data');
  while (!(await write(NOISE)) && !socket.destroyed);
  expect(String(await answered)).toContain('413');
  expect(socket.bytesWritten).toBeLessThan(320 * MIB);
});
