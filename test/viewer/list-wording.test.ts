import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const NAMES = {
  agents: { support: 'Help desk' },
  tools: { issue_invoice: { en: 'Issue an invoice', zh: '开具发票' } },
  tags: { 'channel:wechat': 'WeChat' },
};

function answered(outcome: string) {
  const turn = newTurn({ session: outcome, startMs: Date.UTC(2026, 2, 1, 15, 30) });
  const call = { 'gen_ai.tool.call.id': outcome, 'gen_ai.tool.name': 'issue_invoice' };
  return [
    turn.verdict('escalate', { tool: 'issue_invoice' }, call),
    turn.span('approval', { ...call, 'decision.segment': 'verdict', 'decision.approval.outcome': outcome }),
    ...(outcome === 'approved' ? [turn.tool('issue_invoice', {}, call)] : []),
    turn.root('Send the bill', 'Done', { 'decision.tag.channel': 'wechat' }),
  ];
}

describeInBrowser('in a browser', () =>
  describeOnEachDatabase('what the session list calls things', (newDatabase) => {
    let collector: TestCollector;
    let browser: Browser;
    let page: Page;
    let problems: string[];
    const text = () => expect.poll(() => page.getByRole('main').innerText());
    const row = (id: string) => page.locator(`a.session-row[href*="/${id}"]`);

    beforeAll(async () => {
      [collector, browser] = await Promise.all([
        startCollector({ db: await newDatabase(), env: SHARED_KEY, config: { dashboard: NAMES } }),
        openBrowser(),
      ]);
      await collector.send(['approved', 'rejected', 'expired'].flatMap(answered));
      await collector.settle();
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
    beforeEach(async () => ({ page, problems } = await newPage(browser, collector.url)));
    afterEach(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });

    test('a row says how its request for approval ended', async () => {
      await page.goto('/sessions');
      await text().toContain('Send the bill');
      for (const answer of ['Approved', 'Rejected', 'Expired'])
        expect(await row(answer.toLowerCase()).locator('.badge').allInnerTexts()).toEqual(['Sent to a person', answer]);
    });

    test('chips, rows and the head of a replay use display names', async () => {
      await page.goto('/sessions?tool=issue_invoice');
      await text().toMatch(/Issue an invoice.*Help desk.*WeChat/s);
      await page.getByRole('button', { name: 'WeChat' }).first().click();
      await page.waitForURL(/tag=channel%3Awechat/);
      await page.goto('/sessions/rejected');
      await text().toMatch(/Help desk.*WeChat/s);
    });

    test('a replay keeps the zone of the list, and names it', async () => {
      await page.goto('/sessions?tz=America/New_York');
      await row('rejected').click();
      await page.waitForURL(/step=/);
      await page.reload();
      await expect
        .poll(() => page.locator('.replay-summary').innerText())
        .toMatch(/10:30.*Times in America\/New_York/s);
    });

    test('a mistake in the address is named plainly, and a date with slashes is none', async () => {
      for (const [query, message] of Object.entries({
        'minCost=abc': /minCost: must be a number/,
        'sort=price': /sort: must be one of newest, cost, duration\s+Clear the search/,
        'from=2026-02-30': /2026-02-30.*from: must be an ISO 8601 date or time that exists/s,
        'from=2026/3/1': /3 sessions.*Mar 1, 2026/s,
      })) {
        await page.goto(`/sessions?${query}`);
        await text().toMatch(message);
      }
    });
  }),
);
