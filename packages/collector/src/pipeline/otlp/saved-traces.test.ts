import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CAPTURES } from '../../../../../test/support/captures.ts';
import { prices } from '../../../../../test/support/trace-records.ts';
import { projectTrace } from '../chain/project-trace.ts';
import { decodeExport } from './decode.ts';
import { spanRequestPieces } from './encode-json.ts';
import { mergeRecords } from './merge-records.ts';

const decode = (json, signal = 'traces') => decodeExport(signal, 'json', Buffer.from(JSON.stringify(json)));
const saved = (name) => readFileSync(new URL(`../../../../../test/fixtures/saved/${name}.json`, import.meta.url));

const spansOf = (name) =>
  CAPTURES.find((capture) => capture.name === name).requests.flatMap(
    ({ signal, encoding, body }) => decodeExport(signal, encoding, body).spans,
  );

/** Jaeger and Grafana round times to about a microsecond. */
function turnOf(spans, traceId) {
  const record = mergeRecords(traceId, [{ spans: spans.filter((span) => span.traceId === traceId), logs: [] }]);
  const json = JSON.stringify(projectTrace(record, { prices, messages: true }).turn);
  return JSON.parse(json, (key, value) => (key.endsWith('Ms') && value ? Math.round(value) : value));
}

function expectSameTurn({ spans, rejected }, capture) {
  expect(rejected).toBe(0);
  expect(turnOf(spans, spans[0].traceId)).toEqual(turnOf(spansOf(capture), spans[0].traceId));
}

describe('Jaeger', () => {
  test.each([
    ['jaeger-ui', 'python-otel-sdk'],
    ['jaeger-v3', 'python-otel-sdk'],
    ['jaeger-ui-exception', 'openinference-openai-agents'],
    ['jaeger-v3-exception', 'openinference-openai-agents'],
  ])('%s gives the turn of the capture that was sent', (name, capture) => {
    expectSameTurn(decodeExport('traces', 'json', saved(name)), capture);
  });

  test('one trace taken from an answer is read too', () => {
    expectSameTurn(decode(JSON.parse(saved('jaeger-ui')).data[0]), 'python-otel-sdk');
  });

  test("Grafana's download of it, whose durations can be a fraction off, gives the same turn", () => {
    const download = JSON.parse(saved('jaeger-ui'), (key, value) => (key === 'duration' ? value - 1e-9 : value));
    expectSameTurn(decode(download), 'python-otel-sdk');
  });

  test('typed tags, references, logs and processes become what they were', () => {
    const tag = (key, type, value) => ({ key, type, value });
    const span = {
      traceID: 'ABC',
      spanID: 'd',
      operationName: 'refund',
      startTime: 1766666666123456,
      duration: 5,
      processID: 'p2',
      references: [
        { refType: 'FOLLOWS_FROM', traceID: 'abc', spanID: '1' },
        { refType: 'CHILD_OF', traceID: 'ff', spanID: '2' },
        { refType: 'CHILD_OF', traceID: 'abc', spanID: '3' },
      ],
      tags: [
        tag('long', 'int64', 'LONG'),
        tag('quoted', 'int64', '12'),
        tag('half', 'float64', 0.5),
        tag('flag', 'bool', false),
        tag('bytes', 'binary', '//4='),
        tag('error', 'bool', true),
        tag('span.kind', 'string', 'client'),
        tag('otel.scope.name', 'string', 'shop.tools'),
      ],
      logs: [{ timestamp: 7, fields: [tag('event', 'string', 'retry'), tag('message', 'string', 'again')] }],
    };
    const processes = { p1: { serviceName: 'web' }, p2: { serviceName: 'shop', tags: [tag('zone', 'string', 'b')] } };
    const json = JSON.stringify({ data: [{ traceID: 'abc', spans: [span, { ...span, tags: 7 }], processes }] });
    const batch = decodeExport('traces', 'json', Buffer.from(json.replace('"LONG"', '207505301260286113')));
    const ids = (trace, id) => ({ traceId: trace.padStart(32, '0'), spanId: id.padStart(16, '0') });
    expect(batch).toMatchObject({ rejected: 1, rejection: 'tags must be an array' });
    expect(batch.spans).toEqual([
      {
        ...ids('abc', 'd'),
        parentSpanId: '0000000000000003',
        name: 'refund',
        kind: 3,
        startNs: 1766666666123456000n,
        endNs: 1766666666123461000n,
        attributes: { long: '207505301260286113', quoted: 12, half: 0.5, flag: false, bytes: '[binary data, 2 bytes]' },
        events: [{ name: 'retry', timeNs: 7000n, attributes: { message: 'again' } }],
        links: [ids('abc', '1'), ids('ff', '2')].map((link) => ({ ...link, attributes: {} })),
        statusCode: 2,
        statusMessage: '',
        origin: {
          resource: { 'service.name': 'shop', zone: 'b' },
          scopeName: 'shop.tools',
          scopeVersion: '',
          scopeAttributes: {},
        },
      },
    ]);
  });
});

describe('a capture, rewritten', () => {
  const CAPTURE = 'vercel-ai5-anthropic';
  const spans = spansOf(CAPTURE);
  const rewritten = (revive) => JSON.parse([...spanRequestPieces(spans)].join(''), revive);
  const isPlain = (value) => value?.constructor === Object;
  const renamed = (object, rename) => Object.fromEntries(Object.entries(object).map(([k, v]) => [rename(k), v]));
  const OLDER = {
    resourceSpans: 'batches',
    scopeSpans: 'instrumentationLibrarySpans',
    scope: 'instrumentationLibrary',
  };
  const older = (_, value) => (isPlain(value) ? renamed(value, (key) => OLDER[key] ?? key) : value);

  /** As protobuf's JSON mapping has it, which Tempo follows. */
  function protobufJson(key, value) {
    if (/^(trace|span|parentSpan)Id$/.test(key)) return Buffer.from(value, 'hex').toString('base64');
    if (key === 'kind') return `SPAN_KIND_${['UNSPECIFIED', 'INTERNAL', 'SERVER', 'CLIENT'][value]}`;
    return key === 'code' ? `STATUS_CODE_${['UNSET', 'OK', 'ERROR'][value]}` : value;
  }
  const request = rewritten(protobufJson);

  test.each([
    ['with base64 ids and the names of enums', request],
    ["as Tempo's v1 API gives it", { batches: request.resourceSpans }],
    ['as Tempo 1 gave it', rewritten((key, value) => older(key, protobufJson(key, value)))],
    ["as Tempo's v2 API gives it", { trace: request, metrics: { inspectedBytes: '1' } }],
    ['in an array', [{}, request]],
    [
      'in snake case',
      rewritten((_, value) =>
        isPlain(value) ? renamed(value, (key) => key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`)) : value,
      ),
    ],
  ])('%s, gives the same spans', (_, json) => {
    expect(decode(json)).toMatchObject({ rejected: 0, rejection: '' });
    expect(decode(json).spans).toEqual(spans);
  });

  test('as Grafana downloads it, gives the same turn', () => {
    const download = rewritten((key, value) => {
      if (key.endsWith('UnixNano') || key === 'intValue') return Number(value);
      if (value?.arrayValue) return { stringValue: JSON.stringify(value.arrayValue.values.map((v) => v.stringValue)) };
      if (value?.spanId) return { ...value, parentSpanId: value.parentSpanId || '0'.repeat(16) };
      if (!value?.timeUnixNano) return older(key, value);
      const name = { key: 'message', value: { stringValue: value.name } };
      return { ...value, name: '', attributes: [name, ...value.attributes] };
    });
    expectSameTurn(decode(download), CAPTURE);
  });

  test('that Tempo marks as partial is stored, and not taken for whole', () => {
    const batch = decode({ trace: request, status: 'PARTIAL', message: 'Trace exceeds maximum size' });
    expect([batch.spans.length, batch.rejected]).toEqual([spans.length, 1]);
  });

  test('beside logs is stored, with a warning for the logs', () => {
    const batch = decode({ ...request, resourceLogs: [{}] });
    expect([batch.spans.length, batch.rejection]).toEqual([spans.length, expect.stringContaining('/v1/logs')]);
  });
});

describe('other JSON', () => {
  test.each([
    [{ resourceMetrics: [] }, 'it holds metrics, which go to /v1/metrics'],
    [{ resource_logs: [] }, 'it holds logs, which go to /v1/logs'],
    [[{ traceId: 'ab', id: 'cd', localEndpoint: {} }], "Zipkin's JSON"],
    [{ data: null, total: 0, errors: [{ code: 404, msg: 'trace not found' }] }, 'from Jaeger that holds no trace'],
    [{ error: { httpCode: 500, message: 'trace not found' } }, 'an error that a server answered with'],
    [{ traces: [{ traceID: 'ab' }], metrics: {} }, 'a search result from Tempo'],
    [{ name: 'chat', context: { trace_id: '0xab' } }, 'console exporter'],
    [{ scopeSpans: [] }, 'only a part of one'],
    [{ result: {} }, 'expected resourceSpans, not result'],
    [{ 'ada@example.org': 1 }, 'expected resourceSpans, not another key'],
    [{ resourceSpans: [{ spans: [{}] }] }, 'expected scopeSpans, not spans'],
    [{ resourceSpans: [{ scopeSpans: [{ logRecords: [{}] }] }] }, 'expected spans, not logRecords'],
    [null, 'must be an object'],
  ])('%j is refused', (json, cause) => {
    expect(() => decode(json)).toThrow(
      expect.objectContaining({ status: 400, message: expect.stringContaining(cause) }),
    );
  });

  test("Jaeger's is not logs", () => {
    expect(() => decodeExport('logs', 'json', saved('jaeger-ui'))).toThrow('it holds traces, which go to /v1/traces');
  });

  test.each([
    {},
    { resourceSpans: null },
    { resourceSpans: [], future: [1] },
    { resourceSpans: [{ resource: {}, future: 1 }, { scopeSpans: [{ scope: {} }] }] },
  ])('%j is an empty export', (json) => expect(decode(json)).toMatchObject({ spans: [], rejected: 0, rejection: '' }));
});
