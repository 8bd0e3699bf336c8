import { init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

const policy = { tools: { refund: { risk: 'write', value: { amount: 'args.amount', currency: 'CNY' } } } };
const config = { dashboard: { tools: { refund: { en: 'Pay back', zh: '退款' } } } };

describeOnEachDatabase('a request for approval', (newDatabase) => {
  describeInBrowser('with money at stake', () => {
    let collector;
    let browser;
    beforeAll(async () => {
      [collector, browser] = await Promise.all([startCollector({ db: await newDatabase(), config }), openBrowser()]);
      await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy, onTicket() {} });
      const refund = tool('refund', async () => 'paid');
      await turn({ input: 'Refund A1', session: 's-1' }, () =>
        refund({ order: 'A1', amount: '1,200.50' }).catch(String),
      );
      await shutdown();
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

    test.each([
      ['en-US', '¥1,200.50 at stake', 'Pay back refund'],
      ['zh-CN', '涉及金额 ¥1,200.50', '退款 refund'],
    ])('shows it and the tool’s display name, in the list and on its page, in %s', async (locale, text, tool) => {
      const { page, problems } = await signedInPage(browser, collector, { locale });
      await page.goto('/approvals');
      await page.getByRole('link').filter({ hasText: text }).filter({ hasText: tool }).click();
      await expect.poll(() => page.locator('.request-call').innerText()).toContain(text);
      await expect.poll(() => page.locator('.request-tool').innerText()).toBe(tool);
      expect(problems).toEqual([]);
    });
  });
});
