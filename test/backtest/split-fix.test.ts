import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { callsOf, HOUR, OPEN, record, register, turnOf } from './history-traffic.ts';
import { backtest } from './scan.ts';

describeOnEachDatabase('the fix for a split amount', (newDatabase) => {
  let collector: TestCollector;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector?.stop());

  test.each([
    ['number', Number, 'args.amount <= 300'],
    ['text', String, 'double(args.amount) <= 300'],
  ])('counts only what passes with no person, for an amount that is a %s', async (agent, written, when) => {
    const rules = [{ id: 'large', tool: 'refund', when: 'double(args.amount) > 300', outcome: 'escalate' }];
    const policy = { ...OPEN, version: agent, rules };
    await register(collector, policy, agent);
    const attributes = { 'decision.verdict.policy_version': agent, 'decision.risk': 'write' };
    const refund = (user, hours, amount, how = { outcome: 'allow' }) =>
      turnOf({ agent, user: agent + user, session: agent + user, at: hours * HOUR }, [
        'refund',
        { amount: written(amount) },
        { attributes, ...how },
      ]);
    await record(
      collector,
      ...[0, 1].map((hours) => refund('split', hours, 200)),
      refund('approved', 0, 900, { outcome: 'escalate', approval: 'approved' }),
      refund('approved', 1, 50),
      // An earlier policy let this one pass.
      refund('older', 0, 400),
      refund('older', 1, 60),
    );
    const { fixes } = await collector.get(`sessions/${agent}split/fixes`);
    expect(fixes).toMatchObject([{ when }]);
    const { tool, sum, window, max, outcome } = fixes[0];
    const limits = [{ id: 'total', tool, when, sum, per: 'user', window, max, outcome }];
    const report = await backtest(collector, { ...policy, limits }, { agent, baseline: agent });
    expect(callsOf(report)).toEqual([`escalated ${JSON.stringify({ amount: written(200) })}`]);
  });
});
