import { afterEach, expect, test } from 'vitest';
import { formatCosts, formatDuration, formatMoney, formatRelative, formatStake, sentences } from './format.ts';
import { language } from './language.ts';
import { words } from './words.ts';

afterEach(() => {
  language.value = 'en';
});

test.each([
  [0.2, '<1 ms'],
  [999.6, '1 s'],
  [2440, '2.4 s'],
  [59_990, '1 min'],
  [200_000, '3 min 20 s'],
  [3_599_900, '1 h'],
  [97_200_000, '1 d 3 h'],
])('%d ms is %s', (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

test('money is never rounded to nothing, converted, or refused for its currency', () => {
  expect(formatMoney(0.0000123, 'USD')).toBe('$0.000012');
  expect(formatMoney(1234.567, 'credits')).toBe('1,234.57 credits');
  expect(formatCosts({ USD: 0.012, CNY: 2 })).toBe('¥2.00 + $0.012');
});

test.each(['en', 'zh'])('in %s, costs and stakes share their signs, and the yuan is not the yen', (chosen) => {
  language.value = chosen;
  expect(formatCosts({ CNY: 2, JPY: 3 })).toBe('¥2.00 + JP¥3.00');
  expect(['CNY', 'JPY'].map((currency) => formatStake({ amount: 18_400, currency }))).toEqual(['¥18,400', 'JP¥18,400']);
  expect(formatStake({ amount: 0.00042, currency: 'BTC' })).toMatch(/BTC\s0\.00042/);
});

test('Chinese has a space after a number, and none after a full stop', () => {
  language.value = 'zh';
  expect([formatRelative(0, 240_000), formatRelative(0, 86_400_000)]).toEqual(['4 分钟前', '1 天前']);
  expect([sentences('失败。', false, '请重试。'), sentences(undefined, 'Failed.', 'Retry.')]).toEqual([
    '失败。请重试。',
    'Failed. Retry.',
  ]);
});

test('strings and figures follow the language', () => {
  language.value = 'zh';
  expect([words.outcome.escalate, formatDuration(90_000), formatMoney(2, 'CNY')]).toEqual([
    '转人工',
    '1 分钟 30 秒',
    '¥2.00',
  ]);
});
