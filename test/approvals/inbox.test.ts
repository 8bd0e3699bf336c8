import { flush, init, shutdown, tool, turn } from '@navlog/sdk';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { POLICY_URL } from '../../packages/demo/src/index.ts';
import { axeViolations, buttonOf, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { decide, openRequest } from './requests.ts';

const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

describeInBrowser('the inbox on a phone', () => {
  let collector: TestCollector;
  const openPage = useSignedInPages();
  let page: Page;
  const text = () => expectText(page);
  const button = (name) => buttonOf(page, name);
  const expectUsable = async () => {
    expect(await axeViolations(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  };

  beforeAll(async () => {
    collector = await startCollector();
  });
  afterAll(async () => {
    await shutdown();
    await collector?.stop();
  });
  beforeEach(async () => {
    page = await openPage(collector, PHONE);
  });

  test('a large refund goes from escalation through approval to execution, the replay and the dashboard', async () => {
    await page.goto('/approvals');
    await text().toContain('Nothing is waiting');

    const functions = { ownsOrder: () => true };
    await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy: POLICY_URL, functions });
    const paid = [];
    const refund = tool('refund', async (args) => ({ refund: `R-${paid.push(args)}` }));
    const customer = { session: 'torn-sofa', user: 'u-7' };
    await turn({ ...customer, input: 'The sofa of order H7 arrived torn.' }, async () => 'Shall I refund it?');
    await flush();
    await collector.settle();
    const answer = turn({ ...customer, input: 'Yes, all of it please.' }, async () => {
      await refund({ order: 'H7', amount: 2399 });
      return 'Refunded.';
    });

    await page.getByRole('navigation').getByRole('link', { name: 'Approvals 1 waiting' }).waitFor();
    await page.getByRole('link', { name: /Yes, all of it/ }).waitFor();
    await expectUsable();
    await page.getByRole('link', { name: /Yes, all of it/ }).click();
    await text().toMatch(/Yes, all of it please.*refund.*Write.*"H7".*2399.*refund-limit.*arrived torn/s);
    await expectUsable();
    await button('Approve').click();
    await page.getByLabel('Your name').fill('Mei');
    await page.getByLabel('Comment').fill('The photos confirm it');
    expect(paid).toEqual([]);
    await button('Approve').click();

    expect(await answer).toBe('Refunded.');
    expect(paid).toEqual([{ order: 'H7', amount: 2399 }]);
    await text().toContain('The agent used this approval');
    await flush();
    await collector.settle();

    await page.setViewportSize({ width: 1360, height: 860 });
    await page.getByRole('link', { name: 'Open the replay' }).click();
    const step = () => expect.poll(() => page.getByRole('article').innerText());
    const { traceId, steps } = (await collector.get('sessions/torn-sofa')).turns[1];
    await text().toMatch(/Sent to a person.*Approved.*Refunded\./s);
    const open = (kind) =>
      page.goto(`/sessions/torn-sofa?turn=${traceId}&step=${steps.find((one) => one.kind === kind).id}`);
    await open('approval');
    await step().toMatch(/Mei.*The photos confirm it/s);
    await open('tool');
    await step().toMatch(/2399.*R-1/s);

    await page.getByRole('link', { name: 'Dashboard' }).click();
    const rule = page.getByRole('table', { name: 'Rule health' }).getByRole('row', { name: /refund-limit/ });
    expect(await rule.innerText()).toMatch(/1 of 1\s+100%/);
  });

  test('it takes two different people where the policy says so', async () => {
    const id = await openRequest(collector, { approversNeeded: 2 });
    await page.goto(`/approvals/${id}`);
    await page.getByLabel('Your name').fill('Mei');
    await button('Approve').click();
    await text().toContain('1 of 2 approvals');
    expect(await button('Approve').isDisabled()).toBe(true);
    await decide(collector, id, 'Tom');
    await text().toMatch(/Mei.*Tom.*has not used this approval/s);
    await page.goto('/approvals?view=history');
    await text().toMatch(/Approved.*Mei\s+Tom/s);
  });

  test('someone whose decision comes second is told so', async () => {
    const id = await openRequest(collector);
    await page.goto(`/approvals/${id}`);
    await page.getByLabel('Your name').fill('Mei');
    await page.route('**/decision', (route) => decide(collector, id, 'Tom', 'reject').then(() => route.continue()));
    await button('Approve').click();
    await text().toMatch(/Rejected\s+Tom.*Your decision was not recorded/s);
  });

  test('a lost connection keeps the comment, and what an agent sent stays text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const fields = { input: markup + 'x'.repeat(300), arguments: JSON.stringify({ to: '\u202ebob', id: markup }) };
    await page.goto(`/approvals/${await openRequest(collector, fields, 'reviews')}`);
    await page.getByLabel('Your name').fill('Mei');
    await page.getByLabel('Comment').fill('Wrong account');
    await text().toContain('‹U+202E›bob');
    expect(await page.locator('main img').count()).toBe(0);
    await page.context().setOffline(true);
    await text().toContain('may be out of date');
    await expectUsable();
    await page.context().setOffline(false);
    await button('Flag it').click();
    await text().toMatch(/Flagged\s+Mei.*Wrong account/s);
  });
});
