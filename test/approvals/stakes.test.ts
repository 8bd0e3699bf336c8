import { init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

const policy = { tools: { refund: { risk: 'write', value: { amount: 'args.amount', currency: 'CNY' } } } };

describeOnEachDatabase('a request for approval', (newDatabase) => {
  describeInBrowser('with money at stake', () => {
    let collector;
    let browser;
    beforeAll(async () => {
      [collector, browser] = await Promise.all([startCollector({ db: await newDatabase() }), openBrowser()]);
      await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy, onTicket() {} });
      const refund = tool('refund', async () => 'paid');
      await turn({ input: 'Refund A1', session: 's-1' }, () =>
        refund({ order: 'A1', amount: '1,200.50' }).catch(String),
      );
      await shutdown();
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

    test.each([
      ['en-US', '¥1,200.50 at stake'],
      ['zh-CN', '涉及金额 ¥1,200.50'],
    ])('shows it in the list and on its page, in %s', async (locale, text) => {
      const { page, problems } = await signedInPage(browser, collector, { locale });
      await page.goto('/approvals');
      await page.getByRole('link').filter({ hasText: text }).click();
      await expect.poll(() => page.locator('.request-call').innerText()).toContain(text);
      expect(problems).toEqual([]);
    });
  });
});
