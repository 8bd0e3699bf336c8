import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ask, CHAT, open, REPLY, sendRaw, usePort } from './port-harness.ts';

const port = usePort();
const MIB = 2 ** 20;
const large = Buffer.alloc(70 * MIB, ' ');
const headOf = (path, header) => `POST ${path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n${header}\r\n\r\n`;

test('a caller that sends all before it reads sees the 413', async () => {
  const gateway = await port.start();
  const refused = /^HTTP\/1.1 413 .*at most 64 MiB/s;
  expect(await sendRaw(gateway.url, headOf(CHAT, `content-length: ${large.length}`), large)).toMatch(refused);
  const chunked = [headOf(CHAT, 'transfer-encoding: chunked'), `${large.length.toString(16)}\r\n`, large];
  expect(await sendRaw(gateway.url, ...chunked, '\r\n0\r\n\r\n')).toMatch(refused);
  const inflating = { body: gzipSync(large, { level: 1 }), headers: { 'content-encoding': 'gzip' } };
  expect((await gateway.call(CHAT, inflating)).status).toBe(413);
  expect((await gateway.call(CHAT, { body: '['.repeat(3 * MIB) })).error.message).toContain('2000000 JSON values');
  expect(port.seen).toEqual([]);
  expect((await gateway.call(CHAT, { body: ask('"[,'.repeat(MIB)) })).text).toBe(REPLY);
});

test('a caller who asks first is refused before it sends, or told to go on', async () => {
  const gateway = await port.start();
  const begin = (path, length) =>
    open(gateway.url, path, { headers: { expect: '100-continue', 'content-length': length } });
  for (const [path, length] of [
    [CHAT, 65 * MIB],
    ['/v1/files', 4097 * MIB],
  ]) {
    const request = begin(path, length).on('continue', () => expect.unreachable());
    expect((await once(request, 'response'))[0].statusCode).toBe(413);
    request.destroy();
  }
  const request = begin(CHAT, ask().length).on('continue', () => request.end(ask()));
  expect(await text((await once(request, 'response'))[0])).toBe(REPLY);
});

test('a file may be larger than a model call, and either may come in chunks', async () => {
  const gateway = await port.start();
  const headers = { 'transfer-encoding': 'chunked' };
  await gateway.call('/v1/files', { body: large, headers });
  await gateway.call(CHAT, { body: ask(), headers });
  expect(port.seen.map(({ body }) => body.length)).toEqual([large.length, ask().length]);
});

test('the calls that are held at once have a bound, and their room comes back', async () => {
  const gateway = await port.start();
  const unfinished = Array.from({ length: 8 }, () => open(gateway.url, CHAT));
  await Promise.all(
    unfinished.map((request) => new Promise((sent) => request.write(large.subarray(0, 64 * MIB), sent))),
  );
  const probe = async () => (await gateway.call(CHAT, { body: ask() })).status;
  // The last bytes of one of the eight may be what meets the bound.
  let refusals = 0;
  for (const request of unfinished)
    request.on('response', ({ statusCode }) => (refusals += Number(statusCode === 503)));
  await expect.poll(async () => (await probe()) === 503 || refusals > 0).toBe(true);
  for (const request of unfinished) request.destroy();
  await expect.poll(probe).toBe(200);
});
