import { hash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextPool } from '../../model/history/text-pool.ts';
import { rewriteRecords, textsOf } from '../../model/record-texts.ts';
import { mergeRecords } from '../../pipeline/otlp/merge-records.ts';
import { BlockReader } from './blocks.ts';
import { packChunk, unpackChunk } from './chunk.ts';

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

const withParts = (blocks) => blocks.flatMap((block) => [block, ...withParts(block.parts)]);

function roundTrip(record, isHurried = false) {
  const { body, blocks } = packChunk(record, isHurried);
  const bodies = new Map(withParts(blocks).map((block) => [block.digest, block.body()]));
  return unpackChunk('t', body, new BlockReader(bodies, new TextPool()));
}

const recordOf = (all) => ({ traceId: 't', spans: all.map((item, index) => span(`s${index}`, item, 5n)), logs: [] });
const prose = (seed, words) =>
  Array.from({ length: words }, (_, index) => hash('sha1', `${seed} ${index}`).slice(0, 7)).join(' ');

test('any record comes back as it went in, also when it is packed again', async () => {
  const texts = fc.array(
    fc.constantFrom(
      'hi',
      '退款'.repeat(200),
      '😀'.repeat(6000),
      '"role"',
      '},{"a":',
      '\ud83d',
      prose(1, 900),
      prose(2, 200),
    ),
    { maxLength: 12 },
  );
  const value = fc.oneof(
    texts.map((some) => history(...some)),
    texts.map((some) => some.join('')),
    texts.map((some) => some.map((content) => ({ role: 'user', content }))),
    fc.string(),
    fc.constantFrom(0, false, null, 7),
  );
  const keys = [
    ...['gen_ai.input.messages', 'gen_ai.tool.definitions', 'input.value', 'gen_ai.prompt', '__proto__', '7'],
    ...['0.role', '0.content', '1.content', '1.__proto__', '3.content', '01.content', 'name'].map(
      (key) => `gen_ai.prompt.${key}`,
    ),
  ];
  await fc.assert(
    fc.property(fc.array(fc.dictionary(fc.constantFrom(...keys), value), { maxLength: 5 }), (all) => {
      const record = recordOf(all);
      const attributes = all[0] ?? {};
      record.spans[1]?.events.push({ name: 'details', timeNs: 1n, attributes });
      record.logs.push({
        traceId: 't',
        spanId: null,
        timeNs: 1n,
        eventName: '',
        severity: 0,
        body: 'b',
        attributes,
        origin,
      });
      const read = roundTrip(record);
      expect(read).toEqual(record);
      expect(roundTrip(read)).toEqual(record);
      expect(roundTrip(record, true)).toEqual(record);
    }),
    { seed: 3, numRuns: 200 },
  );
});

const MESSAGES = Array.from({ length: 400 }, (_, index) => (index % 3 ? prose(index, 40) : 'go on'));
const SHAPES = {
  growing: (call) => ({ 'gen_ai.input.messages': history(...MESSAGES.slice(0, call)) }),
  sliding: (call) => ({ 'gen_ai.input.messages': history(...MESSAGES.slice(Math.max(0, call - 150), call)) }),
  'in a request': (call) => ({
    'input.value': `{"model": "m${call}", "messages": ${history(...MESSAGES.slice(0, call))}, "n": 1}`,
  }),
  structured: (call) => ({ 'gen_ai.input.messages': JSON.parse(history(...MESSAGES.slice(0, call))) }),
  flattened: (call) =>
    Object.fromEntries(
      MESSAGES.slice(0, call).map((text, index) => [`llm.input_messages.${index}.message.content`, text]),
    ),
  'one growing prompt': (call) => ({ 'gen_ai.prompt': `Call ${call}. ${MESSAGES.slice(0, call).join(' ')}` }),
};

test.each(Object.entries(SHAPES))('a %s history takes less than twice its unique bytes', (_, attributesOf) => {
  const record = recordOf(MESSAGES.map((_, call) => attributesOf(call + 1)));
  const { body, blocks, weight } = packChunk(record);
  const bytes = withParts(blocks).reduce((sum, block) => sum + block.body().length, body.length);
  expect(bytes).toBeLessThan(2 * MESSAGES.join('').length);
  expect(weight).toBeLessThan(2 * 2 ** 20);
  expect(roundTrip(record).spans[333]).toEqual(record.spans[333]);
});

test('a later turn adds few blocks to those of the turns before it', () => {
  const digestsOf = (call) => withParts(packChunk(recordOf([SHAPES.growing(call)])).blocks).map(({ digest }) => digest);
  const known = new Set(digestsOf(398));
  expect(known.size).toBeGreaterThan(50);
  expect(digestsOf(400).filter((digest) => !known.has(digest)).length).toBeLessThan(6);
  expect(packChunk(recordOf([SHAPES.growing(400)])).blocks.length).toBeLessThan(20);
});

test('a value that lies across two pieces of a long message is found whole, and a history is gone through once', () => {
  const long = prose(5, 4000);
  const read = roundTrip(
    recordOf([1, 2, 3].map((call) => ({ 'gen_ai.input.messages': history(long, ...MESSAGES.slice(0, call)) }))),
  );
  expect([...textsOf(read)].filter((text) => text.includes(long))).toHaveLength(1);

  rewriteRecords(read, {
    span: ({ attributes }) => {
      attributes['gen_ai.input.messages'] = attributes['gen_ai.input.messages'].replace(long, 'gone');
    },
  });
  expect(read.spans[0].attributes['gen_ai.input.messages']).toBe(history('gone', MESSAGES[0]));
  expect([...textsOf(roundTrip(read))].join('')).not.toContain(long.slice(0, 15));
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
