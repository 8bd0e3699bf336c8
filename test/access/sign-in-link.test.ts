import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { openRequest } from '../approvals/requests.ts';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';

describeInBrowser("an open collector's sign-in link", () => {
  let collector: TestCollector;
  let browser: Browser;
  let page: Page;
  let problems: string[];
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const votesOn = (id: string) => expect.poll(async () => (await collector.get(`approvals/${id}`)).votes);

  async function open(address: string, options = {}) {
    ({ page, problems } = await newPage(browser, collector.url, options));
    await page.goto(address);
  }

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
  afterEach(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });

  test('signs its reader in, and leaves neither the secret nor a cookie in the browser', async () => {
    await open(collector.signInLink());
    await button('Signed in').waitFor();
    const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
    const stored = await page.context().storageState();
    expect(JSON.stringify([entries.map(({ url }) => url), stored])).not.toContain(collector.secret);
    expect((await collector.get('audit', { action: 'sign_in' })).entries).toMatchObject([{ action: 'sign_in.link' }]);
    expect(stored.cookies).toEqual([]);
    await page.reload();
    await button('Signed in').click();
    await button('Sign out').click();
    await button('Sign in').waitFor();

    // Opened where the viewer already is, it loads no page.
    await page.goto(collector.signInLink(new URL(page.url()).pathname));
    await button('Signed in').waitFor();
    expect(page.url()).not.toContain('secret');
  });

  test.for([
    { locale: 'en-US', why: 'cannot approve itself', name: 'Your name', approve: 'Approve', wrong: 'another run' },
    { locale: 'zh-CN', why: '自行批准', name: '你的姓名', approve: '批准', wrong: '不属于本次运行' },
  ])('in $locale, someone without it is told why, pastes it, and loses nothing', async (words) => {
    const id = await openRequest(collector);
    await open(`/approvals/${id}`, { locale: words.locale });
    await page.getByText(words.why).waitFor();
    await page.getByLabel(words.name).fill('Mei');
    await page.locator('textarea').fill('Checked the order');
    await button(words.approve).click();
    const field = page.getByRole('dialog').locator('input');
    await field.fill(`${collector.signInLink()}0`);
    await field.press('Enter');
    await page.getByText(words.wrong).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await field.fill(collector.signInLink());
    await field.press('Enter');
    await votesOn(id).toMatchObject([{ approver: 'Mei', comment: 'Checked the order' }]);
  });

  test('after a restart the old one is refused, and the new one, in another tab, lets the decision through', async () => {
    const id = await openRequest(collector);
    const oldLink = collector.signInLink(`/approvals/${id}`);
    await open(oldLink);
    await page.getByLabel('Your name').fill('Tom');
    await collector.kill();
    await collector.start();
    await button('Reject').click();
    await button('Close').click();
    await page.getByText('Nothing was changed').waitFor();
    await button('Reject').click();
    await page.getByRole('dialog').waitFor();

    const other = await page.context().newPage();
    await other.goto(oldLink);
    await other.getByText('from another run').waitFor();
    await other.goto(collector.signInLink());
    await votesOn(id).toMatchObject([{ approver: 'Tom', approved: false }]);
  });
});
