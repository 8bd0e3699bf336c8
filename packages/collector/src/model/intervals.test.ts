import { expect, test } from 'vitest';
import { intervalStarts } from './intervals.ts';

const starts = (from, to, zone, interval) =>
  intervalStarts(Date.parse(from), Date.parse(to), zone, interval).map((ms) => new Date(ms).toISOString().slice(0, 16));

test('hours in Kathmandu begin at a quarter past', () => {
  expect(starts('2026-12-01T00:00Z', '2026-12-01T01:30Z', 'Asia/Kathmandu', 'hour')).toEqual([
    '2026-11-30T23:15',
    '2026-12-01T00:15',
    '2026-12-01T01:15',
  ]);
});

test('the day on which the clocks go back has 25 hours', () => {
  const day = ['2026-11-01T04:00Z', '2026-11-02T05:00Z', 'America/New_York'];
  expect(starts(...day, 'hour')).toHaveLength(25);
  expect(starts(...day, 'day')).toEqual(['2026-11-01T04:00']);
});

test('an empty period has no intervals', () => {
  expect(starts('2026-12-01T10:00Z', '2026-12-01T10:00Z', 'UTC', 'day')).toEqual([]);
});
