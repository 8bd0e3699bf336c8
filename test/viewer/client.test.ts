import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

const SESSION = '../a/b?c=%2F#退款 100%';

describeInBrowser('the viewer’s calls to the API', () => {
  let collector: TestCollector;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    await collector.send([newTurn({ session: SESSION }).root('Where is my kettle?')]);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
  beforeEach(async () => ({ page } = await newPage(browser, collector.url)));
  afterEach(() => page.context().close());

  test('reach a session whose id looks like an address, for its replay and both exports', async () => {
    await page.goto('/sessions');
    await page.getByText('Where is my kettle?').click();
    await page.getByRole('button', { name: 'Export' }).click();
    for (const name of [/Markdown/, /HTML/]) {
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name }).click();
      expect(readFileSync(await (await download).path(), 'utf8')).toContain('Where is my kettle?');
    }
  });

  test('leave empty values out of a query', async () => {
    const request = page.waitForRequest('**/api/v1/sessions?*');
    await page.goto('/sessions?q=&agent=&tag=&tool=refund');
    expect(new URL((await request).url()).search).toBe('?tool=refund&tz=UTC&limit=50');
  });

  test('do not take a proxy’s own page for an answer', async () => {
    await page.route('**/api/v1/dashboard?*', (route) => route.fulfill({ contentType: 'text/html', body: 'Sign in' }));
    await page.goto('/dashboard');
    expect(await page.getByRole('alert').innerText()).toContain('The collector did not answer.');
  });
});
