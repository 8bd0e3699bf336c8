import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { ROOT, startCollector, type TestCollector } from '../support/collector.ts';
import { messages, newTurn } from '../support/otlp.ts';
import { refundStory } from './replay-story.ts';

const MARKUP = '<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>![x](/pixel.png)';

function turnFullOfMarkup() {
  const turn = newTurn({ session: MARKUP, user: MARKUP, agent: MARKUP });
  const json = JSON.stringify({ [MARKUP]: [MARKUP] });
  const spans = [
    turn.chat(1, 1, { 'gen_ai.request.model': MARKUP, 'gen_ai.input.messages': messages(MARKUP, MARKUP) }),
    turn.span('plan', {
      'decision.segment': 'plan',
      'decision.plan.steps': JSON.stringify([{ id: '1', title: MARKUP }]),
      'decision.plan.summary': MARKUP,
    }),
    turn.verdict('deny', { tool: MARKUP, rule: MARKUP }, { 'decision.verdict.reason': MARKUP }),
    turn.tool(MARKUP, { args: json, result: MARKUP }, { [MARKUP]: MARKUP }),
    turn.root(MARKUP, MARKUP),
  ];
  return { traceId: turn.traceId, spans };
}

async function expectMarkupAsTextAtEveryStep(page) {
  const steps = Number(await page.getByRole('slider').getAttribute('aria-valuemax'));
  expect(steps).toBe(6);
  await page.keyboard.press('Home');
  for (const tab of [...Array(steps).fill('Step'), 'Findings', 'Spans']) {
    await page.getByRole('tab', { name: tab }).dispatchEvent('click');
    await expect.poll(() => page.getByRole('tabpanel').textContent()).toContain(MARKUP);
    await expect.poll(() => page.getByText('Loading…').count()).toBe(0);
    expect(await page.locator('#app img, #app script').count()).toBe(0);
    await page.keyboard.press('ArrowRight');
  }
  expect(await page.evaluate('window.ran')).toBeUndefined();
}

describeInBrowser('the viewer', () => {
  let collector: TestCollector;
  let browser: Browser;
  const story = refundStory();
  const hostile = turnFullOfMarkup();

  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    await collector.send([...story.spans, ...hostile.spans]);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  test('keeps markup in a trace as text, under a strict policy', async () => {
    const { page, problems } = await newPage(browser, collector.url);
    const policy = (await page.goto(`/sessions?agent=${encodeURIComponent(MARKUP)}`)).headers()[
      'content-security-policy'
    ];
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toContain('unsafe');
    await page.getByRole('link', { name: MARKUP }).click();
    await expectMarkupAsTextAtEveryStep(page);
    expect(problems).toEqual([]);
    await page.context().close();
  });

  test('replays from one file, with no request and no link', async () => {
    const { traceId } = hostile;
    const turn = await collector.get(`turns/${traceId}`, { messages: true });
    const data = {
      id: MARKUP,
      turns: [turn],
      spans: { [traceId]: await collector.get(`turns/${traceId}/spans`) },
      language: 'en',
      incident: {
        title: MARKUP,
        cause: 'not_enforced',
        remedy: MARKUP,
        summary: 'Called [phone:k3j9x2m4qa]',
        pins: [{ traceId, stepId: turn.steps[3].id, note: 'Start here' }],
      },
    };
    const built = (name) => readFileSync(join(ROOT, 'packages/viewer/dist/offline', name), 'utf8');
    const file = join(collector.dir, 'replay.html');
    writeFileSync(
      file,
      `<!doctype html><meta charset="utf-8"><style>${built('replay.css')}</style><div id="app"></div>
      <script type="application/json" id="navlog-data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
      <script>${built('replay.js')}</script>`,
    );
    const { page, problems } = await newPage(browser, collector.url, { locale: 'zh-CN' });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    expect(await page.getByRole('article').innerText()).toMatch(/Blocked.*Start here/s);
    expect(await axeViolations(page)).toEqual([]);
    await expectMarkupAsTextAtEveryStep(page);
    expect(await page.locator('a').count()).toBe(0);
    expect([requests, problems]).toEqual([[pathToFileURL(file).href], []]);
    await page.context().close();
  });

  test('opens the list and then a replay with under 150 kB of gzipped script', async () => {
    const { page } = await newPage(browser, collector.url);
    const scripts = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
    await page.goto('/');
    await page.getByRole('link', { name: /kettle/ }).click();
    // Other pages put these into the replay, so their scripts come last.
    for (const name of ['Export', 'Pin']) await page.getByRole('button', { name, exact: true }).waitFor();
    await page.removeAllListeners('response', { behavior: 'wait' });
    const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    expect(bytes).toBeGreaterThan(20_000);
    expect(bytes).toBeLessThan(150_000);
    await page.context().close();
  });

  test.each([
    ['en-US', 'light', 1360],
    ['zh-CN', 'dark', 360],
  ])('passes axe and fits the window in %s, %s, %d wide', async (locale, colorScheme, width) => {
    const { page, problems } = await newPage(browser, collector.url, {
      locale,
      colorScheme,
      viewport: { width, height: 860 },
    });
    async function check() {
      await expect.poll(() => page.locator('.state-loading').count()).toBe(0);
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
    }
    await page.goto('/sessions');
    await page.getByRole('link', { name: /kettle/ }).waitFor();
    await check();
    await page.getByRole('link', { name: /kettle/ }).click();
    await page.getByRole('slider').waitFor();
    for (const key of [']', 'ArrowRight']) await page.keyboard.press(key);
    await check();
    await page.keyboard.press('n');
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      await check();
    }
    expect(problems).toEqual([]);
    await page.context().close();
  });

  test('remembers the language and the theme', async () => {
    const { page } = await newPage(browser, collector.url);
    await page.goto('/sessions');
    await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
    await page.getByRole('button', { name: '中文' }).click();
    await page.getByRole('heading', { name: '会话' }).waitFor();
    await page.reload();
    await page.getByRole('heading', { name: '会话' }).waitFor();
    expect(await page.evaluate('[document.documentElement.lang, getComputedStyle(document.body).colorScheme]')).toEqual(
      ['zh-CN', 'dark'],
    );
    await page.context().close();
  });

  test('works under a path prefix', async () => {
    await using mounted = await startCollector({ args: ['--base-path', '/navlog'] });
    const { origin } = new URL(mounted.url);
    await mounted.send(story.spans);
    const { page, problems } = await newPage(browser, origin);
    const paths = [];
    page.on('request', (request) => request.url().startsWith('http') && paths.push(new URL(request.url()).pathname));
    await page.goto('/navlog/');
    await page.getByRole('link', { name: /kettle/ }).click();
    await page.getByRole('slider').waitFor();
    await page.reload();
    await page
      .getByRole('article')
      .getByRole('link', { name: /^\[phone:/ })
      .click();
    await page.getByRole('link', { name: /kettle/ }).waitFor();
    expect([paths.filter((path) => !path.startsWith('/navlog/')), problems]).toEqual([[], []]);
    await page.context().close();
  });
});
