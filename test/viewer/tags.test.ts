import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { MARKUP, TAGS_CONFIG, taggedTurns } from './tagged-turns.ts';

describeInBrowser('tags in the viewer', () => {
  let collector: TestCollector;
  let browser: Browser;
  let page: Page;
  let problems: string[];
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const tagsInAddress = () => expect.poll(() => new URL(page.url()).searchParams.getAll('tag'));
  const listed = () => expect.poll(async () => (await page.getByText(/^Refund \S+$/).allInnerTexts()).sort());

  async function open(address: string, options = {}) {
    ({ page, problems } = await newPage(browser, collector.url, options));
    await page.goto(address);
  }
  async function enterTag(text: string, label = 'Tag') {
    await page.getByRole('combobox', { name: label, exact: true }).fill(text);
    await page.keyboard.press('Enter');
  }
  async function exported(format: RegExp) {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: format }).click();
    const path = join(collector.dir, (await download).suggestedFilename());
    await (await download).saveAs(path);
    return path;
  }

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector({ config: TAGS_CONFIG }), openBrowser()]);
    await collector.send(taggedTurns());
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
  afterEach(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });

  test('the filter menu suggests tags and adds several, which outlast other filters and go one by one', async () => {
    await open('/sessions');
    await button('Filters').click();
    await page.locator('datalist option[value="tenant:globex"]').waitFor({ state: 'attached' });
    await enterTag('tenant:acme');
    await listed().toEqual(['Refund acme-app', 'Refund acme-web']);
    await enterTag('channel = web');
    await page.getByRole('combobox', { name: 'Outcome' }).selectOption('Blocked');
    await tagsInAddress().toEqual(['tenant:acme', 'channel:web']);
    await listed().toEqual(['Refund acme-web']);
    await enterTag('release:never');
    await listed().toEqual([]);
    expect(await axeViolations(page)).toEqual([]);

    await page.reload();
    await button('Remove filter: Tag release:never').click();
    await button('Remove filter: Tag Acme Ltd').click();
    await listed().toEqual(['Refund acme-web', 'Refund globex-web']);
  });

  test.for([
    { locale: 'en-US', filters: 'Filters', label: 'Tag', message: 'Write a tag as key:value' },
    { locale: 'zh-CN', filters: '筛选', label: '标签', message: '标签应写成“键:值”' },
  ])(
    'in $locale, a malformed tag is explained, typed or in the address',
    async ({ locale, filters, label, message }) => {
      await open('/sessions', { locale });
      await button(filters).click();
      await enterTag('acme', label);
      expect(await page.getByRole('alert').innerText()).toContain(message);
      await tagsInAddress().toEqual([]);
      await page.goto('/sessions?tag=acme');
      await expect.poll(() => page.getByRole('alert').first().innerText()).toContain(message);
    },
  );

  test('a tag of a row narrows the list, and one in a replay leads to its sessions', async () => {
    await open('/sessions?tag=tenant%3Dacme');
    await button('channel:app').click();
    await tagsInAddress().toEqual(['tenant:acme', 'channel:app']);
    await listed().toEqual(['Refund acme-app']);
    await page.getByText('Refund acme-app').click();
    await page.getByRole('link', { name: 'Acme Ltd', exact: true }).click();
    await listed().toEqual(['Refund acme-app', 'Refund acme-web']);
  });

  test('the dashboard ranks tags, and adds each to those chosen, on the page, in its links and in the CSV', async () => {
    await open('/dashboard');
    const ranked = page.getByRole('list', { name: 'By tag' });
    const acme = ranked.getByRole('button', { name: 'Acme Ltd' });
    await acme.click();
    await expect.poll(() => page.locator('.dash-lead').innerText()).toContain('In the 2 requests');
    await ranked.getByRole('button', { name: 'channel:web' }).click();
    await tagsInAddress().toEqual(['tenant:acme', 'channel:web']);
    const csv = await page.getByRole('link', { name: 'Download CSV' }).getAttribute('href');
    expect(new URL(csv, collector.url).searchParams.getAll('tag')).toEqual(['tenant:acme', 'channel:web']);
    await acme.click();
    await tagsInAddress().toEqual(['channel:web']);
    await ranked.getByRole('listitem').filter({ hasText: 'tenant:globex' }).getByRole('link').click();
    await tagsInAddress().toEqual(['channel:web', 'tenant:globex']);
    await listed().toEqual(['Refund globex-web']);
  });

  test('the dashboard has no list by tag where nothing that was stopped has a tag', async () => {
    await open('/dashboard?user=u-2');
    await page.getByRole('list', { name: 'By tool', exact: true }).waitFor();
    expect(await page.getByRole('heading', { name: 'By tag' }).count()).toBe(0);
  });

  test('an alert’s link keeps every tag', async () => {
    await open('/alerts');
    // The collector checks its rules on a timer of its own.
    await page.route('**/api/v1/alerts/status*', async (route) => {
      const status = await (await route.fetch()).json();
      const reading = {
        value: 1,
        text: { en: '1 request', zh: '1 次请求' },
        filter: TAGS_CONFIG.alerts.rules[0].where,
      };
      await route.fulfill({ json: { ...status, firing: [], rules: [{ ...status.rules[0], reading }] } });
    });
    await page.getByRole('link', { name: '1 request', exact: true }).click();
    await listed().toEqual(['Refund acme-web']);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

  test('a back-test reads only the turns with its tags, and does not run without a tag that was meant', async () => {
    await open('/policies/backtest');
    const asked: object[] = [];
    page.on('request', (request) => request.method() === 'POST' && asked.push(request.postDataJSON()));
    await page.getByRole('textbox', { name: 'Candidate policy' }).fill('rules: []');
    const run = page.locator('button[type=submit]');
    await enterTag('tenant:acme');
    await enterTag('web');
    await run.click();
    await page.getByRole('combobox', { name: 'Tag', exact: true }).fill('channel:web');
    const answer = page.waitForResponse('**/policies/backtest');
    await run.click();
    expect((await answer).status()).toBe(200);
    expect(asked).toMatchObject([{ tag: ['tenant:acme', 'channel:web'] }]);
  });

  test.for(['/sessions', '/sessions/awkward', '/dashboard'])(
    'on a phone, awkward tags stay text and fit %s',
    async (path) => {
      await open(path, { viewport: { width: 390, height: 800 } });
      await page.getByRole('button', { name: /^(12 more|Show all \d+)$/ }).click();
      expect(await page.locator('main').textContent()).toContain('__proto__:constructor');
      expect(await page.locator('main img').count()).toBe(0);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
      expect(await axeViolations(page)).toEqual([]);
      await page.getByText(MARKUP).click();
      await tagsInAddress().toEqual([`note:${MARKUP}`]);
    },
  );

  test('a replay tells of lost tags, and both of its exports hold the others', async () => {
    await open('/sessions/awkward');
    await page.getByText('Some tags of this turn were left out').waitFor();
    await button('Export').click();
    expect(readFileSync(await exported(/Markdown/), 'utf8')).toMatch(/\*\*Tag:\*\* .*`contact:\[email:\w{10}\]`/);
    await page.goto(pathToFileURL(await exported(/HTML/)).href);
    await button('12 more').click();
    expect(await page.locator('.tag-list').innerText()).toContain(MARKUP);
    expect(await page.locator('.tag-list a').count()).toBe(0);
  });
});
