import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { record } from './shop.ts';

const BLOCK = { outcome: 'deny', tool: 'refund', rule: 'limit' };
const ASK = { outcome: 'escalate', tool: 'refund', rule: 'large' };
const valued = (order: number) => ({ ...BLOCK, order, value: { amount: 100, currency: 'CNY' } });
/** Six tries of four actions with a value, two blocks with none, and three ends of being sent to a person. */
const MIXED = [
  ...[0, 0, 0, 1, 2, 3].map(valued),
  ...[BLOCK, BLOCK, ASK, { ...ASK, approval: 'approved' }, { ...ASK, approval: 'expired' }],
].map((check) => ({ agent: 'mixed', day: '12-09', session: 'mixed', checks: [check], tools: [] }));

const noon = (day: number): number => Date.UTC(2025, 11, day, 12);

function spending(day: number, costs: Record<string, number>) {
  const turn = newTurn({ agent: 'spender', startMs: noon(day) });
  const paid = Object.entries(costs).map(([currency, amount]) =>
    turn.tool('search', {}, { 'decision.cost.amount': amount, 'decision.cost.currency': currency }),
  );
  return [...paid, turn.root()];
}

/** Each request has a user of its own. */
const crowd = (day: number, version: string, blocked: number) =>
  Array.from({ length: 100 }, (_, index) => {
    const turn = newTurn({ agent: 'crowd', user: `u-${index}`, startMs: noon(day) + index * 1000 });
    const [outcome, rule] = index < blocked ? ['deny', 'tone'] : ['allow', 'rest'];
    return [turn.verdict(outcome, { rule }, { 'decision.verdict.policy_version': version }), turn.root()];
  }).flat();
const CROWD = [...crowd(9, 'v1', 1), ...crowd(12, 'v2', 60), ...crowd(13, 'v2', 60)];

describeInBrowser("the dashboard's words", () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  describeOnEachDatabase('the page', (newDatabase) => {
    let collector: Awaited<ReturnType<typeof startCollector>>;
    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await collector.send([...spending(1, { CNY: 100, USD: 2 }), ...spending(9, { CNY: 97, USD: 4 }), ...CROWD]);
      await record(collector, MIXED);
    });
    afterAll(() => collector?.stop());

    async function open(query: object, locale = 'en-US') {
      const { page } = await newPage(browser, collector.url, { locale });
      await page.goto(`/dashboard?${new URLSearchParams({ period: '2025-12-08..2025-12-14', tz: 'UTC', ...query })}`);
      await page.locator('.dash-body[aria-busy=false]').waitFor();
      const text = async (selector: string) => (await page.locator(selector).innerText()).replace(/\s+/g, ' ');
      return { page, text, [Symbol.asyncDispose]: () => page.context().close() };
    }

    test.for([
      {
        locale: 'en-US',
        lead: 'blocked 6 actions (4 of them worth ¥400; 8 tries)',
        tile: '¥400 at stake in 4 of 6 actions',
        rule: '4 of 6 ¥400',
        approval: '1 of 2 decided or expired',
      },
      {
        locale: 'zh-CN',
        lead: '阻止了 6 次操作（其中 4 次涉及金额 ¥400；连同重试共 8 次）',
        tile: '6 次操作中有 4 次涉及金额 ¥400',
        rule: '4 / 6 ¥400',
        approval: '已审批或过期 2 次，批准 1 次',
      },
    ])('in $locale, a try is no action and an expiry no decision', async ({ locale, ...said }) => {
      await using tab = await open({ agent: 'mixed' }, locale);
      expect(await tab.text('.dash-lead')).toContain(said.lead);
      expect(await tab.text('[data-metric=deny] strong')).toBe('8');
      expect(await tab.text('.dash-tile-stake')).toBe(said.tile);
      expect(await tab.text('[data-rule=limit] .dash-stake')).toBe(said.rule);
      expect(await tab.text('[data-metric=approval]')).toContain(said.approval);
    });

    test('a hand-over has one name in the chart, the filter and the CSV', async () => {
      await using tab = await open({ agent: 'mixed', approval: 'pending' });
      expect(await tab.text('.dash-flow')).toContain('No decision');
      expect(await tab.text('.filter-chip:has-text("Approval")')).toContain('No decision');
      const csv = await collector.fetch('/api/v1/dashboard.csv?period=2025-12-08..2025-12-14');
      expect(await csv.text()).toContain('"No decision"');
    });

    test('the cost moves in each currency by itself', async () => {
      await using tab = await open({ agent: 'spender' });
      expect(await tab.text('[data-metric=cost] .dash-tile-figure:has([data-tone=allow])')).toBe('¥97.00 down 3%');
      expect(await tab.text('[data-metric=cost] .dash-tile-figure:has([data-tone=deny])')).toBe('+ $4.00 up 100%');
    });

    test.for([
      ['en-US', 'Policy v2 arrived on Dec 12. The rule fired in 1% of requests before that, and in 60% after.'],
      ['zh-CN', '上线后，触发这条规则的请求占比从 1% 变为 60%。'],
    ])('in %s, a shift says whose share it gives', async ([locale, note]) => {
      await using tab = await open({ agent: 'crowd' }, locale);
      expect(await tab.text('.dash-insights')).toContain(note);
    });

    test('a list that is cut does not pass for the whole', async () => {
      await using tab = await open({ agent: 'crowd' });
      const users = '.card:has([aria-label="By user"])';
      await tab.page.emulateMedia({ media: 'print' });
      expect(await tab.text(users)).toContain('At least 44 more not shown');
      await tab.page.emulateMedia({ media: 'screen' });
      await tab.page.getByRole('button', { name: 'Show the top 50' }).click();
      await tab.page.emulateMedia({ media: 'print' });
      expect(await tab.text(users)).toContain('Top 50; up to 1,000 in the CSV');
      expect(await tab.page.locator(`${users} li`).count()).toBe(50);
    });

    test('a period that has not begun says so, and is compared with nothing', async () => {
      await using tab = await open({ period: '2099-02-01..2099-02-03' });
      expect(await tab.text('.dash')).toContain('This period has not begun');
      expect(await tab.text('.dash')).not.toContain('compared with');
    });
  });
});
