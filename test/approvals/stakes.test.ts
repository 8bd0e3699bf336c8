import { init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, useSignedInPages } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

const policy = { tools: { refund: { risk: 'write', value: { amount: 'args.amount', currency: 'CNY' } } } };
const config = {
  dashboard: { tools: { refund: { en: 'Pay back', zh: '退款' } }, agents: { support: { en: 'Support', zh: '客服' } } },
};

describeOnEachDatabase('a request for approval', (newDatabase) => {
  describeInBrowser('with money at stake', () => {
    let collector;
    const openPage = useSignedInPages();
    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), config });
      await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy, onTicket() {} });
      const refund = tool('refund', async () => 'paid');
      await turn({ input: 'Refund A1', session: 's-1' }, () =>
        refund({ order: 'A1', amount: '1,200.50' }).catch(String),
      );
      await shutdown();
    });
    afterAll(() => collector?.stop());

    test.each([
      ['en-US', '¥1,200.50 at stake', 'Pay back refund'],
      ['zh-CN', '涉及金额 ¥1,200.50', '退款 refund'],
    ])('shows it and the tool’s display name, in the list and on its page, in %s', async (locale, text, tool) => {
      const page = await openPage(collector, { locale });
      await page.goto('/approvals');
      await page.getByRole('link').filter({ hasText: text }).filter({ hasText: tool }).click();
      await expect.poll(() => page.locator('.request-call').innerText()).toContain(text);
      await expect.poll(() => page.locator('.request-tool').innerText()).toBe(tool);
    });

    test.each([
      ['en-US', 'support'],
      ['zh-CN', '客服 support'],
    ])('does not repeat a name that differs only in case, in %s', async (locale, agent) => {
      const page = await openPage(collector, { locale });
      await page.goto('/approvals');
      await page.getByText(/Pay back|退款/).waitFor();
      expect(await page.locator('.request-rows .dotted > span').nth(1).innerText()).toBe(agent);
    });
  });
});
