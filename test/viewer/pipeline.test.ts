import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { cleanEnv, ROOT, startCollector } from '../support/collector.ts';

const PHONE = '13812345678';

const AGENT = `
import { init, turn, plan, verdict, tool, flush } from '@navlog/sdk';

await init({ agent: 'support' });

const pay = (order, amount) => ({ order, paid: amount });
const refund = tool('refund', async ({ order, amount }) => pay(order, amount), { risk: 'write', cost: { amount: 0.02, currency: 'CNY' } });
await turn({ input: 'Refund order A1, my phone is ${PHONE}', session: 's-1', user: 'u-7' }, async () => {
  plan([{ id: 'pay', title: 'Refund the order', tool: 'refund' }]);
  verdict({ tool: 'refund', outcome: 'allow', rule: 'refund-limit', reason: 'Under 500' });
  await refund({ order: 'A1', amount: 80 });
  return 'Refunded.';
});
await flush();
`;

describeInBrowser('the whole pipeline', () => {
  test('carries a turn from the SDK to the replay and the dashboard', async () => {
    await using collector = await startCollector();
    await promisify(execFile)(
      process.execPath,
      ['--conditions=navlog-source', '--input-type=module', '--eval', AGENT],
      {
        cwd: ROOT,
        env: cleanEnv({ NAVLOG_ENDPOINT: collector.url }),
      },
    );
    await collector.settle();

    const browser = await openBrowser();
    onTestFinished(() => browser.close());
    const { page, problems } = await newPage(browser, collector.url);
    await page.goto('/');
    await page.getByRole('link', { name: /Refund order A1/ }).click();

    for (const segment of [
      /^Input.*Step 1 of 5.*my phone is \[phone:[a-z0-9]{10}\]/s,
      /^Plan.*Refund the order/s,
      /^Allowed refund.*Under 500.*refund-limit/s,
      /^refund.*amount: 80.*paid: 80.*¥0\.02/s,
      /^Answer.*Refunded\./s,
    ]) {
      await expect.poll(() => page.getByRole('article').innerText()).toMatch(segment);
      await page.getByRole('button', { name: 'Next step' }).click();
    }
    expect(await page.content()).not.toContain(PHONE);
    expect(collector.writtenBytes().includes(PHONE)).toBe(false);

    await page.getByRole('link', { name: 'Dashboard' }).click();
    await expect.poll(() => page.getByRole('main').innerText()).toMatch(/Allowed\s+1\s+100%/);
    await page.locator('a[href*="outcome=allow"]').first().click();
    await page.getByRole('link', { name: /Refund order A1/ }).click();
    expect(await page.getByRole('article').innerText()).toMatch(/^Allowed refund.*refund-limit/s);
    expect(problems).toEqual([]);
  });
});
