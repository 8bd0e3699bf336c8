import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { EARLY_WEEK, PLANS, record, WEEK } from './shop.ts';

const TRIED = { outcome: 'deny', tool: 'refund', rule: 'limit', value: { amount: 18400, currency: 'CNY' } };
const RETRIES = [[TRIED, TRIED], [TRIED]].map((checks) => ({
  agent: 'support',
  day: '12-20',
  session: 'again',
  checks,
  tools: [],
}));

describeInBrowser("a shop's dashboard", () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  describeOnEachDatabase('the page', (newDatabase) => {
    let collector: Awaited<ReturnType<typeof startCollector>>;
    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase() });
      await record(collector);
      await record(collector, RETRIES);
    });
    afterAll(() => collector?.stop());

    async function open(options = {}) {
      const { page, problems } = await newPage(browser, collector.url, options);
      const show = async (query = {}) => {
        await page.goto(`/dashboard?${new URLSearchParams({ ...WEEK, ...query })}`);
        return (await page.locator('.dash-summary').innerText()).replace(/\n+/g, ' ');
      };
      const parameters = () => Object.fromEntries(new URL(page.url()).searchParams);
      const close = () =>
        page
          .context()
          .close()
          .then(() => expect(problems).toEqual([]));
      return { page, show, parameters, [Symbol.asyncDispose]: close };
    }

    test('says what a filter shows, and nothing of what it hides', async () => {
      await using tab = await open();
      const { page, show } = tab;
      expect(await show({ rule: 'limit' })).toBe(
        'Counting only the checks that meet these filters, the boundaries blocked 18 actions worth ¥1,800. ' +
          '45% of 40 requests had such an interception, up from 5% in the period before.',
      );
      expect(await page.locator('.dash').innerText()).not.toMatch(/nothing was stopped|stopped nothing/i);
      expect(await page.locator('.dash-flow-share').innerText()).toContain('39.1%');
      expect(await show({ outcome: 'allow' })).toBe('23 checks meet these filters, in 23 of 40 requests.');
      expect(await page.locator('.dash-tile-figure strong').allInnerTexts()).toEqual([
        ...'––––––––',
        '100%',
        expect.any(String),
      ]);
      expect(await show({ tool: 'search' })).toBe('No check meets these filters.');
      await show({ approval: 'approved' });
      expect(
        await page.locator('[data-rule=large], .dash-flow, [data-metric=approval]').allInnerTexts(),
      ).not.toContainEqual(expect.stringContaining('100%'));
    });

    test('says what was at stake, of the actions that had a value, and counts retries once', async () => {
      await using tab = await open();
      const { page, show } = tab;
      expect(await show()).toBe(
        'Across 40 requests, the boundaries blocked 20 actions (18 of them worth ¥1,800) and sent 2 actions worth ¥8,000.50 to a person. ' +
          '55% of requests were intercepted, up from 5% in the period before. The busiest rule was “limit”, with 18 interceptions. ' +
          'Rules on trial would also have intercepted 1 action worth $20,000.',
      );
      expect(await page.locator('.dash-tile-stake').allInnerTexts()).toEqual([
        '¥1,800 at stake in 18 of 20 actions',
        '¥8,000.50 at stake',
        '$20,000 at stake',
      ]);
      expect(await page.locator('.dash-stake').allInnerTexts()).toEqual(['¥8,000.50', '¥1,800', '–', '+$20,000', '–']);
      expect(await page.getByRole('row', { name: /^refund Unknown/ }).innerText()).toMatch(
        /Unknown\s+Unknown\s+0 of 1/,
      );
      expect(await page.getByRole('row', { name: /^search/ }).innerText()).toMatch(/90 ms\s+170 ms\s+17/);
      expect(await show({ period: '2025-12-20..2025-12-20' })).toContain('blocked 1 action worth ¥18,400 (3 tries).');
      expect(await show(EARLY_WEEK)).toContain('the boundaries blocked 1 action.');
      expect(await page.locator('.dash-stake').count()).toBe(0);
      await page.getByText('To see the money at stake').waitFor();

      await using chinese = await open({ locale: 'zh-CN' });
      expect(await chinese.show({ rule: 'limit' })).toContain('边界阻止了 18 次操作，涉及金额 ¥1,800。');
    });

    test('shows no change from a period that is no fair comparison', async () => {
      await using tab = await open();
      const { page, show } = tab;
      expect(await show(EARLY_WEEK)).toContain(
        '5% of requests were intercepted. There is no fair comparison with the period before, as recording began on Nov 27.',
      );
      expect(await page.locator('.dash-movement').count()).toBe(0);
      expect(await page.locator('[data-metric=deny]').innerText()).toContain('No fair comparison');
      expect(await page.locator('.dash').innerText()).not.toContain('compared with');
      await show({ period: '2025-11-24..2025-12-03' });
      expect(await page.locator('.dash-spark').getAttribute('aria-label')).toBe('0, 0, 0, 0, 0, 0, 1');
    });

    test.for([
      {},
      { outcome: 'deny' },
      { rule: 'large' },
      { outcome: 'allow' },
      { tool: '(none)' },
      { risk: 'write', agent: 'support' },
    ])('under %o, every row opens the sessions that it counts', async (filter) => {
      await using tab = await open();
      const { page, show } = tab;
      await show({ ...filter, tz: 'Asia/Shanghai' });
      const listed = async (href: string) => {
        const query = new URL(href).searchParams;
        expect([href, query.get('tz')]).toEqual([href, 'Asia/Shanghai']);
        return (await collector.get('sessions', [...query, ['limit', 100]])).sessions.map(({ id }) => id).sort();
      };
      const links = await page.locator('.dash a[href*="sessions"]').evaluateAll((all) =>
        all.map((link) => ({
          href: link.href,
          said: /^(\d+) sessions?$/.exec(link.title || link.textContent)?.[1],
          worker: link.closest('.dash-costs li, .dash-times tr')?.querySelector('.dash-name').textContent,
        })),
      );
      const onPage = await listed(await page.locator('[data-metric=cost] a').evaluate((link) => link.href));
      const using = (name: string) =>
        PLANS.filter(
          ({ session, agent, tools }) => onPage.includes(session) && [agent, 'gpt-4o-mini', ...tools].includes(name),
        );
      for (const { href, said, worker } of new Map(links.map((link) => [JSON.stringify(link), link])).values()) {
        const sessions = await listed(href);
        expect([href, sessions.length > 0]).toEqual([href, true]);
        if (said) expect([href, sessions.length]).toEqual([href, Number(said)]);
        if (worker)
          expect([href, sessions]).toEqual([
            href,
            using(worker)
              .map(({ session }) => session)
              .sort(),
          ]);
      }
      expect(links.filter(({ worker }) => worker).length).toBeGreaterThanOrEqual(4);
      expect(
        await page
          .locator('.dash-ranked > li, .dash tbody tr')
          .filter({ hasNot: page.locator('a') })
          .count(),
      ).toBe(0);
    });

    test('a row with no name filters the page and opens its session', async () => {
      await using tab = await open();
      const { page, show } = tab;
      await show();
      await page.getByRole('button', { name: 'Messages, not a tool' }).click();
      await page.getByText('blocked 1 action', { exact: true }).click();
      await page.getByRole('status').getByText('1 session', { exact: true }).waitFor();
      await expect.poll(() => page.locator('a.session-row').count()).toBe(1);
      expect(await page.locator('.filter-chip').allInnerTexts()).toContainEqual(
        expect.stringContaining('Messages, not a tool'),
      );
    });

    test('keeps the period and zone in the address, so that Back undoes a period', async () => {
      await using tab = await open({ timezoneId: 'Asia/Tokyo' });
      const { page, parameters } = tab;
      await page.goto('/sessions');
      await page.getByRole('link', { name: 'Dashboard' }).click();
      await expect.poll(parameters).toEqual({ period: '7d', tz: 'Asia/Tokyo' });
      await page.getByText('30 days').click();
      await expect.poll(parameters).toEqual({ period: '30d', tz: 'Asia/Tokyo' });
      await page.goBack();
      await expect.poll(parameters).toEqual({ period: '7d', tz: 'Asia/Tokyo' });
      await page.goBack();
      await page.locator('a.session-row').first().waitFor();
      expect(parameters()).toEqual({});
    });

    test('puts a reversed range in order', async () => {
      await using tab = await open();
      expect(await tab.show({ period: '2025-12-14..2025-12-08' })).toContain('Across 40 requests');
      expect(tab.parameters()).toEqual(WEEK);
      const [from, to] = ['2025-12-08T00:00:00Z', '2025-12-15T00:00:00Z'];
      expect(await tab.show({ from: to, to: from })).toContain('Across 40 requests');
      expect(tab.parameters()).toEqual({ from, to, tz: 'UTC' });
      expect(await tab.show({ from: '2025-12-14', to: '2025-12-08' })).toContain('Across 40 requests');
    });

    test('names what in the address it does not apply', async () => {
      await using tab = await open();
      expect(await tab.show({ minAmount: '5', tz: 'Mars/Olympus' })).toContain('Across 40 requests');
      expect(await tab.page.getByRole('alert').innerText()).toMatch(/minAmount.*Mars\/Olympus/);
    });

    test('stays on show when a refresh fails, but not under a filter that it could not load', async () => {
      await using tab = await open();
      const { page, show } = tab;
      await page.clock.install();
      await show();
      await page.route('**/api/v1/dashboard?*', (route) => route.abort(), { times: 1 });
      await page.clock.fastForward(60_000);
      await page.getByRole('alert').waitFor();
      expect(await page.locator('.dash-lead').innerText()).toContain('Across 40 requests');
      // The figures are no fresher for a try that is still under way.
      const held = Promise.withResolvers();
      await page.route('**/api/v1/dashboard?*', held.resolve, { times: 1 });
      await page.getByRole('button', { name: 'Try again' }).click();
      await page.locator('.dash-body[aria-busy=true]').waitFor();
      expect(await page.getByRole('alert').count()).toBe(1);
      await (await held.promise).continue();
      await page.locator('.dash-body[aria-busy=false]').waitFor();
      expect(await page.getByRole('alert').count()).toBe(0);

      await page.route('**/api/v1/dashboard?*', (route) => route.abort());
      await page.locator('[data-rule=limit] .dash-name').click();
      await page.getByRole('alert').waitFor();
      expect(await page.locator('.dash-lead').count()).toBe(0);
    });
  });
});
