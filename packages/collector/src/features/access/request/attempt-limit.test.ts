import { expect, test, vi } from 'vitest';
import { AttemptLimit } from './attempt-limit.ts';

function limitAfterFailuresFrom(address) {
  const limit = new AttemptLimit();
  for (let count = 0; count < 10; count++) limit.count(address);
  return limit;
}

test('ten failures shut an address out for the rest of the minute, and successes do not count', () => {
  using clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const limit = limitAfterFailuresFrom('192.0.2.1');
  for (let count = 0; count < 20; count++) limit.count('192.0.2.2')();
  clock.mockReturnValue(15_000);
  expect([limit.waitSeconds('192.0.2.1'), limit.waitSeconds('192.0.2.2')]).toEqual([45, 0]);
  clock.mockReturnValue(60_000);
  limit.count('192.0.2.1');
  expect(limit.waitSeconds('192.0.2.1')).toBe(0);
});

test.each([
  ['2001:db8::1', '2001:0DB8:0:0:a:b:c:d', true],
  ['2001:db8::1', '2001:db8:0:1::1', false],
  ['::ffff:192.0.2.1', '192.0.2.1', true],
  ['::ffff:192.0.2.1', '::ffff:192.0.2.2', false],
])('%s and %s share a limit: %s', (failing, other, shared) => {
  expect(limitAfterFailuresFrom(failing).waitSeconds(other) > 0).toBe(shared);
});

test('only the latest 10,000 addresses are remembered', () => {
  const limit = limitAfterFailuresFrom('192.0.2.1');
  for (let count = 0; count < 10_000; count++) limit.count(`10.0.${count >> 8}.${count & 255}`);
  expect(limit.waitSeconds('192.0.2.1')).toBe(0);
});
