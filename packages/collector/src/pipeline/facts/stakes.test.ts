import { expect, test } from 'vitest';
import type { VerdictStep } from '../../model/step.ts';
import { verdictStep } from '../chain/steps/to-step.ts';
import { stakesOf } from './stakes.ts';

let made = 0;

function denial(args: object | string | null, amount = 900, more: Partial<VerdictStep> = {}): VerdictStep {
  const text = typeof args === 'object' && args !== null ? JSON.stringify(args) : args;
  const step = verdictStep(`v${++made}`, 0, 0, { role: 'verdict', outcome: 'deny', tool: 'refund', arguments: text });
  return { ...step, stake: { amount, currency: 'CNY' }, ...more };
}

/** Each verdict is in a turn of its own. */
const countActions = (verdicts: VerdictStep[]): number =>
  new Set(verdicts.map((verdict) => stakesOf({ traceId: verdict.id, steps: [verdict] })(verdict)?.action)).size;

const A1 = { order: 'A1', amount: 900, reason: 'Broken' };
const item = (sku: string, qty: number) => ({ sku, qty, unitPrice: 300 });

test.each([
  ['keys in another order', denial(A1), denial({ reason: 'Broken', amount: 900, order: 'A1' })],
  ['a reworded reason', denial(A1), denial({ ...A1, reason: 'It arrived broken, see T1042' })],
  ['a lower amount', denial(A1), denial({ ...A1, amount: '¥600' }, 600)],
  ['a flag and a fresh key', denial(A1), denial({ ...A1, force: true, idempotencyKey: 'k2', currency: 'CNY' })],
  ['an id as text', denial({ order: 900, cents: 90000 }), denial({ order: '900', cents: 100 }, 1)],
  ['Chinese keys', denial({ 订单: 'A1', 退款金额: 900, 原因: '坏了' }), denial({ 订单: 'A1', 退款金额: 600 }, 600)],
  ['an amount of any name', denial({ order: 'A1', n: 900 }), denial({ order: 'A1', n: 600 }, 600)],
  [
    'fewer items',
    denial({ items: [item('a', 2), item('b', 1)] }),
    denial({ items: [item('b', 1), item('a', 1)] }, 600),
  ],
  ['no target', denial({ amount: 900, reason: 'Late' }), denial({ amount: 50, reason: 'Very late' }, 50)],
  ['one call id', denial(null, 900, { callId: 'c1' }), denial('[withheld]', 900, { callId: 'c1' })],
])('one action: %s', (_, ...verdicts) => {
  expect(countActions(verdicts)).toBe(1);
});

test.each([
  ['orders', denial(A1), denial({ ...A1, order: 'B2' })],
  ['orders under one call id', denial(A1, 900, { callId: 'c' }), denial({ ...A1, order: 'B2' }, 900, { callId: 'c' })],
  ['orders named like their amounts', denial({ order: 900, amount: 900 }), denial({ order: 600, amount: 600 }, 600)],
  ['orders named in the reason', denial({ amount: 900, reason: 'For A1' }), denial({ amount: 900, reason: 'For B2' })],
  ['payees', denial({ from: 'me', to: 'Ann', amount: 900 }), denial({ from: 'me', to: 'Bo', amount: 900 })],
  ['long ids', denial('{"order":20261218716020237161}'), denial('{"order":20261218716020237162}')],
  ['tools', denial(A1), denial(A1, 900, { tool: 'issue_coupon' })],
  ['currencies', denial(A1), denial(A1, 900, { stake: { amount: 900, currency: 'USD' } })],
  ['calls with no arguments or ids', denial(null), denial(null)],
  ['withheld calls', denial('[withheld]', 900, { callId: 'c1' }), denial('[withheld]', 900, { callId: 'c2' })],
])('two actions: other %s', (_, ...verdicts) => {
  expect(countActions(verdicts)).toBe(2);
});

test('the verdicts on a call share its action, and an allow has none', () => {
  const steps = [
    denial(null, 900, { callId: 'c1' }),
    denial(A1, 900, { callId: 'c1' }),
    denial(A1, 9, { outcome: 'allow' }),
  ];
  const [first, second, allowed] = steps.map(stakesOf({ traceId: 't', steps }));
  expect([first, allowed]).toEqual([second, null]);
  expect(first).toMatchObject({ amount: 900, currency: 'CNY' });
});

test('arguments of any depth are read', () => {
  expect(countActions([denial(`${'['.repeat(50_000)}${']'.repeat(50_000)}`)])).toBe(1);
});
