import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { recordIncidents, SHOP_POLICY } from './fix-traffic.ts';
import { register } from './history-traffic.ts';
import { backtest } from './scan.ts';

describeOnEachDatabase("an incident's fix", (newDatabase) => {
  let collector: TestCollector;
  const fixesOf = async (session) => (await collector.get(`sessions/${session}/fixes`)).fixes;

  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await recordIncidents(collector);
  });
  afterAll(() => collector?.stop());

  test.each([
    [
      'planted',
      { kind: 'untrusted_value', path: 'payees[0].account', sources: [{ via: 'result', name: 'read_page' }] },
    ],
    ['guessed', { kind: 'invented_id', when: "has(args.order_id) && origin(args.order_id) == 'none'" }],
    [
      'split-1',
      { sum: 'args.amount', per: 'user', window: '24h', max: 300, outcome: 'escalate', total: 600, sessions: 3 },
    ],
    ['twice', { kind: 'split_amount', per: 'session', max: 300, total: 550, sessions: 1 }],
  ])('is offered for the session %s', async (session, fix) => expect(await fixesOf(session)).toMatchObject([fix]));

  test('is not offered for a good session, or one that is not there', async () => {
    expect([await fixesOf('good'), await fixesOf('modest')]).toEqual([[], []]);
    await expect(fixesOf('none')).rejects.toThrow('404');
  });

  test('has its calls followed under a policy with no memory too', async () => {
    const [{ calls }] = await fixesOf('split-1');
    const report = await backtest(collector, SHOP_POLICY.replace('> 300', '> 199'), { calls });
    expect(report.watched.map(({ sessionId, outcome }) => `${sessionId} ${outcome}`)).toEqual(
      [1, 2, 3].map((part) => `split-${part} escalate`),
    );
    expect(report.otherSessions).toEqual({ blocked: 0, escalated: 1, allowed: 0, undetermined: 0 });
  });

  describeInBrowser('in the viewer', () => {
    let browser: Browser;
    beforeAll(async () => (browser = await openBrowser()));
    afterAll(() => browser?.close());

    async function open(path, options = {}) {
      const { page, problems } = await newPage(browser, collector.url, options);
      onTestFinished(async () => {
        await page.context().close();
        expect(problems).toEqual([]);
      });
      await page.goto(path);
      return { page, text: () => expect.poll(() => page.getByRole('main').innerText(), { timeout: 30_000 }) };
    }
    const incidentOf = async (sessionId) => `/incidents/${(await collector.post('incidents', { sessionId })).id}`;

    test('one click stops a planted account, and keeps the comments of the policy', async () => {
      const { page, text } = await open(await incidentOf('planted'));
      await page.getByRole('link', { name: 'Back-test this fix' }).click();
      await text().toMatch(
        /would have stopped this incident\. 1 call would be blocked.*No other session would be blocked/s,
      );
      const source = await page.locator('textarea').inputValue();
      expect(source).toContain("  read_page: { risk: read, untrusted: true } # the courier's site\n");
      expect(source).toMatch(/^# Reviewed each month\n.*untrusted\(item.account\).*\n {2}# Finance asked for this\n/s);
      expect(await axeViolations(page)).toEqual([]);

      await page.locator('textarea').fill(source.replace(', untrusted: true', ''));
      await page.locator('button[type=submit]').click();
      await text().toContain('would not have stopped this incident');
    });

    test('in Chinese, a limit stops a refund that was split across sessions', async () => {
      const { page, text } = await open(await incidentOf('split-1'), { locale: 'zh-CN' });
      await text().toContain('3 个会话中的 3 次调用合计 600');
      await page.getByRole('link', { name: '回测这项修复' }).click();
      await text().toMatch(/3 次调用中，候选策略能拦下 2 次.*没有其他会话会被阻止。另有 1 个会话会有步骤转给人工/s);
    });

    test('the back-test of a session offers its fix, and the page of policies outlines one', async () => {
      const { page, text } = await open('/policies/backtest?session=guessed');
      await page.getByRole('button', { name: 'Add this fix' }).click();
      await text().toContain('would have stopped this incident. 1 call would go to a person.');

      const limits = 'limits: [{ id: daily, tool: refund, sum: args.amount, per: user, window: 24h, max: 500 }]';
      await register(collector, SHOP_POLICY.replace('risk: read', '$&, untrusted: true') + limits, 'outlined');
      const outlined = await open('/policies');
      await outlined
        .text()
        .toMatch(
          /Limits\s+daily.*the total of args.amount may reach 500 for each user in 24 h.*Untrusted sources\s+read_page\s+Retrieved documents/s,
        );
    });
  });
});
