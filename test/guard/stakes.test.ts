import { resume, tool, verdict } from '@navlog/sdk';
import { describe, expect, test, vi } from 'vitest';
import { caught, useCollector } from './harness.ts';

const harness = useCollector();
const { guard, play } = harness;

const value = { amount: 'args.amount', currency: 'cny' };
const POLICY = {
  tools: { refund: { risk: 'write', value }, 'pay_*': { risk: 'read', value }, search: { risk: 'read' } },
  rules: [
    { id: 'small', tool: 'refund', when: "args.order == 'small'", outcome: 'allow' },
    { id: 'never', tool: 'refund', when: "args.order == 'A1'", outcome: 'deny' },
  ],
};
const refund = tool('refund', async () => 'paid');
const A1 = { order: 'A1', amount: '¥1,200.00' };
const stakes = ({ verdicts }) =>
  verdicts.map(({ rule, stake }) => [rule, stake && `${stake.amount} ${stake.currency}`]);

describe('a verdict carries the value of its call', () => {
  test.each([
    ['a rule', {}, 'never'],
    ['a role', { roles: { support: { denied_tools: ['refund'] } } }, 'role-denied'],
    ['a budget', { rules: [], budgets: { turn: { tool_calls: 0 } } }, 'budget-turn-tool-calls'],
    ['observe mode', { mode: 'observe' }, 'never'],
    ['shadow mode', { mode: 'shadow' }, 'never'],
  ])('under %s', async (_, change, rule) => {
    await guard({ ...POLICY, ...change });
    expect(stakes(await play(() => caught(refund(A1))))).toEqual([[rule, '1200 CNY']]);
  });

  test('when it allows, and not for a tool with no value', async () => {
    await guard(POLICY);
    const played = await play(async () => {
      await refund({ order: 'small', amount: 8 });
      await tool('search', () => 'found')({ amount: 8 });
    });
    expect([stakes(played), played.recorded.warnings]).toEqual([
      [
        ['small', '8 CNY'],
        ['risk-read', undefined],
      ],
      [],
    ]);
  });

  test('with capture off', async () => {
    await guard(POLICY, { capture: false });
    const { verdicts } = await play(() => caught(refund(A1)));
    expect(verdicts).toMatchObject([{ arguments: null, stake: { amount: 1200, currency: 'CNY' } }]);
  });

  test('when a ticket is taken, and when it is judged again', async () => {
    const args = { order: 'B2', amount: 900 };
    await guard(POLICY, { onTicket() {} });
    const { result, recorded } = await play(() => caught(refund(args)));
    await harness.decide(result.ticket.id, true);
    await guard({ ...POLICY, risk: { write: 'deny' } });
    await caught(resume(result.ticket, () => refund(args)));
    expect((await harness.read(recorded.sessionId)).verdicts).toMatchObject([
      { outcome: 'escalate', stake: { amount: 900 } },
      { outcome: 'deny', stake: { amount: 900 } },
    ]);
  });

  test("from the application's own engine, which may state one itself", async () => {
    await guard(POLICY);
    const played = await play(() => {
      verdict({ outcome: 'deny', rule: 'by-policy', tool: 'refund', arguments: A1 });
      verdict({ outcome: 'deny', rule: 'own', tool: 'refund', value: { amount: '$5', currency: 'usd' } });
      verdict({ outcome: 'deny', rule: 'result', tool: 'refund', stage: 'output', arguments: { amount: 7 } });
    });
    expect(stakes(played)).toEqual([
      ['by-policy', '1200 CNY'],
      ['own', '5 USD'],
      ['result', undefined],
    ]);
  });
});

test('a value that cannot be worked out changes no verdict, and is told once without its text', async () => {
  using warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  await guard(POLICY, { capture: false });
  const pay = tool('pay_out', () => 'paid');
  const circular: Record<string, unknown> = {};
  circular.amount = circular;
  const calls = [
    {},
    { amount: 'all of it' },
    { amount: -1 },
    { amount: 13912345678 },
    { amount: '4242424242424242' },
    circular,
  ];
  const { result, verdicts, recorded } = await play(() => calls.map((args) => pay(args)));
  expect(result).toEqual(calls.map(() => 'paid'));
  expect(verdicts.map(({ outcome, stake }) => [outcome, stake])).toEqual(calls.map(() => ['allow', undefined]));
  expect(recorded.warnings).toContain('unknown_value');
  expect(warn.mock.calls).toEqual([[expect.stringContaining("The policy's value for pay_out gave no clear amount")]]);
  expect(harness.collector.writtenBytes().toString('latin1')).not.toMatch(/13912345678|4242424242424242/);
});
