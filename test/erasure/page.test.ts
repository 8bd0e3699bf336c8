import { rmSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { sessionIds } from '../support/load.ts';
import { customerSpans, holdSnapshot } from './rig.ts';

describeInBrowser('the erasure page', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  test('previews, confirms and follows a job, and puts the typed value in no address', async () => {
    await using collector = await startCollector();
    await collector.send(customerSpans());
    const { page, problems } = await signedInPage(browser, collector);
    const addresses: string[] = [];
    page.on('request', (request) => addresses.push(request.url()));
    page.on('framenavigated', (frame) => addresses.push(frame.url()));
    await page.goto('/erasures');
    const field = page.getByLabel('User id');
    await field.fill('wombat-user ');
    await field.press('Enter');
    await page.getByRole('dialog').getByText('wombat-chat').waitFor();
    expect(await sessionIds(collector)).toEqual(['wombat-chat']);
    expect(await field.getAttribute('autocomplete')).toBe('off');

    await using snapshot = await holdSnapshot(collector.db);
    await page.getByRole('button', { name: 'Erase for good' }).click();
    const job = page.getByRole('list', { name: 'Erasures' });
    await job.getByText(/Waits for a backup/).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await snapshot.release();
    await job.getByText('Erased', { exact: true }).waitFor();

    const kept = await page.evaluate('JSON.stringify([history.state, localStorage, sessionStorage, document.title])');
    expect([...addresses, kept, await field.inputValue(), await page.content()].join()).not.toContain('wombat');
    expect(problems).toEqual([]);
  });

  test('drops a preview whose text has been typed on', async () => {
    await using collector = await startCollector();
    await collector.send(customerSpans());
    const { page } = await signedInPage(browser, collector);
    await page.goto('/erasures');
    const isPreview = (request) => request.method() === 'POST';
    await page.route('**/api/v1/erasures', (route) =>
      route.request().postData()?.includes('"wombat-use"') ? undefined : route.fallback(),
    );
    const field = page.getByLabel('User id');
    await field.fill('wombat-use');
    await Promise.all([page.waitForRequest(isPreview), field.press('Enter')]);
    await Promise.all([page.waitForEvent('requestfailed', isPreview), field.press('r')]);
    await page.getByRole('button', { name: 'Preview' }).click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/User wombat-user\n.*wombat-chat/s);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('names a missing key and the way on, in Chinese too', async () => {
    await using collector = await startCollector();
    await collector.kill();
    rmSync(`${collector.db}.key`);
    await collector.start();
    const [fingerprint] = (await collector.get('erasures')).missingKeys;
    const { page } = await signedInPage(browser, collector, { locale: 'zh-CN' });
    await page.goto('/erasures');
    expect(await page.getByRole('alert').innerText()).toMatch(
      new RegExp(`缺少脱敏密钥.*navlog key lost ${fingerprint}`, 's'),
    );
    expect(await page.getByLabel('用户 ID').isDisabled()).toBe(true);
  });
});
