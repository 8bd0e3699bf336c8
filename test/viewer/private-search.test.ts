import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';
import { PHONE, refundStory } from './replay-story.ts';

const EMAIL = 'zoltan@example.com';

describeInBrowser('what is typed into a search or a filter', () => {
  let collector: TestCollector;
  let browser: Browser;
  let page: Page;
  let problems: string[];
  /** Every address, title and state that the tab has had, and every URL that it has asked for. */
  let seen: string[];
  const rows = (on = page) => on.getByRole('list', { name: 'Sessions' }).getByRole('link');
  const rowCount = (on = page) => expect.poll(() => rows(on).count());
  const box = () => page.getByRole('searchbox');
  const parameter = (name: string) => new URL(page.url()).searchParams.get(name);

  async function expectNoTraceOf(...values: string[]) {
    const { entries } = await (await page.context().newCDPSession(page)).send('Page.getNavigationHistory');
    const kept = await page.evaluate(
      `JSON.stringify([history.state, document.title, localStorage, sessionStorage, document.cookie,
        [...document.links].map(({ href }) => href)])`,
    );
    const traces = [...seen, ...entries.flatMap(({ url, title }) => [url, title]), kept].join('\n');
    expect(traces).toContain('sealed.');
    for (const value of values)
      for (const form of [value, encodeURIComponent(value)]) expect(traces).not.toContain(form);
  }

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    const tags = { 'decision.tag.owner': EMAIL, 'decision.tag.tenant': 'acme' };
    const own = newTurn({ session: EMAIL, user: EMAIL }).root('Where is my parcel?', 'On its way.', tags);
    await collector.send([...refundStory().spans, own, newTurn().root('Hello')]);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));
  beforeEach(async () => {
    ({ page, problems } = await newPage(browser, collector.url));
    seen = [];
    page.on('request', (request) => seen.push(request.url(), request.headers().referer ?? ''));
    page.on('framenavigated', (frame) => seen.push(frame.url()));
  });
  afterEach(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });

  test('is in no address, whole or half typed, and Back, reload and a shared link still find it', async () => {
    await page.goto('/sessions');
    for (const unknowable of ['欧阳娜', PHONE.slice(0, 7)]) {
      const before = page.url();
      await box().fill(unknowable);
      await expect.poll(() => page.url()).not.toBe(before);
    }
    await box().fill(PHONE);
    await rowCount().toBe(1);
    const link = page.url();
    await rows().click();
    await page
      .getByRole('article')
      .getByRole('link', { name: /phone:/ })
      .waitFor();
    await page.goBack();
    await expect.poll(() => box().inputValue()).toBe(PHONE);
    await page.reload();
    await rowCount().toBe(1);
    await expect.poll(() => box().inputValue()).toMatch(/^\[phone:\w{10}\]$/);
    await expectNoTraceOf('欧阳娜', PHONE.slice(0, 7));

    const colleague = (await newPage(browser, collector.url)).page;
    await colleague.goto(link);
    await rowCount(colleague).toBe(1);
    await colleague.context().close();
  });

  test('a user and a tag stand in the address only if stored turns show them', async () => {
    await page.goto('/dashboard');
    await page.getByRole('button', { name: 'Filters' }).click();
    const enter = async (field, text: string) => {
      expect(await field.getAttribute('autocomplete')).toBe('off');
      await field.fill(text);
      await field.press('Enter');
    };
    await enter(page.getByRole('textbox', { name: 'User' }), EMAIL);
    await expect.poll(() => parameter('user')).toMatch(/^sealed\./);
    const tags = () => new URL(page.url()).searchParams.getAll('tag');
    await enter(page.getByRole('combobox', { name: 'Tag' }), `owner:${EMAIL}`);
    await expect.poll(tags).toHaveLength(1);
    await enter(page.getByRole('combobox', { name: 'Tag' }), 'tenant:acme');
    await expect.poll(tags).toEqual([expect.stringMatching(/^sealed\./), 'tenant:acme']);
    const csv = await page.getByRole('link', { name: 'Download CSV' }).getAttribute('href');
    expect(await (await fetch(csv ?? '')).text()).toMatch(/owner:\[email:\w{10}\]/);

    await page.goto(page.url().replace('dashboard', 'sessions'));
    await rowCount().toBe(1);
    await page.getByRole('button', { name: /^Remove filter: Tag owner:\[email:/ }).waitFor();
    await expectNoTraceOf('zoltan');
  });

  test.for([`/sessions?q=${EMAIL}`, `/sessions?user=${EMAIL}&tag=owner%3D${EMAIL}`, `/incidents?q=${EMAIL}`])(
    'the pasted address %s works, and is replaced',
    async (address) => {
      await page.goto(address, { waitUntil: 'commit' });
      await expect.poll(() => page.url()).toContain('sealed.');
      if (address.startsWith('/sessions')) await rowCount().toBe(1);
      seen = seen.filter((url) => url !== collector.url + address);
      await expectNoTraceOf('zoltan');
    },
  );

  test('a pasted link to a session by its sensitive id comes to name it by its marker', async () => {
    await page.goto(`/sessions/${EMAIL}?find=${EMAIL}`);
    await expect.poll(() => page.url()).not.toContain('zoltan');
    await page.getByRole('heading', { name: 'Where is my parcel?' }).waitFor();
  });

  test('a search that cannot be sealed says so, and Enter tries again', async () => {
    await page.goto('/sessions');
    await page.route('**/address-value', (route) => route.abort(), { times: 1 });
    await box().fill(PHONE);
    await page.getByRole('alert').waitFor();
    await box().press('Enter');
    await rowCount().toBe(1);
  });

  test('programs still send plain text, and a sealed value opens only whole, and under its own name', async () => {
    const { value } = await collector.post('address-value', { name: 'q', value: PHONE });
    const plain = await collector.get('sessions', { q: PHONE });
    expect(plain.sessions).toHaveLength(1);
    expect(await collector.get('sessions', { q: value })).toEqual(plain);
    await expect(collector.get('sessions', { q: `${value}AAAA` })).rejects.toThrow('400');
    await expect(collector.get('sessions', { q: value.slice(0, -9) })).rejects.toThrow('was cut');
    expect(await collector.post('address-value', { name: 'tag', value })).toEqual({ value, shown: null });
  });
});
