import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { PHONE, refundStory } from './replay-story.ts';

describeInBrowser('the session list', () => {
  let collector: TestCollector;
  let browser: Browser;
  let page: Page;
  let problems: string[];
  const story = refundStory();
  const rows = () => page.getByRole('list', { name: 'Sessions' }).getByRole('link');
  const rowCount = () => expect.poll(() => rows().count());
  const query = () => Object.fromEntries(new URL(page.url()).searchParams);

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    const older = Array.from({ length: 55 }, (_, index) =>
      newTurn({ agent: 'billing', startMs: Date.now() - 2 * 86_400_000 - index * 1000 }).root(`我要开发票 ${index}`),
    );
    await collector.send([...story.spans, ...older]);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
  beforeEach(async () => ({ page, problems } = await newPage(browser, collector.url)));
  afterEach(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });

  test('leads from a phone number to the step that holds it, and from its marker back to the list', async () => {
    await page.goto('/sessions');
    await page.getByRole('searchbox').fill(`+86 ${PHONE}`);
    await rowCount().toBe(1);
    expect(await rows().innerText()).toMatch(/kettle.*Blocked.*Sent to a person.*Ran without permission.*\$0\.000/s);
    await rows().click();
    await page
      .getByRole('article')
      .getByRole('link', { name: /phone:/ })
      .click();
    await rowCount().toBe(1);
    expect(query().q).toMatch(/^\[phone:\w{10}\]$/);
  });

  test('opens a result at its match, in a later turn', async () => {
    await page.goto('/sessions?q=价格已改');
    await rows().click();
    expect(await page.getByRole('article').innerText()).toMatch(/Answer.*Step 16 of 16/s);
  });

  test('does not search while an input method is composing', async () => {
    await page.clock.install();
    await page.goto('/sessions');
    await page.getByRole('searchbox').focus();
    const keyboard = await page.context().newCDPSession(page);
    await keyboard.send('Input.imeSetComposition', { text: 'shui hu', selectionStart: 7, selectionEnd: 7 });
    await page.clock.runFor(2000);
    expect(query()).toEqual({});
    await keyboard.send('Input.insertText', { text: '水壶' });
    await expect.poll(query).toHaveProperty('q');
    await rowCount().toBe(1);
  });

  test('keeps filters in the address, each as a chip that removes it', async () => {
    await page.goto('/sessions?policyVersion=2026-12-01');
    await page.getByRole('button', { name: 'Filters' }).click();
    await page.getByRole('combobox', { name: 'Rule' }).selectOption('refund-limit');
    await page.getByRole('combobox', { name: 'Outcome' }).selectOption('Blocked');
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await page.getByText('No session matches').waitFor();
    expect(query()).toEqual({ policyVersion: '2026-12-01', rule: 'refund-limit', outcome: 'deny' });
    await page.getByRole('button', { name: 'Remove filter: Rule' }).click();
    await page.getByText('1 session', { exact: true }).waitFor();
    await rows().click();
    expect(await page.getByRole('article').innerText()).toContain('no-price-changes');
    await page.getByRole('main').getByRole('link', { name: 'Sessions' }).click();
    await expect.poll(query).toEqual({ policyVersion: '2026-12-01', outcome: 'deny' });
  });

  test('loads more, shows a new session live without losing them, and moves between sessions by key', async () => {
    await page.goto('/sessions?agent=billing');
    await page.getByRole('button', { name: 'Load more' }).click();
    await rowCount().toBe(55);
    await page.getByText('Live', { exact: true }).waitFor();
    await collector.send([newTurn({ agent: 'billing' }).root('Just arrived')]);
    await rowCount().toBe(56);
    await rows().first().click();
    await page.getByRole('heading', { name: 'Just arrived' }).waitFor();
    await page.keyboard.press('j');
    await page.getByRole('heading', { name: '我要开发票 0' }).waitFor();
    await page.keyboard.press('k');
    await page.getByRole('heading', { name: 'Just arrived' }).waitFor();
  });

  test('names a bad filter, and recovers from a collector that did not answer', async () => {
    await page.goto('/sessions?from=yesterday');
    expect(await page.getByRole('alert').innerText()).toContain('ISO 8601');
    await page.route('**/api/v1/sessions?*', (route) => route.abort(), { times: 1 });
    await page.goto('/sessions?agent=support');
    await page.getByText('The collector did not answer').waitFor();
    await page.getByRole('button', { name: 'Try again' }).click();
    await rowCount().toBe(1);
  });

  test('shows the one call when empty, and takes a dropped trace file', async () => {
    await using empty = await startCollector();
    const fresh = await newPage(browser, empty.url);
    await fresh.page.goto('/sessions');
    await fresh.page.getByText(`await init({ agent: 'support', endpoint: '${empty.url}' });`).waitFor();
    expect(await axeViolations(fresh.page)).toEqual([]);
    const dataTransfer = await fresh.page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'trace.json'));
        return transfer;
      },
      exportRequest([newTurn().root('From a file')]),
    );
    await fresh.page.dispatchEvent('main', 'drop', { dataTransfer });
    await fresh.page.getByText('Imported 1 span').waitFor();
    await fresh.page.getByRole('link', { name: /From a file/ }).waitFor();
    await fresh.page.context().close();
  });
});
