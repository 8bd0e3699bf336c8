import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { evaluate, parsePolicy, replayVerdict } from '../index.ts';
import { FactScope, VARIABLES } from '../scope.ts';
import { compileCondition } from './compile-condition.ts';
import { Gap } from './value.ts';

const context = { time: '2026-12-01T03:00:00.000Z' };
const denying = (when) => parsePolicy({ tools: { t: { risk: 'read' } }, rules: [{ id: 'r', when, outcome: 'deny' }] });

/** True, false, or why the condition has no value. */
function check(source, args = {}) {
  const result = compileCondition(source, VARIABLES.tool).run(new FactScope({ stage: 'tool', args, context }));
  return result instanceof Gap ? result.why : result;
}
const holds = (sources) => test.each(sources)('%s', (source) => expect(check(source)).toBe(true));
const faults = (rows) =>
  test.each(rows)('%s is an error', (source, why) => expect(check(`[${source}] == []`)).toContain(why));

test.each([
  ['has(args.amount) && args.amount > 500', [{ amount: 900 }, 'note'], 'args is list, not a map'],
  ['double(args.amount) > 500', { amount: '1,000' }, 'double needs a plain number'],
  ['double(args.amount) > 500', { amount: '900元' }, 'double needs a plain number'],
  ['double(args.amount) > 500', { amount: 'NaN' }, 'NaN is neither'],
  [String.raw`args.q.matches(r'(?i)\bdrop\s+table\b')`, { q: 'DROP TABLE x' }, 'args.q.matches'],
  ['timestamp(int(args.at)) > now', { at: 1893456000 }, 'timestamp(int(args.at)) > now'],
  ["args.cmd.split(' ', 2)[1].contains('-rf')", { cmd: 'rm x -rf' }, 'args.cmd.split'],
  ['type(args.to) == list', { to: ['a', 'b'] }, 'type(args.to) == list'],
])('%s denies %j, live and in a back-test', (when, args, reason) => {
  const expected = { outcome: 'deny', rule: 'r', reason: expect.stringContaining(reason) };
  const record = { stage: 'tool', tool: 't', arguments: JSON.stringify(args), context: JSON.stringify(context) };
  expect(evaluate(denying(when), { stage: 'tool', tool: 't', args, context })).toMatchObject(expected);
  expect(replayVerdict(denying(when), { ...record, fallback: context })).toMatchObject(expected);
});

describe('syntax', () => {
  test.each([
    [String.raw`args.q.matches('(?i)\bdrop\s+table\b')`, /\\s is not a valid escape.*r'…'/],
    [String.raw`args.q.matches('\bdrop\b')`, /backspace.*r'…/],
    ["matches(args.q, r'\bdrop')", /backspace.*YAML/],
    [String.raw`args.q == '\u41'`, /\\u is not a valid escape/],
    [String.raw`args.q == """\400"""`, /\\4 is not a valid escape/],
    [String.raw`bytes(args.q) == b'\u00e9'`, /\\u is not a valid escape/],
    ["has(args['a'])", /has takes a field/],
    ['has(has(args.a))', /has takes a field/],
    ['!!args.coupon == true', /!! converts nothing/],
    ['1 == --args.n', /-- converts nothing/],
    ['args.items.all(args, .args.open)', /hides ".args"/],
    ['args.n < 1e400', /too large for a double/],
    ['args.n < 18446744073709551616u', /too large for a uint/],
    ["args.q.startsWith('a', 2)", /arguments of startsWith must be 1, not 2/],
    ['args.q.int() > 1', /Unknown method "int"/],
    ['args.?q.hasValue()', /Bad condition/],
    ['args.l.all(i, v, v > i)', /Unknown name "i"/],
  ])('%s does not load', (when, message) => {
    expect(() => denying(when)).toThrow(message);
  });

  holds([
    String.raw`'\x41\101\u0041\U00000041\?\\s' == r'AAAA?\s'`,
    String.raw`r'\' + "it's \"//!!\"" == '''\\it's "//!!"'''`,
    String.raw`'\b'.matches(r'\x08')`,
    "// it's one \\d\n// and two\n2--1 == 3 // to the end",
    '[1].filter(filter, .args == {}) == [1]',
  ]);

  test('a method is not a function, so the application may use its name', () => {
    expect(compileCondition('contains(args.a, 1) || format(args.b)', ['args']).functions).toEqual([
      'contains',
      'format',
    ]);
  });
});

describe('maps and lists', () => {
  holds([
    "!(1 in {'1': 0}) && !('1' in {1: 0}) && !(true in {'true': 0}) && {1: 0} != {'1': 0}",
    "size({1: 'a', '1': 'b', 2u: 'c', 3u: 'd'}) == 4",
    "{4u: 'a', 5: 'b'}[4.0] == 'a' && 5u in {5: null} && !(5.5 in {5: 0})",
    '{4u: 1, false: 2} == {false: 2.0, 4: 1u} && dyn({4: 1})[4] == 1',
    '{10: 0, 20: 0}.all(key, key % 10 == 0)',
    "['a', 'b'][1u] == 'b' && ['a', 'b'][1.0] == 'b' && [null][0] == null",
    "has({'a': null}.a) && !has({1: 0}.a)",
  ]);
  faults([
    ["has('text'.a)", 'is string, not a map'],
    ["has({'a': null}.a.b)", 'is null, not a map'],
    ['has(now.seconds)', 'now is timestamp, not a map'],
    ['int.name', 'int is type, not a map'],
    ["{'1': 0}[1]", 'finds nothing'],
    ["{'a': 1, 'a': 2}", 'same key twice'],
    ['{7: 1, 7u: 2}', 'same key twice'],
    ['{1.0: 1}', 'not a double'],
    ['{null: 1}', 'null cannot be a key'],
    ['[1, 2][true]', 'list cannot be indexed by boolean'],
    ['[1, 2][-1]', 'finds nothing'],
    ['[1, 2][0.5]', 'finds nothing'],
  ]);

  test('a back-test does not count the keys of a user that it knows in part', () => {
    const record = { stage: 'tool', tool: 't', arguments: '{}', context: null, fallback: context };
    for (const when of ['size(user) > 0', "user.exists(key, key == 'vip')"]) {
      expect(replayVerdict(denying(when), record).outcome).toBe('undetermined');
    }
  });
});

describe('types and conversions', () => {
  holds([
    'type([1]) == list && type(args) == map && type(map) == type && type([]) != map',
    "type(now) == google.protobuf.Timestamp && type(duration('1s')) == google.protobuf.Duration",
    "int('-007') == -7 && uint('7') == 7u && double('+.5e1') == 5.0 && double('5.') == 5.0",
    "timestamp(86400) == timestamp('1970-01-02T08:00:00+08:00') && int(timestamp(-5)) == -5",
    "string(duration('90.5s')) == '90.5s' && string(timestamp('2028-02-29T10:00:00.250Z')) == '2028-02-29T10:00:00.25Z'",
    String.raw`string(b'\xef\xbb\xbfa') == '\ufeffa'`,
  ]);
  faults([
    ...['', ' 5', '0x10', '0b1', '5.0', '1e3', '9223372036854775808'].map((text) => [`int('${text}')`, 'int needs']),
    ...['', '0o7', '-1', '5 '].map((text) => [`uint('${text}')`, 'uint needs']),
    ...['', ' ', '0x10', '5 ', '1e999', '５', '.'].map((text) => [`double('${text}')`, 'double needs']),
    ...['', '-', '1d', '5'].map((text) => [`duration('${text}')`, 'duration needs']),
    ...['2027-02-29T00:00:00Z', '2027-01-01T24:00:00Z', '2027-01-01T00:00:00', '2027-01-01'].map((text) => [
      `timestamp('${text}')`,
      'timestamp needs a time that exists',
    ]),
    ['timestamp(1893456000000)', 'seconds since 1970'],
    ['duration(90)', 'with a unit'],
    ["int(duration('90s'))", 'getSeconds'],
  ]);

  test('an application function is given JSON', () => {
    const facts = { stage: 'tool', tool: 't', context };
    const [call] = evaluate(denying("f(now, [duration('1m'), 2u], {3u: b'hi'})"), facts).pending;
    expect(call.args).toEqual(['2026-12-01T03:00:00Z', ['60s', 2n], { 3: 'aGk=' }]);
    expect(check('f([0.0 / 0.0])')).toBe('a function cannot be given NaN');
    expect(check("f({'a': int})")).toBe('a function cannot be given a type');
  });
});

describe('numbers', () => {
  holds([
    '1.0 / 0.0 == 2.0 / 0.0 && 1.0 / 0.0 >= 2.0 / 0.0 && 0.0 / 0.0 != 0.0 / 0.0',
    '7.5 % 2 == 1.5 && 7 / 2 == 3 && 7.0 / 2 == 3.5',
    '18446744073709551614u / 1u == 18446744073709551614u && -1 < 1u && 2u < 2.5',
    '9007199254740993 > 9007199254740992 && 99999999999999999999 != 99999999999999999998',
  ]);
  faults([
    ['0.0 / size([])', 'divided by zero'],
    ['5.0 % 0', '% needs a whole number'],
    ['5.0 % 1.5', '% needs a whole number'],
    ['0.0 / 0.0 <= 500', 'NaN'],
    ['1u > 0.0 / 0.0', 'NaN'],
    ['9007199254740993.0 > 9007199254740992', 'too long to compare'],
  ]);
});

describe('text', () => {
  holds([
    "'a b c'.split(' ', 2) == ['a', 'b c'] && 'a b'.split(' ', 9) == ['a', 'b'] && 'a b'.split(' ', -2) == ['a', 'b']",
    "'a b'.split(' ', 0) == [] && '😀ab'.split('', 2) == ['😀', 'ab'] && ''.split(',') == [''] && ''.split('') == []",
    "'aaa'.replace('a', '$&', -1) == '$&$&$&' && 'aaa'.replace('a', 'b', 2) == 'bba' && 'a'.replace('a', 'b', 0) == 'a'",
    "'😀a'.replace('', '-') == '-😀-a-' && 'ab'.replace('', '-', 2) == '-a-b' && '😀a'.reverse() == 'a😀'",
    "'😀a😀a'.indexOf('a', 2) == 3 && '😀a😀a'.lastIndexOf('a', 2) == 1 && ''.indexOf('a', 0) == -1",
    "'Ｚ' < '😀' && 'a' < 'ab' && 'B' < 'a' && '😀' < '😁' && 'a' >= 'a'",
    String.raw`strings.quote('a\n"\000') == '"a\\n\\"\000"'`,
    "matches('xay', 'a' + '.') && !'xa'.matches('a' + '.')",
    "'%.2f %.0f %.1f %.2e %e'.format([2.675, 0.5, 3, 0.00125, 0.0]) == '2.67 0 3.0 1.25e-03 0.000000e+00'",
    "'%d%% %s %X %b'.format([80.0, 1e21, 255, -2]) == '80% 1000000000000000000000 FF -10'",
    "'%s'.format([{'a': list, 'B': [null, 1u], 2u: duration('1.5s')}]) == '{2: 1.5s, B: [null, 1], a: list}'",
  ]);
  faults([
    ["'😀'.charAt(2)", 'outside the text'],
    ["'ab'.substring(-1)", 'outside the text'],
    ["'ab'.substring(2, 1)", 'end before it starts'],
    [String.raw`'drop'.matches('\b' + 'drop')`, 'backspace'],
    ["'%f'.format(['NaN'])", 'does not fit'],
    ["'%s %s'.format([1])", 'more clauses'],
    ["'%s'.format([1, 2])", 'more values'],
  ]);

  test('positions count code points, and order follows UTF-8', () => {
    const text = fc.array(fc.constantFrom('a', '退', 'Ｚ', '😀', '𠮷'), { maxLength: 6 });
    const source = `(args.a + '|' + args.b).indexOf('|') == size(args.a)
      && (args.a + '|' + args.b).charAt(size(args.a)) == '|'
      && (args.a + args.b).substring(size(args.a)) == args.b
      && (args.a < args.b) == (bytes(args.a) < bytes(args.b))`;
    fc.assert(
      fc.property(text, text, (a, b) => {
        expect(check(source, { a: a.join(''), b: b.join('') })).toBe(true);
      }),
      { seed: 3, numRuns: 100 },
    );
  });
});

describe('time', () => {
  afterEach(() => vi.unstubAllEnvs());

  const FIELDS = 'FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Seconds Milliseconds'.split(' ');
  const CLOCKS = [
    // The first four show a time that one of the hosts skips.
    ['2027-03-13T18:30:00Z', 'Asia/Shanghai', [2027, 2, 14, 13, 0, 72, 2, 30, 0, 0]],
    ['2027-03-28T01:30:00Z', '', [2027, 2, 28, 27, 0, 86, 1, 30, 0, 0]],
    ['2027-10-02T20:30:00Z', '+05:45', [2027, 9, 3, 2, 0, 275, 2, 15, 0, 0]],
    ['2011-12-30T12:00:00Z', 'UTC', [2011, 11, 30, 29, 5, 363, 12, 0, 0, 0]],
    ['2027-07-01T00:10:00Z', '', [2027, 6, 1, 0, 4, 181, 0, 10, 0, 0]],
    ['2027-03-14T06:59:59Z', 'America/New_York', [2027, 2, 14, 13, 0, 72, 1, 59, 59, 0]],
    ['2027-03-14T07:00:00Z', 'America/New_York', [2027, 2, 14, 13, 0, 72, 3, 0, 0, 0]],
    ['2027-11-07T05:30:00Z', 'America/New_York', [2027, 10, 7, 6, 0, 310, 1, 30, 0, 0]],
    ['2027-11-07T06:30:00Z', 'America/New_York', [2027, 10, 7, 6, 0, 310, 1, 30, 0, 0]],
    ['2026-12-31T16:05:00Z', 'Asia/Shanghai', [2027, 0, 1, 0, 5, 0, 0, 5, 0, 0]],
    ['2027-01-01T00:00:00Z', '-00:30', [2026, 11, 31, 30, 4, 364, 23, 30, 0, 0]],
    ['2028-12-31T23:59:59.9999Z', 'Europe/London', [2028, 11, 31, 30, 0, 365, 23, 59, 59, 999]],
    ['0001-01-01T00:00:00Z', '', [1, 0, 1, 0, 1, 0, 0, 0, 0, 0]],
  ];

  test.each([
    ['UTC', 0],
    ['America/New_York', 240],
    ['Europe/London', -60],
    ['Australia/Lord_Howe', -630],
    ['Pacific/Apia', -780],
    ['Asia/Shanghai', -480],
  ])('is read alike on a host in %s', (host, julyOffsetMinutes) => {
    vi.stubEnv('TZ', host);
    expect(new Date('2027-07-01').getTimezoneOffset()).toBe(julyOffsetMinutes);
    for (const [time, zone, expected] of CLOCKS) {
      const fields = FIELDS.map((field) => `timestamp('${time}').get${field}(${zone && `'${zone}'`})`);
      expect(check(`[${fields}] == [${expected}]`), `${time} ${zone}`).toBe(true);
    }
  });

  faults(
    ['', 'CST', 'Beijing', '+8', '+0800', '+24:00', '+08:60'].map((zone) => [`now.getHours('${zone}')`, 'time zone']),
  );
});
