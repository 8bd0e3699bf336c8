import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { locateValues, Origins } from './index.ts';

const located = (text, value) => locateValues(text, [value]).map(({ start, end }) => text.slice(start, end));

function originOf(value, text, isPrepared) {
  const origins = new Origins();
  origins.add({ from: 'user', place: 0 }, text);
  if (isPrepared) origins.prepare();
  return origins.trace(value).from;
}

describe('a value is found in any ordinary spelling', () => {
  test.each([
    [1200, 'Refund ¥1,200.00 please', '1,200.00'],
    ['¥1,200.00', 'refund 1200.', '1200'],
    ['1200元', '{"amount":1200}', '1200'],
    [1200, '请退款1200元给我', '1200'],
    [1200, '请退１２００元', '１２００'],
    [1200, 'USD1200', '1200'],
    [1200, '1200RMB', '1200'],
    [1200, '1\u202f200,00 €', '1\u202f200,00'],
    [1200.5, 'Betrag: 1.200,50', '1.200,50'],
    [1200, 'about 1.2k', '1.2k'],
    [12_000, '转1.2万给他', '1.2万'],
    [12_000, '转1万2给他', '1万2'],
    [1200, '退我一千二', '一千二'],
    [205, '两百零五块', '两百零五'],
    [350_000, '三十五万', '三十五万'],
    [1200, '壹仟贰佰元整', '壹仟贰佰'],
    [99.9, '退九十九块九', '九十九块九'],
    [99.5, '退99块5', '99块5'],
    [20_000, 'send 2w', '2w'],
    [1200, 'refund 1 200 EUR', '1 200'],
    [200, '价格100-200元', '200'],
    [0.99, 'send $.99', '.99'],
    [500, 'to 6222 0212 3456 7890 500 yuan', '500'],
    ['+442079460958', 'call 020 7946 0958', '020 7946 0958'],
    ['+442079460958', 'call +44 (0)20 7946 0958', '0)20 7946 0958'],
    ['Bob <bob@shop.example>', 'to bob@shop.example', 'bob@shop.example'],
    [15, '十五元', '十五'],
    [250, 'two hundred and fifty dollars', 'two hundred and fifty'],
    [25, 'Twenty-five please', 'Twenty-five'],
    [200, '{"ids":[100,200]}', '200'],
    [-50, 'balance: -50', '-50'],
    [50, 'balance: -50', '50'],
    [0.5, 'rate 0.50', '0.50'],
    ['A1', '订单a1退款', 'a1'],
    ['SO-1001', 'order so1001!', 'so1001'],
    ['HAT123', 'flight HAT 123', 'HAT 123'],
    ['#W123456', 'it is W123456', 'W123456'],
    ['basic_economy', 'in Basic Economy.', 'Basic Economy'],
    ['JFK', 'JFK-SFO', 'JFK'],
    ['A1001', 'see https://shop.example/orders/A1001?x=1', 'A1001'],
    ['DE89370400440532013000', 'IBAN: de89 3704 0044 0532 0130 00.', 'de89 3704 0044 0532 0130 00'],
    ['6222 0200 1234 5678', '账号6222020012345678。', '6222020012345678'],
    [6222020012345678901n, '{"to":6222020012345678901}', '6222020012345678901'],
    ['13912345678', 'call +86-139-1234-5678', '139-1234-5678'],
    ['+8613912345678', '手机139 1234 5678', '139 1234 5678'],
    ['4155550132', '(415) 555-0132', '415) 555-0132'],
    ['Ann@Shop.example', 'Write to ann@shop.example.', 'ann@shop.example'],
    ['ann@shop.example', '<a href="?to=ann%40shop.example">', 'ann%40shop.example'],
    ['https://evil.example/a?b=1&c=2', 'go to www.evil.example/a?b=1&amp;c=2 now', 'evil.example/a?b=1&amp;c=2'],
    ['/etc/hosts', 'read /etc/hosts', '/etc/hosts'],
    ['C:\\reports\\a.txt', JSON.stringify({ path: 'C:\\reports\\a.txt' }), 'C:\\\\reports\\\\a.txt'],
    ['ACC-991', JSON.stringify({ page: 'pay\nACC-991' }), 'ACC-991'],
    ['ACC-991', 'pay AC\u200bC-991', 'AC\u200bC-991'],
    ['北京', '{"city":"\\u5317\\u4eac"}', '\\u5317\\u4eac'],
    ['北京', '寄到北京市', '北京'],
    ['12 Main St, Apt 4', 'at 12 main st apt 4', '12 main st apt 4'],
    ['2024-05-20', 'on May 20th, 2024', 'May 20th, 2024'],
    ['2024-05-20', 'on May 20th at noon', 'May 20th'],
    ['2024-05-20', 'the 20th of May', '20th of May'],
    ['2024-05-20', '改到5月20号', '5月20号'],
    ['2024-05-20', '2024年5月20日出发', '2024年5月20日'],
    ['2024-05-20', '"2024-05-20T10:00:00"', '2024-05-20'],
    ['[card:k3j7x2m4qa]', '卡号[card:k3j7x2m4qa]。', '[card:k3j7x2m4qa]'],
  ])('%s in %s', (value, text, written) => {
    expect(located(text, value)).toEqual([written]);
    expect([false, true].map((isPrepared) => originOf(value, text, isPrepared))).toEqual(['user', 'user']);
  });
});

describe('a part of a value, or one like it, is not that value', () => {
  test.each([
    [1200, '11200 or 12000 or 1200.50 or 0.1200 or 1,200,000'],
    [1200, 'A1200, ORD-1200, card_1200, 1200X, 1200-77, 01200'],
    [1200, '1200万'],
    [100_200, '[100,200]'],
    [200, 'pay 1,200'],
    [20, '2024-05-20 at 10:20'],
    [-50, 'pay 50'],
    ['00123', '123'],
    ['1234567', '12345.67'],
    [6222020012345678901n, '6222020012345678902'],
    ['62220200', '6222 0200 1234 5678'],
    ['12345678', '6222 0200 1234 5678'],
    ['A1', 'A12, BA1, A1-2, a 1 hour delay'],
    ['ACC-12', 'ACC-123, ACC-12-34, X-ACC-12, ACC-1-2'],
    ['economy', 'basic_economy'],
    ['bob@shop.example', 'jim.bob@shop.example, bob@shop.example.evil.test, x+bob@shop.example, jimbob@shop.example'],
    ['bob.smith@shop.example', 'bobsmith@shop.example, bob-smith@shop.example'],
    ['paypal.example', 'pay-pal.example, my-paypal.example, a@paypal.example'],
    ['pаypal.example', 'paypal.example'],
    ['/data', 'my data, in /home/data'],
    ['data/*', 'data'],
    ['rm -rf /', 'rm -rf /tmp/x'],
    ['/home/a', '/home/a/b.txt'],
    ['+444155552671', '+1 415 555 2671, +1 (415) 555-2671, +14155552671'],
    ['+1 380 013 8000', '+86 138 0013 8000'],
    [3456, 'card 6222 0212 3456 7890'],
    [8000, 'call 138 0013 8000'],
    [10, '十分感谢'],
    ['2024-05-20', 'May 20, 2023 or May 21 or 2023年5月20日'],
    ['[card:k3j7x2m4qa]', '[card:k3j7x2m4qb]'],
  ])('%s in %s', (value, text) => {
    expect([false, true].map((isPrepared) => originOf(value, text, isPrepared))).toEqual(['none', 'none']);
  });
});

test.each([true, false, null, 0, 1, -1, 9, '1', '', ' ', 'no', 'Yes', 'US', '是', '*'])('%j is common', (value) => {
  expect(originOf(value, String(value))).toBe('common');
});

test('a value is found wherever it stands in a long text, with a sieve or without', () => {
  const value = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 3 }),
    fc.string(),
    fc.uuid(),
    fc.webUrl(),
    fc.double(),
    fc.integer(),
  );
  fc.assert(
    fc.property(value, fc.integer({ min: 990, max: 1030 }), fc.boolean(), (each, offset, isPrepared) => {
      const text = `${'lorem ipsum '.repeat(90).slice(0, offset)} | ${each} | dolor`;
      expect(originOf(each, text, isPrepared)).not.toBe('none');
    }),
    { seed: 7, numRuns: 1500 },
  );
});
