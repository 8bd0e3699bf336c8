import { expect, test } from 'vitest';
import { readStake } from './read-stake.ts';

test.each([
  [900, 'cny', 900],
  [0, 'CNY', 0],
  [19.9 * 3, 'CNY', 59.7],
  [' 900 ', 'CNY', 900],
  ['1,200.00', 'CNY', 1200],
  ['¥900', 'CNY', 900],
  ['￥９００', 'RMB', 900],
  ['900元', 'CNY', 900],
  ['cny 900', 'CNY', 900],
  ['$0.125', 'USD', 0.125],
  ['US$900', 'USD', 900],
  ['900美元', 'USD', 900],
  ['HK$12.5', 'HKD', 12.5],
  [1_234_567_890, 'CNY', 1_234_567_890],
  [15_000_000_000, 'IDR', 15_000_000_000],
  ['13,912,345,678.25', 'CNY', 13_912_345_678.25],
])('%j in %s is %d', (amount, currency, expected) => {
  expect(readStake(amount, currency)?.amount).toBe(expected);
});

const UNCLEAR = [
  '',
  ' ',
  '1.200',
  '12,50',
  '1,20,000',
  '1e3',
  '0x10',
  '0900',
  '900-1000',
  '900k',
  '9万',
  'all',
  '$900',
  '900美元',
];
const IMPOSSIBLE = [-1, '-1', '(900)', Number.NaN, Number.POSITIVE_INFINITY, 1e12, null, undefined, true, [900], {}];
const PRIVATE = [13800138000, '13912345678.00', '139 1234 5678', '+8613912345678', 4155550123, 4242424242424242n];

test.each([...UNCLEAR, ...IMPOSSIBLE, ...PRIVATE].map((amount) => [amount]))('%o is no amount in CNY', (amount) => {
  expect(readStake(amount, 'CNY')).toBeNull();
});

test.each([undefined, '', '¥', 'dollars', 156])('%j is no currency', (currency) => {
  expect(readStake(900, currency)).toBeNull();
});
