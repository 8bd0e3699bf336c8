import { isCelError, run } from '@bufbuild/cel';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson, stringifyExactJson } from '../../support/exact-json.ts';
import { FactScope, VARIABLES } from '../scope.ts';
import { compileCondition } from './compile-condition.ts';
import { Fault, Unknown } from './value.ts';

function check(source, args, replay = false) {
  const scope = new FactScope({ stage: 'tool', args, context: { time: '2026-12-01T03:00:00.000Z' } }, undefined, {
    replay,
  });
  const result = compileCondition(source, VARIABLES.tool).run(scope);
  return result instanceof Fault ? 'fault' : result instanceof Unknown ? 'unknown' : result;
}

test("gives the answers of the CEL library's own interpreter", async () => {
  const args = { n: 2.5, z: 0, s: 'refund 退款', t: true, l: [1, 2, 3], w: ['a', 'b'], m: { a: 1, b: 'x' } };
  const term = fc.constantFrom(
    ...Object.keys(args).map((key) => `args.${key}`),
    ...[
      'args.gone',
      'args.m.a',
      "args.m['b']",
      'args.l[1]',
      'args.l[7]',
      'size(args.s)',
      'args.l.size()',
      '2',
      '2u',
      '2.5',
    ],
    ...["'a'", "'退款'", 'null', '[1, 2, 3]', "{'a': 1, 'b': 'x'}", 'args.l.filter(x, x > 1)', 'args.w.map(x, x + x)'],
  );
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(term, fc.constantFrom('==', '!=', '<', '>=', 'in'), term).map((parts) => parts.join(' ')),
      fc
        .tuple(term, fc.constantFrom('contains', 'startsWith', 'endsWith', 'matches'), term)
        .map(([a, f, b]) => `(${a}).${f}(${b})`),
      fc
        .tuple(term, fc.constantFrom('all', 'exists', 'exists_one'), term)
        .map(([a, f, b]) => `(${a}).${f}(v, v == ${b})`),
      fc.constantFrom('has(args.m.a)', 'has(args.gone)', 'args.t', 'args.s'),
      fc.tuple(tie('condition'), fc.constantFrom('&&', '||'), tie('condition')).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(tie('condition'), tie('condition'), tie('condition')).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      tie('condition').map((inner) => `!(${inner})`),
    ),
  }));
  await fc.assert(
    fc.property(condition, (source) => {
      const expected = run(source, { args });
      expect(check(source, args), source).toBe(
        isCelError(expected) || typeof expected !== 'boolean' ? 'fault' : expected,
      );
    }),
    { seed: 8, numRuns: 1500 },
  );
});

test.each([
  ['args.price * 2 > 100', { price: 50.5 }, true],
  ['args.count % 2 == 1 && args.count / 2 == 1.5', { count: 3 }, true],
  ['args.amount > 500', { amount: '9000' }, 'fault'],
  ['has(args.constructor) || "toString" in args', {}, false],
  ['args.constructor == "x" && args.__proto__ == 1', JSON.parse('{"constructor":"x","__proto__":1}'), true],
  ['has(args.note)', { note: null }, true],
  ['now.getHours("Asia/Shanghai") == 11 && now > timestamp("2026-01-01T00:00:00Z")', {}, true],
  ['type(args.a) == string && args.a.lowerAscii().split(",")[1] == "b"', { a: 'A,B' }, true],
])('%s of %j is %s', (source, args, expected) => {
  expect(check(source, args)).toBe(expected);
});

test.each([
  `["ab"]${'.map(a, a + a)'.repeat(40)}`,
  `[b"ab"]${'.map(a, a + a)'.repeat(40)}`,
  `["ab"]${'.map(a, a.replace("", a))'.repeat(8)}`,
  `[[args.long]]${'.map(a, a + a)'.repeat(40)}`,
])('a value cannot grow without end: %#', (list) => {
  expect(check(`size(${list}) > 0`, { long: 'x'.repeat(10_000) })).toBe('fault');
});

test('long ids never compare equal through rounding', () => {
  const exact = parseExactJson('{"a":1234567890123456789,"b":1234567890123456788}');
  expect(check('args.a == args.b', exact)).toBe(false);
  expect(check('args.a == 1234567890123456789 && args.a > args.b', exact)).toBe(true);
  const rounded = parseExactJson(stringifyExactJson({ a: Number(exact.a), b: Number(exact.b), c: exact.a }));
  for (const source of ['args.a == args.b', 'args.a != args.c', 'args.a in [args.b]', '[args.a] == [args.b]']) {
    expect(check(source, rounded), source).toBe('fault');
  }
  expect(check('args.a == 7', rounded)).toBe(false);
});

test.each([
  ['args.phone == "13800000000"', 'unknown'],
  ['args.phone > 5', 'unknown'],
  ['args.phone == args.same', 'unknown'],
  ['args.phone == args.other', false],
  ['args.phone != "" && has(args.phone)', true],
  ['has(args.phone.country)', 'unknown'],
  ['args.note.contains("refund") && args.note.startsWith("call") && args.note.matches("ref.nd")', true],
  ['args.note.contains("138")', 'unknown'],
  ['args.note.contains("phone")', 'unknown'],
  ['args.note.matches("^ for")', 'unknown'],
  ['size(args.note) > 3', 'unknown'],
  ['args.note.lowerAscii().contains("call")', 'unknown'],
  ['"a" in args.list', true],
  ['"b" in args.list', 'unknown'],
  ['args.list.exists(x, x == "a") && size(args.list) == 2', true],
  ['"ann" in args.keyed', 'unknown'],
  ['args.withheld == ""', 'unknown'],
  ['args.cut.exists(text, text.contains("DROP"))', 'unknown'],
  ['args.cut.exists(text, !text.contains("DROP"))', 'unknown'],
  ['args.amount > 500 && args.phone == "1"', false],
  ['args.amount < 500 || args.phone == "1"', true],
])('in a replay %s is %s', (source, expected) => {
  const phone = '[phone:k3j9x2m4qa]';
  const args = {
    phone,
    same: phone,
    other: '[phone:aaaaaaaaa2]',
    note: `call ${phone} for a refund`,
    list: [phone, 'a'],
    keyed: { '[email:k3j9x2m4qa]': 1 },
    amount: 80,
    withheld: '[withheld]',
    cut: ['SELECT …[truncated 90 characters]', 'SELECT [cut: 90 bytes]', '[media image/png, 90 bytes]'],
  };
  expect(check(source, args, true)).toBe(expected);
});

test('a chain as long as a policy can hold compiles and runs', () => {
  expect(check(`${'1+'.repeat(1990)}1 == 1991`, {})).toBe(true);
});

test('outside a replay, text that looks like a marker is only text', () => {
  expect(check('args.a == "x"', { a: '[phone:k3j9x2m4qa]' })).toBe(false);
});
