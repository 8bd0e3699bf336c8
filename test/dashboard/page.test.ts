import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startDemoCollector, useDemoClock } from '../support/demo.ts';

const RULE = 'own-orders-only';
const QUERY = { period: '90d', tz: 'Asia/Shanghai' };
const ADDRESS = `/dashboard?${new URLSearchParams(QUERY)}`;

const yuan = ({ amounts }) =>
  `¥${amounts.CNY.toLocaleString('en', { minimumFractionDigits: 2, trailingZeroDisplay: 'stripIfInteger' })}`;

const LANGUAGES = [
  {
    locale: 'en-US',
    colorScheme: 'light',
    lead: ({ current: { turns, verdicts }, atStake: { deny } }) =>
      `Across ${turns} requests, the boundaries blocked ${verdicts.deny - deny.checks + deny.actions} actions (${deny.actions} of them worth ${yuan(deny)}`,
    rule: 'Own orders only',
    sessions: (count) => `${count} session${count === 1 ? '' : 's'}`,
    mark: 'This block was wrong',
    marked: 'Marked as wrong',
    open: 'Open the replay',
  },
  {
    locale: 'zh-CN',
    colorScheme: 'dark',
    lead: ({ current: { turns, verdicts }, atStake: { deny } }) =>
      `在 ${turns} 次请求中，边界阻止了 ${verdicts.deny - deny.checks + deny.actions} 次操作（其中 ${deny.actions} 次涉及金额 ${yuan(deny)}`,
    rule: '仅限本人订单',
    sessions: (count) => `${count} 个会话`,
    mark: '这是误拦',
    marked: '已标记为误拦',
    open: '打开回放',
  },
];

describeInBrowser("the demo's dashboard", () => {
  let collector: Awaited<ReturnType<typeof startDemoCollector>>;
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let data: Awaited<ReturnType<typeof collector.get>>;

  useDemoClock();
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startDemoCollector(), openBrowser()]);
    data = await collector.get('dashboard', QUERY);
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  async function open(options = {}, address = ADDRESS) {
    const opened = await signedInPage(browser, collector, options);
    await opened.page.goto(address);
    return { ...opened, [Symbol.asyncDispose]: () => opened.page.context().close() };
  }
  const parameters = (page) => Object.fromEntries(new URL(page.url()).searchParams);

  test.for(LANGUAGES)(
    'in $locale, leads from a rule to its sessions and a replay, and back with feedback',
    async (text) => {
      await using tab = await open({ locale: text.locale, colorScheme: text.colorScheme });
      const { page, problems } = tab;
      expect(await page.locator('.dash-lead').innerText()).toContain(text.lead(data));
      expect(await page.locator('[data-metric=deny] strong').innerText()).toBe(String(data.current.verdicts.deny));
      await page.locator('.dash-change').first().waitFor();
      expect(await axeViolations(page)).toEqual([]);

      const { deny, sessions } = data.rules.find(({ name }) => name === RULE);
      const row = page.locator(`[data-rule="${RULE}"]`);
      await row.getByRole('button', { name: text.rule }).click();
      await expect.poll(() => page.locator('[data-metric=deny] strong').innerText()).toBe(String(deny));
      expect(parameters(page)).toEqual({ ...QUERY, rule: RULE });
      const filtered = page.url();

      await page
        .locator('[data-metric=deny]')
        .getByRole('link', { name: text.sessions(sessions.deny) })
        .click();
      await page
        .getByRole('status')
        .getByText(new RegExp(`^${text.sessions(sessions.deny)} · .*${QUERY.tz}`))
        .waitFor();
      await expect.poll(() => page.locator('a.session-row').count()).toBe(sessions.deny);
      await page.locator('a.session-row').first().click();
      await page.getByRole('button', { name: text.mark }).click();
      await page.getByRole('button', { name: text.marked }).waitFor();
      expect(await page.getByRole('article').innerText()).toContain(RULE);

      await page.goto(filtered);
      await row
        .getByRole('cell', { name: new RegExp(`^1 (of|/) ${deny} `) })
        .getByRole('button')
        .click();
      await page.getByRole('dialog').getByRole('link', { name: text.open }).click();
      await page.getByRole('button', { name: text.marked }).click();
      await page.getByRole('button', { name: text.mark }).waitFor();
      expect((await collector.get('wrong-blocks')).total).toBe(0);
      expect(problems).toEqual([]);
    },
  );

  test('every link that gives a count of sessions leads to that many', async () => {
    await using tab = await open({}, `${ADDRESS}&agent=support&outcome=intercepted`);
    await tab.page.locator('.dash-lead').waitFor();
    const links = await tab.page
      .locator('a.dash-sessions, a.dash-drill[title]')
      .evaluateAll((all) => all.map((link) => [link.search, link.title || link.textContent]));
    expect(links.length).toBeGreaterThan(40);
    for (const [search, label] of new Map(links)) {
      const { sessions } = await collector.get('sessions', new URLSearchParams(`${search}&limit=1000`));
      expect([search, sessions.length]).toEqual([search, Number.parseInt(label, 10)]);
    }
  });

  test('keeps the chart, a chosen day, the dates and the zone in the address', async () => {
    await using tab = await open();
    const { page, problems } = tab;
    await page.getByRole('button', { name: 'Autonomy rate' }).click();
    await page.getByRole('heading', { name: 'Autonomy rate' }).waitFor();
    expect(parameters(page).chart).toBe('autonomy');

    const slot = data.series.findLastIndex(({ turns }, index) => turns > 1 && index < 85);
    await page
      .locator('.dash-column')
      .nth(slot - 1)
      .focus();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await expect
      .poll(() => page.locator('.dash-lead').innerText())
      .toContain(`Across ${data.series[slot].turns} requests`);
    expect(parameters(page)).toMatchObject({ from: data.series[slot].from, to: data.series[slot].to });

    await page.getByRole('button', { name: 'Dates' }).click();
    await page.getByLabel('Time zone').selectOption('America/New_York');
    await page.getByLabel('First day').fill('2020-01-06');
    await page.getByLabel('Last day').fill('2020-01-12');
    await page.getByRole('button', { name: 'Show these days' }).click();
    await page.getByText('No requests in this period').waitFor();
    expect(parameters(page)).toEqual({ chart: 'autonomy', period: '2020-01-06..2020-01-12', tz: 'America/New_York' });
    expect(problems).toEqual([]);
  });

  test('fits a phone, a laptop and a sheet of paper, and downloads as CSV', async () => {
    await using tab = await open({ viewport: { width: 360, height: 740 } });
    const { page } = tab;
    await page.locator('.dash-lead').waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download CSV' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(`"Rule","${RULE}","Own orders only"`);

    const thirdCount = await page.locator(`[data-rule="${RULE}"] td.number`).nth(2).boundingBox();
    expect(thirdCount.x + thirdCount.width).toBeLessThan(344);
    const overflows = () =>
      page.locator('.table').evaluateAll((tables) => tables.map((table) => table.scrollWidth - table.clientWidth));
    await page.setViewportSize({ width: 1280, height: 800 });
    expect(await overflows()).toEqual([0, 0, 0, 0, 0]);

    // The width of A4 inside its margins.
    await page.setViewportSize({ width: 703, height: 1000 });
    await page.emulateMedia({ media: 'print' });
    expect(await page.getByRole('button', { name: 'Filters' }).isVisible()).toBe(false);
    expect(await overflows()).toEqual([0, 0, 0, 0, 0]);
  });

  test('offers no way into sessions to someone who may only see the dashboard', async () => {
    await using tab = await open({}, 'about:blank');
    const { page, problems } = tab;
    await page.route('**/api/v1/me', (route) =>
      route.fulfill({ json: { name: 'Lin', role: 'business', permissions: ['dashboard'] } }),
    );
    await page.goto(ADDRESS);
    expect(await page.locator('.dash-lead').innerText()).toContain(LANGUAGES[0].lead(data));
    expect(await page.locator('a[href*="sessions"]').count()).toBe(0);
    expect(await page.getByRole('heading', { name: 'By user' }).count()).toBe(0);
    await page.getByRole('button', { name: 'Filters' }).click();
    await page.getByRole('combobox', { name: 'Agent' }).waitFor();
    expect(await page.getByRole('textbox', { name: 'User' }).count()).toBe(0);
    expect(problems).toEqual([]);
  });
});
