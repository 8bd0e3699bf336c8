import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeRecords } from '../../pipeline/otlp/merge-records.ts';
import { packChunk, unpackChunk } from './chunk.ts';
import { decompress } from './compression.ts';

const origin = { resource: { 'service.name': 'shop' }, scopeName: 'test', scopeVersion: '', scopeAttributes: {} };
const span = (spanId, attributes = {}, endNs = 20n) => ({
  traceId: 't',
  spanId,
  parentSpanId: null,
  name: 'chat',
  kind: 1,
  startNs: 10n,
  endNs,
  attributes,
  events: [],
  links: [],
  statusCode: 0,
  statusMessage: '',
  origin,
});
const SYSTEM = { role: 'system', content: '规则 🧭 rule. '.repeat(60) };
const history = (...texts) => JSON.stringify([SYSTEM, ...texts.map((content) => ({ role: 'user', content }))]);

function roundTrip(record) {
  const { body, texts } = packChunk(record);
  return unpackChunk('t', body, new Map(texts.map((text) => [text.digest, decompress(text.body)])));
}

test('any record comes back as it went in', async () => {
  const value = fc.oneof(
    fc
      .array(fc.constantFrom('hi', '退款'.repeat(200), '😀', '"role"'), { maxLength: 4 })
      .map((texts) => history(...texts)),
    fc.nat(400).map((length) => '😀'.repeat(length)),
    fc.string(),
    fc.integer(),
  );
  const attributes = fc.dictionary(
    fc.constantFrom('gen_ai.input.messages', 'gen_ai.tool.definitions', '__proto__', '7'),
    value,
  );
  await fc.assert(
    fc.property(fc.array(attributes, { maxLength: 6 }), (all) => {
      const log = {
        traceId: 't',
        spanId: null,
        timeNs: 1n,
        eventName: '',
        severity: 0,
        body: 'b',
        attributes: all[0] ?? {},
        origin,
      };
      const record = { traceId: 't', spans: all.map((item, index) => span(`s${index}`, item, 5n)), logs: [log] };
      expect(roundTrip(record)).toEqual(record);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('instructions and repeated history are not stored again', () => {
  const calls = [history('first question'), history('first question', 'second question')];
  const { json, texts } = packChunk({
    traceId: 't',
    spans: calls.map((input, i) => span(`s${i}`, { input })),
    logs: [],
  });
  expect(texts).toHaveLength(1);
  expect(json).not.toContain('规则');
  expect(json.match(/first question/g)).toHaveLength(1);
});

test('a finished span replaces its snapshots, in any order', () => {
  const versions = [
    span('a', { 'decision.in_progress': true }, 99n),
    span('a', { result: 'done' }),
    span('a', { 'decision.in_progress': true }),
  ];
  for (const order of [versions, versions.toReversed()]) {
    expect(
      mergeRecords(
        't',
        order.map((item) => ({ spans: [item], logs: [] })),
      ).spans,
    ).toEqual([versions[1]]);
  }
});
