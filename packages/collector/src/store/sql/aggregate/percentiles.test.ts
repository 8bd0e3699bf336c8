import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { packTime, percentilesOf } from './percentiles.ts';

const DAY_MS = 86_400_000;
const time = fc.tuple(fc.nat(2 ** 31 - 1), fc.nat(31)).map(([ms, shift]) => ms >>> shift);

test('a percentile is the time at its rank, whatever the scale', async () => {
  const holds = (lists: number[][], percent: number) => {
    const sorted = lists
      .flat()
      .filter((ms) => ms > 0)
      .sort((a, b) => a - b);
    const at = sorted.find((_, index) => 100 * (index + 1) >= percent * sorted.length);
    const packed = lists.map((list) => Uint32Array.from(list, packTime));
    expect(percentilesOf(packed, { at: percent })).toEqual(at ? { measured: sorted.length, at } : null);
  };
  await fc.assert(fc.property(fc.array(fc.array(time)), fc.nat(100), holds), { seed: 7, numRuns: 300 });
});

test('a wait of months is kept to the second', () => {
  const packed = Uint32Array.from([400 * DAY_MS, 5, 30 * DAY_MS], packTime);
  const { median, most } = percentilesOf([packed], { median: 50, most: 100 });
  expect([median / 1000, most / 1000].map(Math.round)).toEqual([30 * 86_400, 400 * 86_400]);
});
