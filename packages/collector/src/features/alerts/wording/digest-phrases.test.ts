import { expect, test } from 'vitest';
import { DIGEST_PHRASES } from './digest-phrases.ts';

test.each([
  [4, '0.004'],
  [3429, '3.4'],
  [125_400, '125'],
])('a response time of %d ms reads as %s seconds', (ms, seconds) => {
  expect([DIGEST_PHRASES.en.time(ms), DIGEST_PHRASES.zh.time(ms)]).toEqual([`${seconds} s`, `${seconds} 秒`]);
});
