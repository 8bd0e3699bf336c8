import { expect, test } from 'vitest';
import { pricesSchema } from '../pricing/prices-schema.ts';
import { parsePolicy } from './parse-policy.ts';
import { parseYaml } from './parse-yaml.ts';

const read = (text) => parsePolicy(text, { fileName: 'p.yaml' });
const budget = (line) => read(`budgets:\n  turn:\n    ${line}`).data.budgets.turn;
const expiry = (time, zone) =>
  read(`timezone: ${zone}\nroles: { a: {} }\ngrants: [{ role: a, tool: t, expires: ${time} }]`).grants[0].expiresAtMs;

test.each([
  ['tokens: 8,000', { tokens: 8000 }],
  ['tool_calls: 1,500', { tool_calls: 1500 }],
  ['time: 3 minutes', { time: 180_000 }],
  ['time: 3 min', { time: 180_000 }],
  ['time: 1h30m', { time: 5_400_000 }],
  ['time: 1 Hour, 30 Minutes', { time: 5_400_000 }],
  ['time: 90 days', { time: 90 * 86_400_000 }],
  ['time: １５分钟', { time: 900_000 }],
  ['cost: CNY 10', { cost: [{ amount: 10, currency: 'CNY' }] }],
  ['cost: 10元', { cost: [{ amount: 10, currency: 'CNY' }] }],
  ['cost: CNY 1,000', { cost: [{ amount: 1000, currency: 'CNY' }] }],
  ['cost: [US$0.5]', { cost: [{ amount: 0.5, currency: 'USD' }] }],
])('%s has one meaning', (line, turn) => {
  expect(budget(line)).toEqual(turn);
});

test.each([
  ['cost: ¥2', '¥2 is ambiguous. Write 2 CNY or 2 JPY'],
  ['cost: $5', '$5 is ambiguous. Write 5 USD or'],
  ['cost: 7,125 CNY', '7,125 CNY is ambiguous. Write 7125 CNY or 7.125 CNY'],
  ['cost: 2万元', 'Expected an amount and a currency'],
  ['cost: USD 2 CNY', 'Expected an amount and a currency'],
  ['time: 6M', '6M is ambiguous. Write 6m or 180d'],
  ['time: 6 months', 'Months and years vary in length'],
  ['time: 1h30', 'Expected a duration'],
  ['time: 1m 1h', 'Expected a duration'],
  ['time: 0 min', 'at least 1ms'],
])('%s is not guessed at', (line, message) => {
  expect(() => budget(line)).toThrow(message);
});

test('a share may be a percentage, and a price may not', () => {
  expect(read('approvals: { sample: 7% }').data.approvals.sample).toBe(0.07);
  expect(() => read('approvals: { sample: 150% }')).toThrow('sample: Too big');
  const price = (input) =>
    parseYaml(`models: [{ model: m, currency: USD, input: "${input}", output: 1 }]`, pricesSchema, 'a');
  expect(() => price('5%')).toThrow('Expected a plain number');
  expect(() => price('1,500')).toThrow('1,500 is ambiguous. Write 1500 or 1.5');
});

test.each([
  ['2027-01-15 18:00', 'Asia/Shanghai', '2027-01-15T10:00Z'],
  ['2027-01-15T18:00', 'UTC', '2027-01-15T18:00Z'],
  ['14 Mar 2027 3:30', 'America/New_York', '2027-03-14T07:30Z'],
  ['2027-01-15T18:00:00-02:00', 'Asia/Shanghai', '2027-01-15T20:00Z'],
])('a grant until %s in %s ends at %s', (time, zone, instant) => {
  expect(expiry(time, zone)).toBe(Date.parse(instant));
});

test.each(['2027-03-14 02:30', '2027-11-07 01:30'])('%s is not one time in New York', (time) => {
  expect(() => expiry(time, 'America/New_York')).toThrow('expires: The clocks of America/New_York skip or repeat');
});
