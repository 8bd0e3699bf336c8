import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, credentials } from '@grpc/grpc-js';
import protobuf from 'protobufjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT, startCollector } from '../support/collector.ts';

const fixture = (path) => readFileSync(join(ROOT, 'test/fixtures', path));
const BODIES = {
  traces: fixture('otlp/otel-openai-logs/002.traces.pb'),
  logs: fixture('otlp/otel-openai-logs/001.logs.pb'),
  metrics: fixture('metrics/metrics.pb'),
};
const NOT_KEPT = expect.stringContaining('not metrics');

const Response = protobuf
  .parse(
    'syntax = "proto3"; message Response { message Partial { int64 rejected = 1; string message = 2; } Partial partial = 1; }',
  )
  .root.lookupType('Response');

let collector;
beforeAll(async () => {
  collector = await startCollector({ args: ['--grpc-port', '0'] });
});
afterAll(() => collector.stop());

async function post(signal, body, type = 'application/x-protobuf') {
  const response = await collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers: { 'content-type': type } });
  expect(response.headers.get('content-type')).toBe(type);
  return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
}

test('metrics get a partial success that rejects every point, in the encoding of the request', async () => {
  const json = await post('metrics', fixture('metrics/metrics.json'), 'application/json');
  expect([json.status, JSON.parse(json.bytes)]).toEqual([
    200,
    { partialSuccess: { rejectedDataPoints: '4', errorMessage: NOT_KEPT } },
  ]);
  const { status, bytes } = await post('metrics', BODIES.metrics);
  expect([status, Response.decode(bytes).toJSON()]).toEqual([200, { partial: { rejected: '4', message: NOT_KEPT } }]);
  expect(await post('metrics', Buffer.alloc(0))).toEqual({ status: 200, bytes: Buffer.alloc(0) });
});

test('Gemini CLI, which cannot turn its metrics off, gets nothing to print', async () => {
  const request = JSON.parse(fixture('metrics/metrics.json'));
  for (const each of request.resourceMetrics)
    each.resource = { attributes: [{ key: 'service.name', value: { stringValue: 'gemini-cli' } }] };
  const { status, bytes } = await post('metrics', JSON.stringify(request), 'application/json');
  expect([status, String(bytes)]).toEqual([200, '{}']);
});

test('metrics get the same partial success over gRPC', async () => {
  const client = new Client(
    `127.0.0.1:${/gRPC on port (\d+)/.exec(collector.output)[1]}`,
    credentials.createInsecure(),
  );
  const path = '/opentelemetry.proto.collector.metrics.v1.MetricsService/Export';
  const read = (bytes) => Response.decode(bytes).toJSON();
  const answer = await new Promise((resolve) =>
    client.makeUnaryRequest(path, Buffer.from, read, BODIES.metrics, (error, value) => resolve(error ?? value)),
  );
  client.close();
  expect(answer).toEqual({ partial: { rejected: '4', message: NOT_KEPT } });
});

test('protobuf on the route of another signal is refused, and told its own', async () => {
  for (const [signal, body] of Object.entries(BODIES)) {
    for (const route of Object.keys(BODIES).filter((other) => other !== signal)) {
      const { status, bytes } = await post(route, body);
      expect([status, String(bytes)]).toEqual([400, expect.stringContaining(`which go to /v1/${signal}`)]);
    }
  }
  expect(await (await collector.fetch('/metrics')).text()).not.toMatch(/^navlog_records_accepted_total\S+ [1-9]/m);
});

test.each([
  ["Tempo's v2 API", protobuf.Writer.create().uint32(10).bytes(BODIES.traces).finish()],
  ['some other message', protobuf.Writer.create().uint32(18).string('hello').finish()],
])('protobuf that is %s is refused', async (cause, body) => {
  const { status, bytes } = await post('traces', body);
  expect([status, String(bytes)]).toEqual([400, expect.stringContaining(cause)]);
});
