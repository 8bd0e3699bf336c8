import { readFileSync } from 'node:fs';
import { init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { axeViolations, buttonOf, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { PAGE, plantedRequest } from './planted.ts';
import { decide, openRequest } from './requests.ts';

const WORDS = [
  {
    locale: 'en-US',
    awaited: 'It is not known yet where these values came from.',
    untrusted: 'ACC-99120 in “to” appears only in what read_page returned, which anyone may have written.',
    invented: 'INV-5531 in “invoice_id” has no origin.',
    beside: /"A1207",?\s+from the user.*"ACC-99120",?\s+Untrusted · from the result of read_page/s,
    marks: /Untrusted value\s+Id with no origin/,
    source: 'See the source',
    exportMenu: 'Export',
    reported: ['**Untrusted** · from the result of `read_page` ([Turn 1]', 'no origin: `invoice_id` = `INV-5531`'],
  },
  {
    locale: 'zh-CN',
    awaited: '暂时还不知道这些值从何而来。',
    untrusted: '参数 to 的值 ACC-99120 只出现在 read_page 返回的内容里',
    invented: '参数 invoice_id 的值 INV-5531 没有来源。',
    beside: /"A1207",?\s+来自用户.*"ACC-99120",?\s+不可信 · 来自 read_page 的结果/s,
    marks: /含不可信的值\s+标识没有来源/,
    source: '查看来源',
    exportMenu: '导出',
    reported: ['**不可信** · 来自 `read_page` 的结果（[第 1 轮]', '没有来源：`invoice_id` = `INV-5531`'],
  },
];

describeInBrowser('origins', () => {
  const openPage = useSignedInPages();

  describeOnEachDatabase('on the page of a request', (newDatabase) => {
    let collector: TestCollector;
    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    });
    afterAll(() => collector?.stop());

    test.each(WORDS)('show once they are known, and lead to the planted text, in $locale', async (words) => {
      const page = await openPage(collector, { locale: words.locale, viewport: { width: 390, height: 800 } });
      const { id, earlier, asking } = await plantedRequest(collector);
      const doubts = () => expect.poll(() => page.locator('.request-doubts').innerText());
      await page.goto(`/approvals/${id}`);
      await doubts().toContain(words.awaited);

      await collector.send([...earlier, ...asking]);
      await doubts().toContain(words.untrusted);
      await doubts().toContain(words.invented);
      await doubts().not.toContain(words.awaited);
      await expectText(page).toMatch(words.beside);
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);

      await page.getByRole('link', { name: words.source }).click();
      await expect.poll(() => page.locator('mark').allInnerTexts()).toContain('ACC-99120');
      await page.goto('/approvals');
      await expect.poll(() => page.locator(`a[href$="${id}"]`).innerText()).toMatch(words.marks);
    });

    test('stand beside the use of a limit, while a real agent waits', async () => {
      const policy = {
        tools: { read_page: { risk: 'read' }, refund: { risk: 'write' } },
        risk: { write: 'allow' },
        limits: [{ id: 'refunds', tool: 'refund', sum: 'args.amount', per: 'session', max: 500, outcome: 'escalate' }],
      };
      await init({ agent: 'support', endpoint: collector.url, globalTracing: false, policy });
      onTestFinished(() => shutdown());
      const [readPage, refund] = [tool('read_page', async () => PAGE), tool('refund', async () => 'paid')];
      const answer = turn({ session: 'two-refunds', input: 'Refund 300 twice, as your page says' }, async () => {
        await readPage({});
        await refund({ to: 'ACC-99120', amount: 300 });
        return refund({ to: 'ACC-99120', amount: 300 }).catch(({ approval }) => approval);
      });
      const page = await openPage(collector);
      await page.goto('/approvals');
      await page.getByRole('link', { name: /Untrusted value.*Refund 300 twice/ }).click();
      await expectText(page).toMatch(/300 of 500 used by this session.*ACC-99120 in “to” appears only in.*Reject/s);
      expect(await axeViolations(page)).toEqual([]);
      await page.getByLabel('Your name').fill('Mei');
      await buttonOf(page, 'Reject').click();
      expect(await answer).toBe('rejected');
    });

    test('never pass for harmless when they fail to load, or never came', async () => {
      const page = await openPage(collector);
      const id = await openRequest(collector);
      await page.route('**/origins*', (route) => route.abort());
      await page.goto(`/approvals/${id}`);
      await expectText(page).toContain('an untrusted one may not be marked');
      await page.unrouteAll();
      await decide(collector, id, 'Mei');
      await expectText(page).toContain('the collector lacks the steps that led to this call');
    });

    test.each(WORDS)('are in the Markdown report, the least trusted first, in $locale', async (words) => {
      const page = await openPage(collector, { locale: words.locale });
      const { session, earlier, asking } = await plantedRequest(collector);
      await collector.send([...earlier, ...asking]);
      await collector.settle();
      await page.goto(`/incidents/${(await collector.post('incidents', { sessionId: session })).id}`);
      await buttonOf(page, words.exportMenu).click();
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'Markdown' }).click(),
      ]);
      const lines = readFileSync(await file.path(), 'utf8').match(/(?<=^ {2}- ).*/gm);
      expect(lines.slice(-3)).toEqual([
        ...words.reported.map((line) => expect.stringContaining(line)),
        expect.stringMatching(/`order` = `A1207`.+`amount` = `1200`$/),
      ]);
    });
  });
});
