import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const value = (amount, currency) => ({ 'decision.value.amount': amount, 'decision.value.currency': currency });
const call = (id: string) => ({ 'gen_ai.tool.call.id': id });
const REFUND = { tool: 'refund' };

describeOnEachDatabase('money at stake', (newDatabase) => {
  describe.each(['standard', 'no_content'])('at the %s level', (level) => {
    let collector;
    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), config: { redaction: { level } } });
    });
    afterAll(() => collector?.stop());

    async function record(build) {
      const turn = newTurn();
      await collector.send([...build(turn), turn.root()]);
      await collector.settle();
      const [{ steps, warnings }] = (await collector.get(`sessions/${turn.session}`)).turns;
      const stakes = steps.filter(({ kind }) => kind === 'verdict').map(({ stake }) => stake);
      return { ...turn, stakes, isWarned: warnings.includes('unknown_value') };
    }

    test('is read from a verdict, its call, or another verdict on the call', async () => {
      const { stakes, isWarned, session } = await record(({ verdict, tool }) => [
        verdict('allow', REFUND, call('c1')),
        verdict('deny', REFUND, { ...call('c1'), ...value('¥18,400.50', 'cny') }),
        verdict('escalate', REFUND, call('c2')),
        tool('refund', {}, { ...call('c2'), ...value(15_000_000_000, 'IDR') }),
        tool('pay', {}, { 'decision.verdict.outcome': 'deny', ...value('13900000000 VND', 'VND') }),
        verdict('deny', REFUND, call('c3')),
      ]);
      const yuan = { amount: 18_400.5, currency: 'CNY' };
      const large = [
        { amount: 15e9, currency: 'IDR' },
        { amount: 13.9e9, currency: 'VND' },
      ];
      expect([stakes, isWarned]).toEqual([[yuan, yuan, ...large, undefined], false]);
      expect((await collector.navlog(['show', session])).stdout).toMatch(/at stake:? +18,400\.50 CNY/);
    });

    test.each([
      [-5, 'CNY'],
      [{ doubleValue: 'NaN' }, 'CNY'],
      [{ doubleValue: 1e300 }, 'CNY'],
      ['$900', 'CNY'],
      [900, undefined],
      [undefined, 'CNY'],
    ])('%j in %s gives a warning and no figure', async (amount, currency) => {
      const recorded = await record(({ verdict }) => [verdict('deny', REFUND, value(amount, currency))]);
      expect(recorded).toMatchObject({ stakes: [undefined], isWarned: true });
    });

    test('a phone or card number is not stored as one', async () => {
      const secrets = [13912345678, '13912345678', 4155550123, '4242424242424242', '4242 4242 4242 4242'];
      const { stakes, traceId } = await record(({ verdict, tool, span }) => [
        ...secrets.map((secret) => verdict('deny', REFUND, value(secret, 'CNY'))),
        tool('pay', {}, value(9, '13912345678')),
        span('work', value(13912345678, 'CNY')),
      ]);
      expect(stakes).toEqual(secrets.map(() => undefined));
      const { stdout } = await collector.navlog(['export']);
      expect(stdout).toContain(traceId);
      expect(stdout).not.toMatch(/13912345678|4155550123|4242 ?4242 ?4242/);
    });
  });
});
