import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const START_MS = Date.UTC(2026, 2, 1);
const HOUR_MS = 3_600_000;

function turnOf(number: number, hour: number, amount: number, currency = 'CNY') {
  const turn = newTurn({ session: `s${number}`, startMs: START_MS + hour * HOUR_MS });
  return [
    turn.chat(1, 1, { 'decision.cost.amount': amount, 'decision.cost.currency': currency }),
    turn.root(`Ask ${number}.`),
  ];
}

describeInBrowser('in a browser', () =>
  describeOnEachDatabase('the order, period and place of the session list', (newDatabase) => {
    let collector: TestCollector;
    let browser: Browser;
    let page: Page;
    let problems: string[];
    const rows = () => page.getByRole('list', { name: 'Sessions' }).getByRole('link');
    const rowCount = () => expect.poll(() => rows().count());
    const firstRow = () => expect.poll(() => rows().first().innerText());
    const scrolled = () => page.evaluate(() => scrollY);
    const query = () => Object.fromEntries(new URL(page.url()).searchParams);

    beforeAll(async () => {
      const config = { dashboard: { currency: 'CNY', rates: { USD: 8 } } };
      [collector, browser] = await Promise.all([
        startCollector({ db: await newDatabase(), env: SHARED_KEY, config }),
        openBrowser(),
      ]);
      // One an hour for three days, each cheaper than the one before.
      const hourly = Array.from({ length: 72 }, (_, hour) => turnOf(hour, hour, 100 - hour));
      await collector.send([...hourly.flat(), ...turnOf(5, 10, 20, 'USD'), ...turnOf(70, 70, 900, 'JPY')]);
      await collector.settle();
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
    beforeEach(async () => ({ page, problems } = await newPage(browser, collector.url)));
    afterEach(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });

    test('sorts by duration and by cost, and a row moves up live from a later page', async () => {
      await page.goto('/sessions');
      await page.getByRole('combobox', { name: 'Sort' }).selectOption('Longest first');
      await firstRow().toMatch(/Ask 5\..*5 h/s);
      await page.getByRole('combobox', { name: 'Sort' }).selectOption('Costliest first');
      await page.getByText('CNY, then JPY').waitFor();
      expect(query()).toEqual({ sort: 'cost' });
      await firstRow().toMatch(/Ask 5\..*≈ ¥255\.00/s);
      await page.getByRole('button', { name: 'Load more' }).click();
      await rowCount().toBe(72);
      expect(await axeViolations(page)).toEqual([]);
      await page.getByText('Live', { exact: true }).waitFor();
      await collector.send([...turnOf(60, 60, 500), ...turnOf(69, 69, 15.5)]);
      await firstRow().toContain('Ask 60.');
      await expect.poll(() => rows().nth(55).innerText()).toContain('Ask 69.');
      await rowCount().toBe(72);
    });

    test('the way back keeps the rows and the scroll position', async () => {
      await page.goto('/sessions?agent=support');
      await page.getByRole('button', { name: 'Load more' }).click();
      const backLink = page.getByRole('main').getByRole('link', { name: 'Sessions' });
      for (const goBack of [() => page.goBack(), () => backLink.click()]) {
        await rows().nth(60).scrollIntoViewIfNeeded();
        const top = await scrolled();
        expect(top).toBeGreaterThan(2000);
        await rows().nth(60).click();
        await page.getByRole('heading', { name: 'Ask 11.' }).waitFor();
        await page.keyboard.press('j');
        await page.getByRole('heading', { name: 'Ask 10.' }).waitFor();
        await goBack();
        await rowCount().toBe(72);
        await expect.poll(scrolled).toBe(top);
      }
    });

    test('so does the way back to a page that loads afresh', async () => {
      await page.setViewportSize({ width: 1360, height: 400 });
      await page.goto('/dashboard?period=2026-03-01..2026-03-03&tz=UTC');
      const drill = page.getByRole('main').locator('a[href*="sessions?"]').last();
      await drill.scrollIntoViewIfNeeded();
      const top = await scrolled();
      expect(top).toBeGreaterThan(200);
      await drill.click();
      await rows().first().waitFor();
      expect(await scrolled()).toBe(0);
      await page.goBack();
      await expect.poll(scrolled).toBe(top);
    });

    test('a date with no time is the whole day, and a reversed range is the time between', async () => {
      await page.goto('/sessions');
      await page.getByRole('button', { name: 'Filters' }).click();
      await page.getByLabel('From', { exact: true }).pressSequentially('03032026');
      await page.getByText('24 sessions').waitFor();
      await page.getByLabel('To', { exact: true }).fill('2026-03-02');
      await page.getByText('48 sessions').waitFor();
      await page.getByText('The start is after the end').waitFor();
      await page.getByLabel('To', { exact: true }).fill('2026-03-03');
      await page.getByLabel('End time').fill('06:00');
      await rowCount().toBe(6);
      expect(query()).toEqual({ from: '2026-03-03', to: '2026-03-03T06:00', tz: 'UTC' });
    });

    test('shows times in the zone of the address', async () => {
      await page.goto('/sessions?from=2026-03-01T16:00:00Z&to=2026-03-02&tz=Asia/Shanghai');
      await page.getByText('24 sessions · Times in Asia/Shanghai').waitFor();
      await firstRow().toMatch(/Ask 39\..*Mar 2.*23:00/s);
      expect((await page.locator('.filter-chip').allInnerTexts()).join()).toMatch(/Mar 2.*00:00.*Mar 2, 2026/s);
    });

    test('opens a session at the step that a search or a filter means', async () => {
      const turn = newTurn({ agent: 'courier' });
      const track = turn.tool('track', { result: 'The parcel was returned' });
      const weigh = turn.tool('weigh');
      const checks = [turn.verdict('deny', { rule: 'limit' }), turn.verdict('deny')];
      await collector.send([track, weigh, ...checks, turn.root('Hello', 'Sorry')]);
      await collector.settle();
      for (const [search, shown] of [
        ['q=returning,', /The parcel was returned/],
        ['calledTool=weigh', /weigh/],
        ['rule=(none)&outcome=deny', /^(?!.*limit).*Blocked/s],
      ]) {
        await page.goto(`/sessions?${search}`);
        await rows().click();
        await expect.poll(() => page.getByRole('article').innerText()).toMatch(shown);
      }
    });

    test('names what in the address is no filter', async () => {
      await page.goto('/sessions?minAmount=5&tz=Mars&agent=support');
      await page.getByText('72 sessions').waitFor();
      expect(await page.getByRole('alert').innerText()).toMatch(/no such filter: minAmount.*Mars is not a time zone/);
      await page.getByRole('button', { name: 'Remove from the address' }).click();
      await expect.poll(query).toEqual({ agent: 'support' });
    });
  }),
);
