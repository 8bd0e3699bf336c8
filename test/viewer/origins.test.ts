import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { messages, newTurn } from '../support/otlp.ts';
import { ACCOUNT, originsStory } from './origins-story.ts';

const PLANTED = 'acct 7731‹U+200B› xq';
const leaf = (page, key) => page.locator('.json-leaf', { hasText: new RegExp(`^${key}: `) }).first();
const originOf = (page, key) => leaf(page, key).locator('.origin');
const heading = (page) => page.locator('.detail-heading h2').innerText();
const marked = async (page) => (await page.locator('mark').allTextContents()).join('');
/** On top at its own middle, so neither scrolled away nor covered. */
const isInSight = (locator) =>
  locator.first().evaluate((element) => {
    const [{ x, y, width, height }] = element.getClientRects();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
const soon = (read) => expect.poll(read, { timeout: 10_000 });

describeInBrowser('origins in the replay', () => {
  const story = originsStory();
  let collector;
  let browser;
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    await collector.send(story.spans);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  async function blank(options = {}) {
    const { page, problems } = await newPage(browser, collector.url, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });
    return page;
  }
  async function open(step, options = {}) {
    const page = await blank(options);
    await page.goto(`/sessions/origins?${story.at(step)}`);
    return page;
  }

  test('each argument has its origin, and no fold hides an untrusted one', async () => {
    const page = await open('pay');
    await soon(() => page.locator('.detail .json').first().locator('.origin').allTextContents()).toEqual([
      'from the user',
      'from the user',
      'no origin',
      'from the system prompt',
      'from a document in handbook',
      'from the memory home_branch',
      'from the result of lookup_order',
      'Untrusted · from the result of read_page',
      'Untrusted · from the result of read_page',
    ]);
    expect(await originOf(page, 'urgent').count()).toBe(0);
    expect(await page.locator('.origin-links g').count()).toBe(6);
    expect(await page.locator('.origin-links g[data-untrusted]').count()).toBe(1);
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('button', { name: /^payee/ }).click();
    await page.getByText('Holds an untrusted value').waitFor();
    await page.getByRole('button', { name: 'Show as recorded' }).first().click();
    await soon(() => page.locator('.json-notes').textContent()).toMatch(/payee\.bank\.details\.account Untrusted/);
  });

  test('a click shows the value in its own spelling wherever it lies, and Back returns to the argument', async () => {
    const page = await open('pay');
    for (const [key, step, spelling] of [
      ['amount', 'Input', /^¥?1,200\.00$/],
      ['centre', 'gpt-4o-mini', /^CC-4410$/],
      ['form', 'Retrieval', /^rf-208$/],
      ['branch', 'Memory read', /^BR-5520$/],
      ['parcel', 'lookup_order', /^PX-90417$/],
      ['contact', 'read_page', /^\[email:\w{10}\]$/],
      ['account', 'read_page', /^acct 7731‹U\+200B› xq$/],
    ]) {
      await originOf(page, key).click();
      await soon(() => marked(page)).toMatch(spelling);
      expect(await heading(page)).toBe(step);
      await soon(() => isInSight(page.locator('mark'))).toBe(true);
      await page.goBack();
      await soon(() => originOf(page, key).evaluate((link) => link === document.activeElement)).toBe(true);
    }
  });

  test('the keyboard follows a value there and back on a phone, by an address that holds no value', async () => {
    const page = await open('denied', { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 390, height: 800 } });
    expect(await originOf(page, 'to').textContent()).toBe('不可信 · 来自 read_page 的结果');
    await originOf(page, 'to').press('Enter');
    await soon(() => marked(page)).toBe(PLANTED);
    const { traceId: callTurn, spanId: callStep } = story.steps.denied;
    expect(new URL(page.url()).search).toBe(`?${story.at('page')}&callTurn=${callTurn}&callStep=${callStep}&path=to`);

    await page.reload();
    await soon(() => marked(page)).toBe(PLANTED);
    await soon(() => isInSight(page.locator('mark'))).toBe(true);
    expect(await isInSight(page.locator('.arrival a'))).toBe(true);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await soon(() => originOf(page, 'to').getAttribute('aria-current')).toBe('true');
    await page.keyboard.press('ArrowRight');
    await soon(() => page.url()).not.toContain('callStep');
  });

  test('a source lists what it ended up in, and each entry leads to the call', async () => {
    const page = await open('page');
    await soon(() => page.locator('.use').allTextContents()).toEqual([
      expect.stringMatching(/^pay contact: \[email:\w+\]UntrustedTurn 2$/),
      `pay payee.bank.details.account: ${ACCOUNT}UntrustedTurn 2`,
      `pay to: ${ACCOUNT}UntrustedNot runTurn 2`,
    ]);
    await soon(() => marked(page)).toMatch(/^acct 7731.* xq\[email:/);
    expect(await page.locator('.origin-links g[data-untrusted]').count()).toBe(2);
    await page.keyboard.press('z');
    await soon(() => page.locator('.origin-links text').allTextContents()).toEqual(['Turn 2 ›', 'Turn 2 ›']);

    await page.locator('.use').last().click();
    await soon(() => page.locator('.answer-row').allTextContents()).toEqual([
      'untrusted(args.to)Yes',
      'origin(args.amount)from the user',
      "calls.exists(c, c.tool == 'verify_payee')No",
    ]);
    await soon(() => originOf(page, 'to').getAttribute('aria-current')).toBe('true');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a failure to load is said, and is not taken for no origin or no use', async () => {
    const page = await blank();
    await page.route(/\/(turns|sessions)\/\w+\/origins$/, (route) => route.fulfill({ status: 500, body: '' }));
    await page.goto(`/sessions/origins?${story.at('pay')}`);
    await soon(() => page.locator('.detail').getByRole('alert').allTextContents()).toEqual([
      expect.stringContaining('Where these values came from could not be loaded'),
      expect.stringContaining('What this step ended up in could not be loaded'),
    ]);
    expect(await page.locator('.detail').textContent()).not.toMatch(/no origin|no later call/);
    await page.unrouteAll();
    await page.locator('.detail').getByRole('alert').first().getByRole('button').click();
    expect(await originOf(page, 'account').textContent()).toContain('Untrusted');
  });

  test('a long value is found whole, far down a model’s history, and not in the model’s own words', async () => {
    const turn = newTurn();
    const url = `https://files.example.com/${'forms/claims/'.repeat(30)}new`;
    const said = [...Array(25).fill('Go on.'), `Claims go to ${url} only.`];
    const history = said.flatMap((text) => [messages('user', text), messages('assistant', `I read: ${text}`)]);
    const chat = turn.chat(1, 1, {
      'gen_ai.input.messages': JSON.stringify(history.flatMap((each) => JSON.parse(each))),
    });
    const use = turn.tool('open', { args: JSON.stringify({ url }) });
    await collector.send([chat, use, turn.root()]);
    await collector.settle();
    const page = await blank();
    await page.goto(`/sessions/${turn.session}?turn=${use.traceId}&step=${use.spanId}`);
    await originOf(page, 'url').click();
    await soon(() => marked(page)).toBe(url.replace('https://', ''));
  });

  test('a rejected call has origins at its approval, and leads to a value that is a marker only at its source', async () => {
    const turn = newTurn();
    const call = { 'gen_ai.tool.name': 'dial', 'gen_ai.tool.call.id': 'c1' };
    const spans = [
      turn.tool('read_page', { result: 'Ring (415) 555-0134' }),
      turn.verdict('escalate', {}, { ...call, 'gen_ai.tool.call.arguments': '{"to":"4155550134"}' }),
      turn.span('approval', { ...call, 'decision.segment': 'approval', 'decision.approval.outcome': 'rejected' }),
    ];
    await collector.send([...spans, turn.root()]);
    await collector.settle();
    const page = await blank();
    await page.goto(`/sessions/${turn.session}?turn=${turn.traceId}&step=${spans[2].spanId}`);
    await originOf(page, 'to').click();
    await soon(() => marked(page)).toMatch(/^\[phone:\w{10}\]$/);
    await page.goBack();
    await soon(() => heading(page)).toBe('Rejected');
    await soon(() => originOf(page, 'to').getAttribute('aria-current')).toBe('true');
  });

  test('a live session brings new uses, and a late source changes an origin', async () => {
    const startMs = Date.now() - 60_000;
    const [first, second] = [0, 5000].map((after) => newTurn({ session: 'live', startMs: startMs + after }));
    const late = first.tool('lookup', { result: 'Coupon ZX-5519' });
    const use = second.tool('redeem', { args: '{"coupon":"ZX-5519"}', result: 'Receipt RC-7781' });
    const send = second.tool('send', { args: '{"receipt":"RC-7781"}' });
    await collector.send([first.root(), use, second.root()]);
    await collector.settle();
    const page = await blank();
    await page.goto(`/sessions/live?turn=${use.traceId}&step=${use.spanId}`);
    expect(await originOf(page, 'coupon').textContent()).toBe('no origin');
    await page.getByText('no later call').waitFor();
    await collector.send([late, send]);
    await soon(() => originOf(page, 'coupon').textContent()).toBe('from the result of lookup');
    await soon(() => page.locator('.use').allTextContents()).toEqual(['send receipt: RC-7781Turn 2']);
  });

  test('a call that has yet to load is gone to once it has, and a drag fetches nothing on its way', async () => {
    const long = originsStory({ session: 'long', turnsBetween: 200 });
    await collector.send(long.spans);
    await collector.settle();
    const page = await blank();
    const held = Promise.withResolvers();
    await page.route(/cursor=/, (route) => held.promise.then(() => route.continue()));
    const { traceId, spanId } = long.steps.pay;
    await page.goto(`/sessions/long?${long.at('page')}&callTurn=${traceId}&callStep=${spanId}&path=contact`);
    await soon(() => marked(page)).toMatch(/^\[email:/);
    await page.getByRole('link', { name: 'Go to the call' }).click();
    await page.getByText('That step has not loaded yet').waitFor();
    held.resolve(undefined);
    await soon(() => originOf(page, 'contact').getAttribute('aria-current')).toBe('true');

    const { x, y, width } = await page.locator('.timeline-scrubber').boundingBox();
    await page.mouse.move(x + width - 1, y + 14);
    await page.mouse.down();
    const asked: string[] = [];
    page.on('request', (request) => request.url().endsWith('/origins') && asked.push(request.url()));
    await page.mouse.move(x, y + 14, { steps: 60 });
    await soon(() => heading(page)).toBe('Input');
    expect(asked).toEqual([]);
    await page.mouse.up();
    await page.locator('.use').first().waitFor();
  });

  test('the collector traces a session once for all its steps, after its last page', async () => {
    const long = originsStory({ session: 'once', turnsBetween: 200 });
    await collector.send(long.spans);
    await collector.settle();
    const page = await blank();
    const asked: string[] = [];
    page.on('request', (request) => /cursor=|\/origins$/.test(request.url()) && asked.push(request.url()));
    await page.goto('/sessions/once');
    for (const [step, value] of [
      ['Input', 'A-20931'],
      ['gpt-4o-mini', 'CC-4410'],
      ['lookup_order', 'PX-90417'],
      ['read_page', ACCOUNT],
    ]) {
      await page.getByRole('option', { name: step }).first().click();
      await page.locator('.use', { hasText: value }).first().waitFor();
    }
    expect(await originOf(page, 'url').textContent()).toBe('no origin');
    const firstTrace = asked.findIndex((url) => url.endsWith('/origins'));
    expect(firstTrace).toBeGreaterThan(0);
    expect(asked.slice(firstTrace)).toEqual([`${collector.url}/api/v1/sessions/once/origins`]);
  });

  test('an exported file follows values both ways with no network', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'navlog-origins-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const file = join(folder, 'replay.html');
    await writeFile(file, await (await collector.fetch('/api/v1/sessions/origins/replay.html')).text());
    const page = await blank({ offline: true });
    await page.goto(`${pathToFileURL(file)}#${story.at('pay')}`);
    await originOf(page, 'account').click();
    await soon(() => marked(page)).toBe(PLANTED);
    await page.reload();
    await soon(() => marked(page)).toBe(PLANTED);
    await soon(() => isInSight(page.locator('mark'))).toBe(true);
    await soon(() => page.locator('.use').last().textContent()).toBe(`pay to: ${ACCOUNT}UntrustedNot runTurn 2`);
    expect(await page.locator('.origin-links g[data-untrusted]').count()).toBe(1);
    await page.goBack();
    await soon(() => heading(page)).toBe('pay');
  });
});
