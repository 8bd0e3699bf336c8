import { expect, test } from 'vitest';
import { resolvePeriod } from './period.ts';

const NOW_MS = Date.parse('2025-11-05T15:10:00Z');
const iso = ({ fromMs, toMs }) => [fromMs, toMs].map((ms) => new Date(ms).toISOString().slice(5, 16)).join(' to ');
const resolve = (period: string, tz: string, more = {}) => resolvePeriod({ period, tz, ...more }, NOW_MS);

test.each([
  ['today', 'UTC', '11-05T00:00 to 11-06T00:00', '11-04T00:00 to 11-04T15:10'],
  ['yesterday', 'Asia/Kathmandu', '11-03T18:15 to 11-04T18:15', '11-02T18:15 to 11-03T18:15'],
  ['24h', 'Asia/Kathmandu', '11-04T15:15 to 11-05T15:15', '11-03T15:15 to 11-04T15:10'],
  ['7d', 'America/New_York', '10-30T04:00 to 11-06T05:00', '10-23T04:00 to 10-29T14:10'],
  ['last-week', 'America/New_York', '10-27T04:00 to 11-03T05:00', '10-20T04:00 to 10-27T04:00'],
  ['2025-11-03..2025-11-03', 'America/New_York', '11-03T05:00 to 11-04T05:00', '11-02T04:00 to 11-03T05:00'],
  ['2025-09-07..2025-09-07', 'America/Santiago', '09-07T04:00 to 09-08T03:00', '09-06T04:00 to 09-07T04:00'],
  ['2025-09-08..2025-09-08', 'America/Santiago', '09-08T03:00 to 09-09T03:00', '09-07T04:00 to 09-08T03:00'],
])('%s in %s, and the period before it', (name, tz, current, previous) => {
  const period = resolve(name, tz);
  expect([iso(period), iso(period.previous)]).toEqual([current, previous]);
});

test('the day on which the clocks go back has 25 hours', () => {
  expect(resolve('2025-11-02..2025-11-02', 'America/New_York').slots).toHaveLength(25);
});

test('instants take the place of the period, and cut its first and last slots', () => {
  const { slots, previous } = resolve('7d', 'UTC', { from: '2025-11-01T10:20:00Z', to: '2025-11-01T11:05:00Z' });
  expect(slots.map(iso)).toEqual(['11-01T10:20 to 11-01T11:00', '11-01T11:00 to 11-01T11:05']);
  expect(iso(previous)).toBe('11-01T09:35 to 11-01T10:20');
});
