import { expect, test } from 'vitest';
import { DIGEST_PHRASES } from './digest-phrases.ts';

test.each([
  [4, '0.004'],
  [3429, '3.4'],
  [125_400, '125'],
])('a response time of %d ms reads as %s seconds', (ms, seconds) => {
  expect([DIGEST_PHRASES.en.time(ms), DIGEST_PHRASES.zh.time(ms)]).toEqual([`${seconds} s`, `${seconds} 秒`]);
});

test.each([
  [14, 14, 14, 'in 14 actions', ''],
  [8, 8, 4, 'in 4 of 8 actions', '其中 4 次'],
  [8, 6, 4, 'in 4 of 6 actions', '合并重试后为 6 次操作，其中 4 次'],
])('%d tries of %d actions, %d with a value, are told apart', (tries, actions, valued, english, chinese) => {
  const { en, zh } = DIGEST_PHRASES;
  expect(en.atStake('9 CNY', { tries, actions, valued })).toBe(`9 CNY at stake ${english}`);
  expect(zh.atStake('9 CNY', { tries, actions, valued })).toBe(`${chinese}涉及金额 9 CNY`);
});
