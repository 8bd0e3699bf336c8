import * as fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { describe, expect, test } from 'vitest';
import { decodeExport } from './decode.ts';
import { LOGS, RequestFrame, spanRequestPieces } from './encode-json.ts';

const TRACE_ID = 'ab'.repeat(16);
const SPAN_ID = 'cd'.repeat(8);

const field = (number, ...parts) =>
  Buffer.from(
    protobuf.Writer.create()
      .uint32(number * 8 + 2)
      .bytes(Buffer.concat(parts.map((part) => Buffer.from(part))))
      .finish(),
  );
const protoSpan = (...fields) =>
  field(2, field(1, Buffer.from(TRACE_ID, 'hex')), field(2, Buffer.from(SPAN_ID, 'hex')), ...fields);
const protoPair = (key, ...value) => field(9, field(1, key), field(2, ...value));
const fromProto = (...spans) => decodeExport('traces', 'protobuf', field(1, field(2, ...spans)));

const jsonSpan = (fields = {}) => ({ traceId: TRACE_ID, spanId: SPAN_ID, ...fields });
const request = (...spans) => JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const fromJson = (text, signal = 'traces') => decodeExport(signal, 'json', Buffer.from(text));

describe('protobuf', () => {
  test('reads every type of value', () => {
    const int = (value) => protobuf.Writer.create().uint32(24).int64(value).finish();
    const { spans } = fromProto(
      protoSpan(
        protoPair('text', field(1, '退款')),
        protoPair('flag', [16, 1]),
        protoPair('negative', int(-5)),
        protoPair('long', int('207505301260286113')),
        protoPair('double', protobuf.Writer.create().uint32(33).double(0.5).finish()),
        protoPair('list', field(5, field(1, field(1, 'a')), field(1, int(2)))),
        protoPair('map', field(6, field(1, field(1, 'inner'), field(2, field(1, 'b'))))),
        protoPair('bytes', field(7, [0xff, 0xfe])),
        protoPair('empty'),
        field(99, 'a field of the future'),
      ),
    );
    expect(spans[0].attributes).toEqual({
      text: '退款',
      flag: true,
      negative: -5,
      long: '207505301260286113',
      double: 0.5,
      list: ['a', 2],
      map: { inner: 'b' },
      bytes: '[binary data, 2 bytes]',
      empty: null,
    });
  });

  test('keys and integers come back as they were sent', () => {
    const pairs = fc.uniqueArray(fc.tuple(fc.string({ unit: 'grapheme', maxLength: 3 }), fc.maxSafeInteger()), {
      selector: ([key]) => key,
      maxLength: 200,
      size: 'max',
    });
    const int = (value) => protobuf.Writer.create().uint32(24).int64(String(value)).finish();
    fc.assert(
      fc.property(pairs, (sent) => {
        const { spans } = fromProto(protoSpan(...sent.map(([key, value]) => protoPair(key, int(value)))));
        expect(spans[0].attributes).toEqual(Object.fromEntries(sent));
      }),
      { seed: 3, numRuns: 50 },
    );
  });

  test('a damaged span, or one that nests too deep, is rejected alone', () => {
    let deep = field(1, 'x');
    for (let depth = 0; depth < 100; depth++) deep = field(5, field(1, deep));
    const batch = fromProto(protoSpan(protoPair('deep', deep)), protoSpan([0x2a, 0x7f]), protoSpan(field(5, 'good')));
    expect(batch.spans.map(({ name }) => name)).toEqual(['good']);
    expect(batch).toMatchObject({ rejected: 2, rejection: 'a value nests deeper than 64 levels' });
  });

  test('any change to the bytes gives a batch or a 400', async () => {
    const good = field(1, field(2, protoSpan(field(5, 'name'), protoPair('key', field(1, 'value')))));
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(good.length - 1), fc.nat(255)), { maxLength: 4 }), (edits) => {
        const body = Buffer.from(good);
        for (const [index, byte] of edits) body[index] = byte;
        let status = 200;
        try {
          decodeExport('traces', 'protobuf', body);
        } catch (error) {
          status = error.status;
        }
        expect([200, 400]).toContain(status);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('too many records get 413', () => {
    const body = field(1, field(2, Buffer.concat(Array(100_001).fill(protoSpan()))));
    expect(() => decodeExport('traces', 'protobuf', body)).toThrow(expect.objectContaining({ status: 413 }));
  });
});

describe('JSON', () => {
  test('64-bit integers keep their digits, as strings or as bare numbers', () => {
    const span = jsonSpan({ startTimeUnixNano: 'START', attributes: [{ key: 'id', value: { intValue: 'ID' } }] });
    for (const quote of ['"', '']) {
      const text = request(span)
        .replace('"START"', `${quote}1766666666123456789${quote}`)
        .replace('"ID"', `${quote}207505301260286113${quote}`);
      expect(fromJson(text).spans[0]).toMatchObject({
        startNs: 1766666666123456789n,
        attributes: { id: '207505301260286113' },
      });
    }
  });

  test('takes a BOM, upper-case ids, enum names and a zero parent', () => {
    const span = jsonSpan({
      traceId: TRACE_ID.toUpperCase(),
      parentSpanId: '0'.repeat(16),
      status: { code: 'STATUS_CODE_ERROR' },
    });
    expect(fromJson(`\ufeff${request(span)}`).spans[0]).toMatchObject({
      traceId: TRACE_ID,
      parentSpanId: null,
      statusCode: 2,
    });
  });

  test('a key named __proto__ is an ordinary key', () => {
    const value = { kvlistValue: { values: [{ key: 'polluted', value: { boolValue: true } }] } };
    const { attributes } = fromJson(request(jsonSpan({ attributes: [{ key: '__proto__', value }] }))).spans[0];
    expect(JSON.stringify(attributes)).toBe('{"__proto__":{"polluted":true}}');
    expect(attributes.polluted).toBeUndefined();
  });

  test('spans of the wrong shape are rejected alone', () => {
    const batch = fromJson(request(7, jsonSpan({ attributes: 'x' }), jsonSpan({ spanId: 'zz' }), jsonSpan()));
    expect([batch.spans.length, batch.rejected, batch.rejection]).toEqual([1, 3, 'a span must be an object']);
  });

  test.each([
    ['[]', 'the request must be an object'],
    ['{"resourceLogs": []}', 'it holds logs, which go to /v1/logs'],
  ])('%s is refused', (text, message) => expect(() => fromJson(text)).toThrow(message));

  test('a syntax error does not quote the body', () => {
    expect(() => fromJson('{"a": ada@example.org}')).toThrow(/invalid JSON( at position \d+)?$/);
  });

  test('a log outside any trace is reported as not stored', () => {
    const logRecords = [{ body: { stringValue: 'started' } }, { traceId: TRACE_ID, observedTimeUnixNano: '5' }];
    const batch = fromJson(JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }), 'logs');
    expect([batch.logs[0].timeNs, batch.rejected]).toEqual([5n, 1]);
  });

  test('what is encoded decodes to the same records', async () => {
    const attributes = fc
      .dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }))
      .map((value) => JSON.parse(JSON.stringify(value)));
    await fc.assert(
      fc.property(attributes, fc.bigInt(1n, 2n ** 64n - 1n), (values, timeNs) => {
        const origin = { resource: values, scopeName: 'scope', scopeVersion: '1', scopeAttributes: {} };
        const ids = { traceId: TRACE_ID, spanId: SPAN_ID };
        const span = {
          ...ids,
          parentSpanId: null,
          name: 'n',
          kind: 3,
          startNs: timeNs,
          endNs: 1n,
          attributes: values,
          origin,
          events: [{ name: 'e', timeNs, attributes: values }],
          links: [{ ...ids, attributes: {} }],
          statusCode: 2,
          statusMessage: 'm',
        };
        const log = { ...ids, timeNs, eventName: 'e', severity: 9, body: values, attributes: {}, origin };
        expect(fromJson([...spanRequestPieces([span])].join('')).spans).toEqual([span]);
        const frame = new RequestFrame(LOGS);
        const request = frame.lead(log.origin) + JSON.stringify(LOGS.encode(log)) + frame.end;
        expect(fromJson(request, 'logs').logs).toEqual([log]);
      }),
      { seed: 2, numRuns: 100 },
    );
  });
});
