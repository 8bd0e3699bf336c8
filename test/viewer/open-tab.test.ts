import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const PHONE = '13800138000';

describeInBrowser('in a browser', () =>
  describeOnEachDatabase('a tab that stays open', (newDatabase) => {
    let collector: TestCollector;
    let browser: Browser;
    let page: Page;
    let problems: string[];
    let tokens: Record<string, string>;
    const text = () => expect.poll(() => page.getByRole('main').innerText());
    const box = () => page.getByRole('searchbox');
    const button = (name) => page.getByRole('main').getByRole('button', { name, exact: true });
    const openFromMenu = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
    const signIn = (name) => page.request.post('/api/v1/sign-in', { data: { token: tokens[name] } });

    async function searchByPhone() {
      await box().fill(PHONE);
      await page.waitForURL(/q=sealed/);
      await text().toMatch(/^(?!.*Hello).*Ring me/s);
    }

    beforeAll(async () => {
      [collector, browser] = await Promise.all([
        startCollector({ db: await newDatabase(), env: SHARED_KEY }),
        openBrowser(),
      ]);
      const policy = { version: 'v1', source: 'version: v1\nrisk: { write: allow }', agent: 'support' };
      await collector.post('agent/policies', { ...policy, environment: null, loadedAt: new Date().toISOString() });
      await collector.send([
        newTurn().root('Hello'),
        newTurn().root(`Ring me on ${PHONE}`),
        newTurn({ session: 'doomed' }).root('Forget me'),
      ]);
      await collector.settle();
      tokens = {};
      for (const [name, role] of Object.entries({ ann: 'admin', bob: 'viewer', cat: 'dashboard' }))
        tokens[name] = (await collector.navlog(['token', 'create', name, '--role', role])).stdout.trim();
      await vi.waitUntil(async () => (await collector.fetch('/api/v1/me')).status === 401, 15_000);
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
    beforeEach(async () => {
      ({ page, problems } = await newPage(browser, collector.url));
      await expect.poll(async () => (await signIn('ann')).status()).toBe(200);
      await page.goto('/sessions');
      await text().toContain('Hello');
    });
    afterEach(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });

    test('searches and back-tests at the first try when another person has signed in', async () => {
      await signIn('bob');
      await searchByPhone();
      await openFromMenu('Policies');
      await page.getByRole('link', { name: 'Back-test a change' }).click();
      await page.locator('button[type=submit]').click();
      await text().toContain('What would change');
    });

    test('does not say of an unanswered search that it may have changed something', async () => {
      await page.route('**/address-value', (route) => route.abort());
      await box().fill('hello');
      await text().toContain('The collector did not answer. Check');
    });

    test('drops rows that the person now signed in may not see', async () => {
      await signIn('cat');
      await page.getByRole('combobox', { name: 'Sort' }).selectOption('cost');
      await text().toContain('This could not be loaded');
      await page.goBack();
      await page.waitForURL(/sessions$/);
      await text().toMatch(/^(?!.*Hello).*This could not be loaded/s);
    });

    test('does not show the next person what the last one searched for', async () => {
      await searchByPhone();
      await openFromMenu('Policies');
      await page.getByRole('link', { name: 'Back-test a change' }).click();
      // With unsaved text, a sign-in does not load the page anew.
      await page.locator('textarea').fill('version: mine');
      await page.context().clearCookies();
      await page.locator('input[name=token]').fill(tokens.bob);
      await button('Sign in').click();
      await page.getByRole('banner').getByRole('button', { name: 'bob' }).waitFor();
      await page.evaluate('history.go(-2)');
      await expect.poll(() => box().inputValue()).toMatch(/^\[phone:/);
    });

    test('does not bring an erased session back with Back', async () => {
      await text().toContain('Forget me');
      await openFromMenu('Erasure');
      await button('Session').click();
      await page.getByLabel('Session id').fill('doomed');
      await button('Preview').click();
      await button('Erase for good').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await page.route('**/api/v1/sessions?*', (route) => route.abort());
      await page.goBack();
      await text().toMatch(/^(?!.*Forget me).*did not answer/s);
    });

    test('says in Chinese that a page’s code did not arrive', async () => {
      await page.evaluate(() => localStorage.setItem('navlog.language', 'zh'));
      await page.reload();
      await page.route('**/assets/dashboard-page-*', (route) => route.abort());
      await openFromMenu('看板');
      await text().toMatch(/^加载失败[^a-z]+$/i);
    });

    test('opens a page that was asked for during an outage once the collector is back, without a reload', async () => {
      await page.evaluate('window.isSameDocument = true');
      await page.route('**/*', (route) => route.abort());
      await openFromMenu('Alerts');
      await text().toContain('This page will open as soon as it does');
      await button('Try again').click();
      await page.unroute('**/*');
      await text().toContain('Nothing is firing');
      expect(await page.evaluate('window.isSameDocument')).toBe(true);
    });

    test('works in a browser that cannot join abort signals', async () => {
      await page.addInitScript('delete AbortSignal.any');
      await page.reload();
      await text().toContain('Hello');
    });
  }),
);
