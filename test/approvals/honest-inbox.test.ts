import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { axeViolations, buttonOf, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { askingTurn, consume, decide, openRequest } from './requests.ts';

describeInBrowser('the inbox tells the truth', () => {
  const openPage = useSignedInPages();

  describeOnEachDatabase('and keeps what was typed', (newDatabase) => {
    let collector: TestCollector;
    let page: Page;
    const text = () => expectText(page);
    const button = (name) => buttonOf(page, name);
    const comment = () => page.getByLabel('comment');
    const votesOf = async (id) => (await collector.get(`approvals/${id}`)).votes;

    async function begin(fields = {}, kind = 'approvals') {
      const id = await openRequest(collector, fields, kind);
      await page.goto(`/approvals/${id}`);
      await page.getByLabel('Your name').fill('mei@shop.cn');
      await comment().fill('Rang 13800138000');
      return id;
    }

    beforeAll(async () => {
      collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    });
    afterAll(() => collector?.stop());
    beforeEach(async () => {
      page = await openPage(collector);
    });

    test('a second press after a lost answer says that the decision was recorded', async () => {
      const id = await begin();
      await page.route(`**/api/v1/approvals/${id}`, (route) => route.abort());
      await page.route('**/decision', (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await button('Approve').click();
      await text().toContain('not known whether your decision was recorded');
      await button('Approve').click();
      await text().toContain('Your decision was recorded.');
      expect(await votesOf(id)).toMatchObject([{ approver: 'mei@shop.cn' }]);
    });

    test('the page finds out by itself what became of a decision', async () => {
      await begin({}, 'reviews');
      await page.route('**/decision', (route) => route.fulfill({ status: 504 }), { times: 1 });
      await button('Flag it').click();
      await text().toContain('so far your decision has not been recorded');
      await page.route('**/decision', (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await button('Flag it').click();
      await text().toMatch(/Flagged\s+mei@shop\.cn.*Rang.*Your decision was recorded\./s);
      await expect.poll(() => comment().count()).toBe(0);
    });

    test('a collector that hangs gives a message, and the page goes on when it is back', async () => {
      await page.clock.install();
      const id = await begin();
      await page.route('**/api/v1/**', () => {});
      await Promise.all([page.waitForRequest('**/decision'), button('Approve').click()]);
      await page.clock.runFor(16_000);
      await text().toContain('not known whether');
      await page.clock.runFor(31_000);
      await text().toContain('may be out of date');
      expect(await comment().inputValue()).toBe('Rang 13800138000');
      await page.unrouteAll();
      await button('Approve').click();
      await text().toMatch(/Approved\s+mei@shop\.cn.*Your decision was recorded/s);
      expect(await votesOf(id)).toHaveLength(1);
    });

    test("a comment outlives leaving the page, and another person's decision", async () => {
      const id = await begin();
      await page.getByRole('main').getByRole('link', { name: 'Approvals' }).click();
      await page.locator(`a[href$="${id}"]`).click();
      expect(await comment().inputValue()).toBe('Rang 13800138000');
      await decide(collector, id, 'Tom', 'reject');
      await text().toMatch(/Rejected\s+Tom.*not sent/s);
      expect(await comment().inputValue()).toBe('Rang 13800138000');
      await button('Discard the comment').click();
      await text().not.toContain('not sent');
    });

    test('an approval reads as usable only while it is', async () => {
      const id = await openRequest(collector);
      await decide(collector, id, 'Mei');
      await page.goto(`/approvals/${id}`);
      await text().toMatch(/Approved, not yet used.*holds once.*until /s);
      await consume(collector, id);
      await text().toContain('The agent used this approval');

      const brief = await openRequest(collector, { tool: 'brief' });
      await decide(collector, brief, 'Mei');
      const db = await openDatabase(collector.db);
      const anHourAgo = { decided_ms: Date.now() - 3_600_000 };
      await db.write((trx) => trx.updateTable('approvals').set(anHourAgo).where('id', '=', brief).execute());
      await db.close();
      await page.goto(`/approvals/${brief}`);
      await text().toMatch(/Approval lapsed.*can no longer be used/s);
      await text().not.toContain('holds once');
      expect(await consume(collector, brief)).toBe('stale');
      await page.goto('/approvals?view=history');
      await text().toMatch(/brief\s+Write\s+Approval lapsed/);
    });

    test('an approval whose agent stopped waiting says so, here and in the replay', async () => {
      const turn = await askingTurn(collector);
      await decide(collector, turn.id, 'Mei');
      await collector.send([turn.escalation, turn.approval('expired'), turn.root()]);
      await page.goto(`/approvals/${turn.id}`);
      await text().toMatch(/Approval lapsed.*Mei.*The agent stopped waiting, so this approval can no longer be used/s);
      await page.goto(`/sessions/${turn.session}?turn=${turn.traceId}`);
      await text().toContain('A person approved this call, but the agent had given up');
    });

    test('the way back keeps the loaded rows and the place among them', async () => {
      await Promise.all(Array.from({ length: 60 }, () => openRequest(collector, { tool: 'many' }, 'reviews')));
      await page.goto('/approvals?view=reviews');
      await button('Load more').click();
      const rows = page.getByRole('link', { name: /^many/ });
      const backLink = page.getByRole('main').getByRole('link', { name: 'Approvals' });
      for (const goBack of [() => page.goBack(), () => backLink.click()]) {
        await rows.nth(55).scrollIntoViewIfNeeded();
        const top = await page.evaluate('scrollY');
        await rows.nth(55).click();
        await button('Flag it').waitFor();
        await goBack();
        await expect.poll(() => rows.count()).toBe(60);
        await expect.poll(() => page.evaluate('scrollY')).toBe(top);
      }
    });

    const ARGUMENTS = String.raw`{"note":"line1\nline: 5","n":5,"s":"5","a: 1, b":[" x  y "],"to\u3164":"\u0000\u001b\r5\ufe0f\ud83d",
      "q":"‹U+202E›\", b: \"","id":7234567890123456789,"好":"退款 ❤️ 👨‍👩‍👧"}`;
    const DRAWN = [
      'note: "line1‹U+000A›line: 5"',
      'n: 5',
      's: "5"',
      '"a: 1, b"1 item',
      '0: "‹U+0020›x‹U+0020 ×2›y‹U+0020›"',
      'to‹U+3164›: "‹U+0000›‹U+001B›‹U+000D›5‹U+FE0F›‹U+D83D›"',
      String.raw`q: "‹U+2039›U+202E›\", b: \""`,
      'id: 7234567890123456789',
      '好: "退款 ❤️ 👨‍👩‍👧"',
    ];
    const drawn = (within) => expect.poll(async () => (await within.locator('.json > ul').innerText()).split('\n'));

    test('arguments, names and words show all that is in them', async () => {
      const id = await openRequest(collector, { arguments: ARGUMENTS, tool: 'pay\u200b ', input: 'Hi\u{e0041}' });
      await page.goto('/approvals');
      await text().toMatch(/pay‹U\+200B›‹U\+0020›.*Hi‹U\+E0041›/s);
      await page.goto(`/approvals/${id}`);
      await text().toMatch(/Hi‹U\+E0041›.*pay‹U\+200B›‹U\+0020›/s);
      await drawn(page).toEqual(DRAWN);
      expect(await axeViolations(page)).toEqual([]);

      await page.goto(`/approvals/${await openRequest(collector, { arguments: '{"amount":900,"amount":5}' })}`);
      await text().toMatch(/A key appears twice.*\{"amount":900,"amount":5\}/s);
    });

    test('no argument is folded away, however deep, late or long', async () => {
      const items = Array.from({ length: 60 }, (_, qty) => ({ qty }));
      const args = { request: { body: { payout: { to: 'other' } } }, items, note: `${'x '.repeat(900)}end` };
      await page.goto(`/approvals/${await openRequest(collector, { arguments: JSON.stringify(args) })}`);
      await text().toMatch(/to: "other".*qty: 59.*x end"/s);
      const deep = `${'['.repeat(900)}"core"${']'.repeat(900)}`;
      await page.goto(`/approvals/${await openRequest(collector, { arguments: deep })}`);
      await text().toContain(deep);
    });

    test('keys and words that pass for others are told apart', async () => {
      const args = { amount: 9000, '\u0430mount': 2, in: { cop: 1, сор: 2 }, to: 'p\u0430ypal', город: 'Москва 5 μs' };
      await page.goto(`/approvals/${await openRequest(collector, { arguments: JSON.stringify(args) })}`);
      await text().toContain('Some keys look alike');
      await drawn(page).toEqual([
        ...['amount: 9000', '‹U+0430›mount: 2', 'in2 keys', 'cop: 1', '‹U+0441›‹U+043E›‹U+0440›: 2'],
        ...['to: "p‹U+0430›ypal"', 'город: "Москва 5 μs"'],
      ]);
    });

    test('a comment that is too long is not cut, and holds the decision back', async () => {
      const id = await begin();
      await comment().fill('');
      await page.keyboard.insertText('字'.repeat(2001));
      await text().toContain('This has 2,001 characters, and at most 2,000 can be kept');
      expect(await button('Approve').isDisabled()).toBe(true);
      await page.keyboard.press('Backspace');
      await button('Approve').click();
      await text().toContain('Your decision was recorded.');
      expect(await votesOf(id)).toMatchObject([{ comment: '字'.repeat(2000) }]);
    });

    test("Navlog's own reason is in the reader's language, here and in the replay", async () => {
      const reason = 'No rule matched, so the default for exec applies';
      const turn = await askingTurn(collector, { reason });
      const verdict = turn.verdict('escalate', { tool: 'refund' }, { 'decision.verdict.reason': reason });
      await collector.send([verdict, turn.root()]);
      await page.goto(`/approvals/${turn.id}`);
      await text().toContain(reason);
      await page.getByRole('button', { name: '中文' }).click();
      await text().toContain('没有规则匹配，因此采用 exec 风险的默认结果');
      await page.goto(`/sessions/${turn.session}?turn=${turn.traceId}&step=${verdict.spanId}`);
      await text().toContain('没有规则匹配，因此采用 exec 风险的默认结果');
    });

    test('the replay draws arguments the same way', async () => {
      const turn = newTurn();
      const call = turn.span('execute_tool pay', {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': 'pay',
        'gen_ai.tool.call.arguments': ARGUMENTS,
      });
      await collector.send([turn.root(), call]);
      await collector.settle();
      await page.goto(`/sessions/${turn.session}?turn=${turn.traceId}&step=${call.spanId}`);
      await drawn(page.getByRole('article')).toEqual(DRAWN);
    });

    test('text that imitates a marker is not drawn as one', async () => {
      const args = String.raw`{"to":"13800138000","cc":"[phone:abcdefghij]","bcc":"\u005bcard:abcdefghij]"}`;
      await page.goto(`/approvals/${await openRequest(collector, { arguments: args })}`);
      await text().toContain('only looks like something that Navlog hid: [phone:abcdefghij] [card:abcdefghij]');
      expect(await page.locator('.json .marker').count()).toBe(1);
    });

    // Last, since the first token closes the collector.
    test('a tab never writes as another person than the one it shows', async () => {
      const id = await openRequest(collector);
      const tokenOf = async (name) =>
        (await collector.navlog(['token', 'create', name, '--role', 'admin'])).stdout.trim();
      const [mei, wang] = [await tokenOf('mei@shop.cn'), await tokenOf('王芳')];
      await vi.waitUntil(async () => (await collector.fetch('/api/v1/me')).status === 401, 15_000);
      collector.token = mei;
      await page.goto('/healthz');
      await page.evaluate('localStorage.clear()');
      const signIn = (token) => page.request.post('/api/v1/sign-in', { data: { token } });
      await signIn(mei);
      await page.goto(`/approvals/${id}`);
      await text().toContain('You are deciding as mei@shop.cn');
      await comment().fill('Photos seen');

      await signIn(wang);
      await button('Approve').click();
      await text().toMatch(/Nothing was changed.*now signed in as 王芳.*You are deciding as 王芳/s);
      expect(await page.getByRole('banner').innerText()).toContain('王芳');
      expect(await votesOf(id)).toEqual([]);
      await button('Approve').click();
      await text().toContain('Your decision was recorded');
      expect(await votesOf(id)).toMatchObject([{ approver: '王芳', comment: 'Photos seen' }]);

      for (const path of ['incidents', 'erasures']) {
        const headers = { 'navlog-as': 'mei%40shop.cn', 'accept-language': 'zh' };
        const answer = await page.request.post(`/api/v1/${path}`, { data: {}, headers });
        expect([answer.status(), (await answer.json()).message]).toEqual([
          403,
          expect.stringContaining('登录的是 王芳'),
        ]);
      }
    });
  });
});
