import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { recordTwoVersions } from './versions-traffic.ts';

describeInBrowser('the back-test page', () => {
  let browser: Browser;
  beforeAll(async () => (browser = await openBrowser()));
  afterAll(() => browser?.close());

  describeOnEachDatabase('with two versions', (newDatabase) => {
    let collector: TestCollector;
    let page: Page;
    let problems: string[];
    const text = () => expect.poll(() => page.getByRole('main').innerText(), { timeout: 20_000 });
    const editor = () => page.locator('textarea');
    const run = () => page.locator('button[type=submit]').click();
    const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click();
    const edit = async (from, to) => editor().fill((await editor().inputValue()).replace(from, to));
    const follow = (href) =>
      page.evaluate(
        (to) => document.body.appendChild(Object.assign(document.createElement('a'), { href: to })).click(),
        href,
      );
    const idOf = async (name) => (await collector.get('policies')).versions.find(({ version }) => version === name).id;
    async function open(path, options = {}) {
      ({ page, problems } = await newPage(browser, collector.url, options));
      await page.goto(path);
    }

    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await recordTwoVersions(collector);
    });
    afterAll(() => collector?.stop());
    afterEach(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });

    test('the headline is what the edit changes, and the rest is apart', async () => {
      await open('/policies/backtest');
      await run();
      await text().toMatch(
        /Compared with version v2.*Newly blocked\s+0.*No verdict would change.*Not from your edit\s+3 checks/s,
      );
      await edit('> 300', '> 100');
      await run();
      await text().toMatch(/Newly blocked\s+1.*"amount":200.*Not from your edit/s);
      await click('Show');
      await text().toMatch(/Not from your edit.*"amount":800/s);
      expect(await axeViolations(page)).toEqual([]);
      await page.getByLabel('Compare with').selectOption({ label: 'What was recorded' });
      await run();
      await text().toMatch(/Compared with what was recorded.*Newly blocked\s+3/s);
    });

    test.each([
      ['en', 'Not tested: budgets.turn.tool_calls.', 'No verdict would change', 'Show'],
      ['zh-CN', '未回测：budgets.turn.tool_calls。', '所有裁决都不会改变', '展开'],
    ])(
      'in %s, an edit that is not replayed is named, and examples hide nothing',
      async (locale, named, claim, show) => {
        await open('/policies/backtest', { locale });
        await edit('rules:', 'budgets: { turn: { tool_calls: 1 } }\nrules:');
        await run();
        await text().toContain(named);
        await text().not.toContain(claim);
        await click(show);
        await text().toMatch(/a\s*‹U\+202E›\s*b/);
      },
    );

    test('edits outlast every link, are not stored, and make the tab ask before it closes', async () => {
      await open('/policies/backtest?session=incident');
      await edit('rules:', '# ask 13700137000\nrules:');
      const edited = await editor().inputValue();
      await page.getByRole('main').getByRole('link', { name: 'Policies' }).click();
      await click('Back-test a change', 'link');
      expect(await editor().inputValue()).toBe(edited);
      const stored = await page.evaluate('JSON.stringify([history.state, localStorage, sessionStorage])');
      expect(stored).not.toContain('13700137000');
      const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
      expect(question.type()).toBe('beforeunload');
      await question.dismiss();

      await follow(`/policies/backtest?version=${await idOf('v1')}`);
      await text().toContain('This link starts from version v1, but your edits are still in the editor.');
      await click('Keep my edits');
      await text().not.toContain('This link starts');
      expect(await editor().inputValue()).toBe(edited);
      await follow('/policies/backtest?session=incident');
      await click('Discard them');
      await expect.poll(() => editor().inputValue()).toMatch(/^version: v2[^#]*$/);
    });

    test('a link that was left while it loaded does not fill the editor of the next', async () => {
      await open('/policies/backtest');
      await editor().waitFor();
      const held = [];
      await page.route('**/api/v1/policies/*', (route) => held.push(route));
      for (const [index, name] of ['v1', 'hr-1'].entries()) {
        await follow(`/policies/backtest?version=${await idOf(name)}`);
        await expect.poll(() => held.length).toBe(index + 1);
      }
      for (const route of held) await route.fulfill({ response: await route.fetch() });
      expect(await editor().inputValue()).toMatch(/^version: hr-1/);
    });

    test('mistakes, refusals and reasons are in Chinese', async () => {
      await open('/policies/backtest', { locale: 'zh-CN' });
      await edit('args.amount', 'args.ammount');
      await run();
      await text().toContain('规则 too-much 无法求值：缺少 args.ammount');
      await edit('args.ammount >', 'args.amount =');
      await run();
      await text().toMatch(/跳到第 7 行\s+rules\[0\].when：表达式的第 13 个字符处有误.*（第 7 行第 35 列）/);
      await editor().fill('');
      await run();
      await text().toContain('策略是空的');
      await page.getByLabel('智能体').fill('nobody');
      await page.getByLabel('选择起点').selectOption('suggestion');
      await text().toContain('没有被放行的工具调用');

      const body = JSON.stringify({ traceId: 'a'.repeat(32), stepId: 'a', expect: 'deny' });
      const headers = { 'content-type': 'application/json', 'accept-language': 'zh' };
      const refused = await collector.fetch('/api/v1/policies/case', { method: 'POST', body, headers });
      expect(await refused.json()).toMatchObject({ message: '没有这个 trace id 对应的轮次。' });
    });
  });
});
