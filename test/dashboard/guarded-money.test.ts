import { init, shutdown, tool, turn } from '@navlog/sdk';
import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

const policy = {
  tools: { refund: { risk: 'write', value: { amount: 'args.amount', currency: 'args.currency' } } },
  risk: { write: 'deny' },
};
const refund = tool('refund', async () => 'paid');

async function ask(session: string, ...calls: object[]) {
  await turn({ input: 'Refund it', session }, async () => {
    for (const args of calls) await refund({ currency: 'CNY', ...args }).catch(String);
  });
}

describeOnEachDatabase("a policy's values", (newDatabase) => {
  test('add up on the dashboard, with retries once and currencies apart', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy });
    await ask('ann', { order: 'A1', amount: 900, reason: 'Broken' }, { amount: '¥600', order: 'A1', reason: 'Part' });
    await ask('ann', { order: 'A1', amount: '1,200.00' }, { order: 'B2', amount: 1200 });
    await ask('bo', { order: 'A1', amount: 50 }, { order: 'C3', amount: 19.9, currency: 'usd' });
    await shutdown();
    await collector.settle();
    const { atStake } = await collector.get('dashboard');
    expect(atStake.deny).toEqual({ checks: 6, actions: 4, amounts: { CNY: 2450, USD: 19.9 } });
  });
});
