import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Client, credentials } from '@grpc/grpc-js';
import { OTLPTraceExporter as GrpcExporter } from '@opentelemetry/exporter-trace-otlp-grpc';
import { OTLPTraceExporter as HttpExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import Sqlite from 'better-sqlite3';
import protobuf from 'protobufjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { encodeProto, generateBatches, postProto } from '../support/load.ts';
import { exportRequest, keyValues, newTurn } from '../support/otlp.ts';

const { root: schema } = protobuf.parse(`syntax = "proto3";
  message Status { int32 code = 1; string message = 2; }
  message Response { message Partial { int64 rejected = 1; string message = 2; } Partial partial = 1; }`);
const read = async (type, response) =>
  schema
    .lookupType(type)
    .decode(new Uint8Array(await response.arrayBuffer()))
    .toJSON();

let collector;
let grpcAddress;
beforeAll(async () => {
  collector = await startCollector({ args: ['--grpc-port', '0'] });
  grpcAddress = `127.0.0.1:${/gRPC on port (\d+)/.exec(collector.output)[1]}`;
});
afterAll(() => collector.stop());

const post = (body, headers = {}, path = '/v1/traces') =>
  collector.fetch(path, {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { 'content-type': 'application/json', ...headers },
  });

test('an empty request succeeds, in its own content type', async () => {
  const [json, proto] = [await post('{}', {}, '/v1/logs'), await postProto(collector, Buffer.alloc(0))];
  expect([json.status, await json.text()]).toEqual([200, '{}']);
  expect([proto.status, proto.headers.get('content-type'), await proto.text()]).toEqual([
    200,
    'application/x-protobuf',
    '',
  ]);
});

test('a refusal is a google.rpc.Status in the content type of the request', async () => {
  const proto = await postProto(collector, Buffer.from('0affff', 'hex'));
  expect([proto.status, await read('Status', proto)]).toEqual([
    400,
    { code: 3, message: expect.stringContaining('not an OTLP traces request') },
  ]);
  for (const [status, response] of [
    [400, await post('{"resourceSpans": [')],
    [400, await post('not gzip', { 'content-encoding': 'gzip' })],
    [415, await post('{}', { 'content-encoding': 'br' })],
    [415, await post('{}', { 'content-type': 'text/plain' })],
  ]) {
    expect([response.status, await response.json()]).toEqual([status, { code: 3, message: expect.any(String) }]);
  }
});

test('one invalid span is a partial success, in either encoding', async () => {
  const [batch] = generateBatches({ spans: 1 });
  const proto = await postProto(collector, encodeProto([{ ...batch[0], spanId: 'ab' }, ...batch]));
  expect(await read('Response', proto)).toEqual({
    partial: { rejected: '1', message: expect.stringContaining('span id') },
  });
  expect((await collector.get(`turns/${batch[0].traceId}`)).spanCount).toBe(batch.length);

  const turn = newTurn();
  const { partialSuccess } = await collector.send([{ ...turn.tool(), traceId: '0'.repeat(32) }, turn.root()]);
  expect(partialSuccess).toEqual({ rejectedSpans: '1', errorMessage: expect.stringContaining('trace id') });
});

test('a chunked gzip body with a charset is stored', async () => {
  const turn = newTurn();
  const body = new Blob([gzipSync(exportRequest([turn.root('压缩')]))]).stream();
  await post(body, { 'content-type': 'Application/JSON; charset=utf-8', 'content-encoding': 'GZIP' });
  expect((await collector.get(`turns/${turn.traceId}`)).input).toBe('压缩');
});

test('the limit is 64 MiB after inflation', async () => {
  const padded = (bytes) => gzipSync(Buffer.alloc(bytes, ' ').fill('{}', 0, 2), { level: 1 });
  expect((await post(padded(64 * 2 ** 20), { 'content-encoding': 'gzip' })).status).toBe(200);
  expect((await post(padded(64 * 2 ** 20 + 1), { 'content-encoding': 'gzip' })).status).toBe(413);
});

test('a huge value is redacted and then cut, and media is replaced by its type and size', async () => {
  const turn = newTurn();
  const image = `data:image/png;base64,${Buffer.alloc(30_000, 7).toString('base64')}`;
  await collector.send([
    turn.tool('dump', { args: JSON.stringify({ image }), result: `ada@example.org ${'more text '.repeat(300_000)}` }),
    turn.root(),
  ]);
  const tool = (await collector.get(`turns/${turn.traceId}`)).steps.find(({ kind }) => kind === 'tool');
  expect(tool.result.slice(0, 40)).toMatch(/^\[email:\w+\] more text/);
  expect(tool.result.slice(-100)).toMatch(/cut/);
  expect(tool.result.length).toBeGreaterThan(256 * 1024);
  expect(tool.arguments).toBe('{"image":"[media image/png, 30000 bytes]"}');
});

test('no sensitive value reaches the API, the files or the log', async () => {
  const turn = newTurn();
  const emails = ['name', 'value', 'key', 'event', 'status', 'link', 'resource', 'log'].map(
    (place) => `leak.${place}@example.org`,
  );
  const span = turn.span(
    `mail ${emails[0]}`,
    { note: emails[1], [emails[2]]: 1 },
    {
      events: [{ name: 'exception', attributes: keyValues({ 'exception.message': emails[3] }) }],
      status: { code: 2, message: emails[4] },
      links: [{ traceId: turn.traceId, spanId: 'ab'.repeat(8), attributes: keyValues({ by: emails[5] }) }],
    },
  );
  await post(exportRequest([span, turn.root()], { owner: emails[6] }));
  const logRecords = [{ traceId: turn.traceId, body: { stringValue: emails[7] } }];
  await post(JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }), {}, '/v1/logs');
  const { stdout: exported } = await collector.navlog(['export']);
  expect(exported.match(/\[email:\w+\]/g).length).toBeGreaterThanOrEqual(emails.length);
  expect(exported + JSON.stringify(await collector.get(`turns/${turn.traceId}/spans`))).not.toContain('leak.');
  expect(collector.writtenBytes().includes('leak.')).toBe(false);
});

test.each([
  ['HTTP', () => new HttpExporter({ url: `${collector.url}/v1/traces`, compression: 'gzip' })],
  ['gRPC', () => new GrpcExporter({ url: `http://${grpcAddress}`, compression: 'gzip' })],
])("OpenTelemetry's own %s exporter is understood", async (_, exporter) => {
  const provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter: exporter() })] });
  const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.usage.input_tokens': 12 };
  const span = provider.getTracer('test').startSpan('chat', { attributes });
  span.end();
  await provider.forceFlush();
  await provider.shutdown();
  expect((await collector.get(`turns/${span.spanContext().traceId}`)).usage.inputTokens).toBe(12);
});

test('gRPC takes logs, and answers a damaged message with INVALID_ARGUMENT', async () => {
  const client = new Client(grpcAddress, credentials.createInsecure());
  const asIs = (bytes) => bytes;
  const call = (body) =>
    new Promise((resolve) =>
      client.makeUnaryRequest('/opentelemetry.proto.collector.logs.v1.LogsService/Export', asIs, asIs, body, (error) =>
        resolve(error?.code ?? 0),
      ),
    );
  expect([await call(Buffer.alloc(0)), await call(Buffer.from('0affff', 'hex'))]).toEqual([0, 3]);
  client.close();
});

test('a full queue answers 503 with Retry-After, and recovers', async () => {
  const stalled = [0, 1, 2].map(() => {
    const upload = request(`${collector.url}/v1/traces`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
    });
    upload.on('error', () => {}).write(Buffer.alloc(53 * 2 ** 20, ' '));
    return upload;
  });
  const queued = async () =>
    Number(/^navlog_ingest_queue_bytes (\d+)/m.exec(await (await collector.fetch('/metrics')).text())[1]);
  await expect.poll(queued, { interval: 250, timeout: 45_000 }).toBe(159 * 2 ** 20);
  const body = gzipSync(`{}${' '.repeat(2 * 2 ** 20)}`);
  const refused = await post(body, { 'content-encoding': 'gzip' });
  expect([refused.status, refused.headers.get('retry-after'), (await refused.json()).code]).toEqual([503, '1', 14]);
  for (const upload of stalled) upload.destroy();
  await expect.poll(queued).toBe(0);
  expect((await post(body, { 'content-encoding': 'gzip' })).status).toBe(200);
});

test('a busy database answers 503 while reads go on, and the retry is stored', async () => {
  const other = new Sqlite(collector.db);
  const turn = newTurn();
  const body = exportRequest([turn.root()]);
  other.exec('begin immediate');
  const [refused, list] = await Promise.all([post(body), collector.get('sessions')]);
  other.close();
  expect([refused.status, refused.headers.get('retry-after'), list.sessions.length > 0]).toEqual([503, '1', true]);
  expect((await collector.fetch('/healthz')).status).toBe(503);
  expect((await post(body)).status).toBe(200);
  expect((await collector.fetch('/healthz')).status).toBe(200);
});

test('metrics count what was accepted, rejected, refused and redacted', async () => {
  const metrics = await (await collector.fetch('/metrics')).text();
  expect(metrics).toMatch(/^navlog_records_rejected_total\{signal="traces"\} 2$/m);
  expect(metrics).toMatch(/^navlog_requests_refused_total\{status="503"\} 2$/m);
  for (const name of [
    'records_accepted_total{signal="traces"}',
    'redactions_total{kind="email"}',
    'ingest_duration_seconds_count',
  ]) {
    expect(Number(metrics.split(`\nnavlog_${name} `)[1].split('\n')[0]), name).toBeGreaterThan(0);
  }
  const { verdicts } = (await collector.get('stats')).totals;
  expect(metrics).toContain(`navlog_verdicts{outcome="allow"} ${verdicts.allow}\n`);
});

test.each([
  ['sessions?limit=0', 'limit'],
  ['sessions?outcome=maybe', 'outcome'],
  ['sessions?cursor=nonsense', 'cursor'],
  ['stats?from=yesterday', 'from'],
  ['stats?tz=Mars/Olympus', 'tz'],
  ['stats?from=2026-02-01T00:00:00Z&to=2026-01-01T00:00:00Z', 'from'],
])('%s gets a 400 that names the parameter', async (path, name) => {
  const response = await collector.fetch(`/api/v1/${path}`);
  expect([response.status, (await response.json()).message]).toEqual([400, expect.stringMatching(`^${name}: `)]);
});

test('the OpenAPI document describes the routes, and an unknown one is a 404', async () => {
  const { paths, components } = await collector.get('openapi.json');
  const contract = [
    '/healthz',
    '/v1/traces',
    '/v1/logs',
    ...['sessions', 'sessions/{id}', 'turns/{traceId}', 'turns/{traceId}/spans', 'stats'].map(
      (path) => `/api/v1/${path}`,
    ),
  ];
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(contract));
  expect(components.schemas.Turn.required).toContain('steps');
  for (const path of ['nothing', 'sessions/nothing', 'turns/nothing'])
    await expect(collector.get(path)).rejects.toThrow('404 {"message"');
});
