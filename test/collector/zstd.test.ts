import { connect } from 'node:http2';
import { constants, zstdCompressSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { encodeProto, generateBatches } from '../support/load.ts';

let collector;
beforeAll(async () => {
  collector = await startCollector({ args: ['--grpc-port', '0'] });
});
afterAll(() => collector.stop());

async function overHttp(body) {
  const headers = { 'content-type': 'application/x-protobuf', 'content-encoding': 'zstd' };
  const response = await collector.fetch('/v1/traces', { method: 'POST', body, headers });
  return { status: response.status, message: await response.text() };
}

/** No gRPC client for Node compresses with zstd, so the call is framed here. */
async function overGrpc(body) {
  const session = connect(`http://127.0.0.1:${/gRPC on port (\d+)/.exec(collector.output)[1]}`);
  const call = session.request({
    ':method': 'POST',
    ':path': '/opentelemetry.proto.collector.trace.v1.TraceService/Export',
    'content-type': 'application/grpc',
    'grpc-encoding': 'zstd',
    te: 'trailers',
  });
  const prefix = Buffer.from([1, 0, 0, 0, 0]);
  prefix.writeUInt32BE(body.length, 1);
  const answer = {};
  for (const event of ['response', 'trailers']) call.on(event, (headers) => Object.assign(answer, headers));
  await call.end(Buffer.concat([prefix, body])).toArray();
  session.close();
  const status = { 0: 200, 3: 400, 8: 413 }[answer['grpc-status']];
  if (status === 200) expect(answer['grpc-accept-encoding']).toContain('zstd');
  return { status, message: decodeURI(answer['grpc-message']) };
}

const zstd = (bytes) => zstdCompressSync(bytes, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });
const SKIPPABLE = Buffer.from('502a4d1802000000ffff', 'hex');
const WHOLE = zstd(encodeProto([...generateBatches({ spans: 1 })][0]));
const SWELLING = zstd(Buffer.alloc(2 ** 20));

describe.each([
  ['HTTP', overHttp, 1],
  ['gRPC', overGrpc, 2],
])('zstd over %s', (_, send, seed) => {
  test('is stored whole, from several frames', async () => {
    const [batch] = generateBatches({ spans: 1, seed });
    const body = encodeProto(batch);
    const frames = [zstd(body.subarray(0, 100)), SKIPPABLE, zstd(''), zstdCompressSync(body.subarray(100))];
    await expect(collector.get(`turns/${batch[0].traceId}`)).rejects.toThrow('404');
    expect((await send(Buffer.concat(frames))).status).toBe(200);
    expect((await collector.get(`turns/${batch[0].traceId}`)).spanCount).toBe(batch.length);
  });

  test.each([
    ['cut in a block', WHOLE.subarray(0, 60), 400, 'as zstd: the data is cut off'],
    ['cut in its checksum', WHOLE.subarray(0, -1), 400, 'as zstd: the data is cut off'],
    ['cut in a later frame', Buffer.concat([WHOLE, WHOLE.subarray(0, 60)]), 400, 'as zstd: the data is cut off'],
    ['garbled', Buffer.from(WHOLE).fill(7, 40, 60), 400, 'as zstd: the compressed data is damaged'],
    ['not zstd', Buffer.from('plain text'), 400, 'as zstd: the compressed data is damaged'],
    ['past the limit in all its frames', Buffer.concat(Array(65).fill(SWELLING)), 413, '64 MiB after inflation'],
    ['endless empty frames', Buffer.concat(Array(10_001).fill(SKIPPABLE)), 413, 'zstd blocks'],
  ])('that is %s is refused', async (_, body, status, cause) => {
    expect(await send(body)).toEqual({ status, message: expect.stringContaining(cause) });
  });
});
