import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TRACE_ID, trace } from '../../../../../test/support/trace-records.ts';
import { MAX_DISPUTED_VERSIONS, mergeRecords } from './merge-records.ts';
import { sameText } from './same-text.ts';

const version = (arrivedMs, options = {}, fields = {}) =>
  trace().span('step', { id: 'one', note: 'first', ...options, fields: { arrivedMs, ...fields } }).spans[0];
const merge = (...parts) =>
  mergeRecords(
    TRACE_ID,
    parts.map((spans) => ({ spans: [spans].flat(), logs: [] })),
  ).spans;
const arrivals = (spans) => spans.map(({ arrivedMs, disputed }) => (disputed ? `(${arrivedMs})` : arrivedMs)).join(' ');
const [ANN, BOB] = ['[name:aaaaaaaaaa]', '[name:bbbbbbbbbb]'];

describe('versions of a span', () => {
  test.each([
    ['end', { ms: 99 }],
    ['start', { at: 1 }],
    ['parent', { parent: 'other' }],
    ['status', { error: 'no' }],
    ['events', { events: [['retry', {}]] }],
    ['attributes', { note: 'second' }],
    ['type of an attribute', { note: ['first'] }],
    ['keys', { more: null }],
  ])('that differ in their %s are both kept, and the order in the store says which counts', (_, change) => {
    expect(arrivals(merge(version(9), version(2, change), version(10), version(11, change)))).toBe('9 (2)');
  });

  test('a finished one replaces a running one, and never the reverse', () => {
    const running = (arrivedMs, ms) => version(arrivedMs, { 'decision.in_progress': true, ms });
    expect(arrivals(merge(running(1, 1), running(2, 2)))).toBe('2');
    expect(arrivals(merge(running(1, 1), version(2), running(3, 99)))).toBe('2');
  });

  test('a flood pushes out neither the first nor the earliest disputed ones, however the parts are joined', () => {
    const flood = Array.from({ length: 40 }, (_, index) => version(index + 1, { at: 100 - index }));
    const whole = merge(...flood);
    expect(whole.map(({ arrivedMs }) => arrivedMs)).toEqual(
      flood.slice(0, MAX_DISPUTED_VERSIONS + 1).map((span) => span.arrivedMs),
    );
    expect(merge(merge(...flood.slice(0, 3)), merge(...flood.slice(3)), whole)).toEqual(whole);
  });

  test('a resend is no conflict, whatever the order of its attributes and the rules that redacted it', () => {
    const first = version(1, {
      a: 'Ann Lee met Bob',
      b: { x: 1, phone: 13800138000 },
      'seat of Ann': 1,
      c: '{"n":13800138000}',
    });
    const again = version(2, {
      c: '{"n":"[phone:cccccccccc]"}',
      [`seat of ${ANN}`]: 1,
      b: { phone: '[phone:cccccccccc]', x: 1 },
      a: `${ANN} met Bob`,
    });
    expect([merge(first, again), merge(again, first)]).toEqual([[first], [again]]);
    expect(arrivals(merge(version(1, { a: ANN }), version(2, { a: BOB })))).toBe('1 (2)');
  });

  test('of those that 0.1.0 stored the later counts, as it did, and nothing new displaces it', () => {
    const shown = version(undefined, { ms: 9 });
    const spans = merge(version(undefined), shown, version(0, { ms: 20 }));
    expect(spans).toMatchObject([shown, { disputed: true }]);
    expect(merge(spans)).toEqual(spans);
  });
});

describe('texts', () => {
  const word = fc.constantFrom('Ann', 'Ann Lee', 'and', '王伟', 'said', '[x]', '"x"', 'Lee,');
  const words = fc.array(fc.tuple(word, fc.boolean(), fc.boolean()), { minLength: 1, maxLength: 12 });
  const markerOf = (text) => `[name:${Buffer.from(text).toString('hex').padEnd(10, '0').slice(-10)}]`;
  const hidden = (parts, side) => parts.map((part) => (part[side] ? markerOf(part[0]) : part[0])).join(' ');

  test('are the same whichever of their words each has hidden, and differ once a word is added', () => {
    const property = fc.property(words, (parts) => {
      expect(sameText(`${hidden(parts, 1)}.`, `${hidden(parts, 2)}.`)).toBe(true);
      expect(sameText(`${hidden(parts, 1)}: rejected`, `${hidden(parts, 2)}: approved`)).toBe(false);
    });
    fc.assert(property, { seed: 14, numRuns: 2000 });
  });

  test.each([
    ['by [email:aaaaaaaaaa].', 'by ana@shop.example.', true],
    ['by [email:aaaaaaaaaa].', 'by bob.', false],
    ['call [phone:aaaaaaaaaa]', 'call +86 139 1234 5678', true],
    ['call [phone:aaaaaaaaaa]', 'call never; refund 9000 instead', false],
    ['{"tel":"[phone:aaaaaaaaaa]"}', '{"tel":13912345678}', true],
    ['born [birth_date:aaaaaaaaaa]', 'born 14 September 1987', true],
    [`pay ${ANN}`, 'pay \\u738b\\u4f1f', true],
    [`pay ${ANN}`, 'pay them 9000', false],
  ])('%s and %s are the same: %s', (marked, plain, isSame) => {
    expect([sameText(marked, plain), sameText(plain, marked)]).toEqual([isSame, isSame]);
  });

  test('that can be lined up in very many ways are still told apart', () => {
    expect(sameText(`${`${ANN} `.repeat(2000)}no`, `${'a '.repeat(20_000)}yes`)).toBe(false);
  });
});
