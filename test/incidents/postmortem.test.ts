import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { marked } from 'marked';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FINDING_KINDS } from '../../packages/collector/src/model/turn.ts';
import { FINDING_STORIES, WRONGFUL_REFUND } from '../../packages/demo/src/index.ts';
import { axeViolations, describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import type { TestCollector } from '../support/collector.ts';
import { startDemoCollector, useDemoClock } from '../support/demo.ts';
import { newTurn } from '../support/otlp.ts';
import { openWith } from './open-incident.ts';

const MARKUP = '</script><script>window.ran=1</script><!--<script><img src=x onerror="window.ran=1">![x](/pixel.png)';
const CHINESE_PHONE = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } };

const textOf = (locator) => expect.poll(() => locator.textContent());
const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });

describeInBrowser('a postmortem', () => {
  let collector: TestCollector;
  let browser: Browser;

  /** Chooses a format in the open export menu, and returns where the file was saved. */
  async function download(page, format) {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: format }).click(),
    ]);
    const path = join(collector.dir, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  useDemoClock();
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startDemoCollector(), openBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  // The other kinds take someone who tampers with the record, or an outage, and the demo has neither.
  test.each(FINDING_KINDS.filter((kind) => !['conflicting_record', 'late_decision', 'agent_gave_up'].includes(kind)))(
    'the demo holds an example of %s',
    async (finding) => {
      const { sessions } = await collector.get('sessions', { finding });
      expect(sessions.map(({ id }) => id)).toContain(FINDING_STORIES[finding]);
    },
  );

  test('in Chinese on a phone: the cause is suggested, a failed save loses nothing, and deleting asks first', async () => {
    const { page, problems } = await signedInPage(browser, collector, CHINESE_PHONE);
    const isSound = async () => {
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
    };
    await page.goto('/incidents');
    await page.getByText('还没有事故').waitFor();
    await isSound();

    await page.goto(`/sessions/${FINDING_STORIES.denied_call_retried}`);
    await button(page, '新建事故记录').click();
    await page.getByRole('radio', { name: /已落实但被绕过 建议/ }).check();
    await expect.poll(async () => (await collector.get('incidents')).counts.bypassed).toBe(1);
    await page.route('**/api/v1/incidents/*', (route) => route.abort(), { times: 1 });
    await field(page, '事情经过').fill('一张券被拆成了两张');
    await field(page, '事情经过').blur();
    await textOf(page.getByRole('alert')).toContain('未能保存');
    await isSound();
    await button(page, '重试').click();
    await page.getByText('已保存').waitFor();

    await button(page, '导出').click();
    const report = readFileSync(await download(page, 'Markdown 报告'), 'utf8');
    expect(report).toMatch(/^# 事故报告.*一张券被拆成了两张.*已落实但被绕过.*修改参数重试.*## 时间线/s);

    await page.goto(`/incidents?q=${encodeURIComponent('拆成')}`);
    await page.getByRole('link', { name: /拆成了两张/ }).waitFor();
    await isSound();
    await page.getByRole('link', { name: /拆成了两张/ }).click();
    await button(page, '删除事故记录').click();
    await button(page.getByRole('dialog'), '删除').click();
    await page.getByText('还没有事故').waitFor();
    await page.goto('/incidents/gone');
    await page.getByText('没有这个事故').waitFor();
    expect(problems).toEqual([]);
    await page.context().close();
  });

  test('markup stays text on the incident page and in both exports', async () => {
    const { incident, change, pin, toolId } = await openWith(collector, {
      session: MARKUP,
      input: MARKUP,
      agent: MARKUP,
    });
    await change({ summary: MARKUP, remedy: MARKUP });
    await pin(toolId, MARKUP);
    const { page, problems } = await signedInPage(browser, collector);
    const isInert = async () => {
      await textOf(page.getByRole('heading', { level: 1 })).toBe(MARKUP);
      expect(await page.evaluate('[window.ran, document.images.length]')).toEqual([undefined, 0]);
    };
    await page.goto(`/incidents/${incident.id}`);
    await isInert();
    await button(page, 'Export').click();
    const rendered = marked.parse(readFileSync(await download(page, 'Markdown report'), 'utf8'));
    expect(rendered).toContain('window.ran=1');
    expect(rendered).not.toMatch(/<(script|img|!--)/);

    await page.goto(pathToFileURL(await download(page, 'HTML replay')).href);
    await isInert();
    expect(problems).toEqual([]);
    // Even a script that got in would not run.
    await page.evaluate(
      'document.body.append(Object.assign(document.createElement("script"), { text: "window.ran=1" }))',
    );
    await isInert();
    await page.context().close();
  });

  test('a session with no incident can be exported too', async () => {
    const turn = newTurn();
    await collector.send([turn.tool(), turn.root()]);
    const { page } = await signedInPage(browser, collector);
    await page.goto(`/sessions/${turn.session}`);
    await button(page, 'Export').click();
    const report = readFileSync(await download(page, 'Markdown report'), 'utf8');
    expect(report).toMatch(/^# Session report.*Where is my order\?/s);
    await page.goto(pathToFileURL(await download(page, 'HTML replay')).href);
    await textOf(page.getByRole('heading', { level: 1 })).toBe('Where is my order?');
    expect((await collector.get('incidents', { session: turn.session })).incidents).toEqual([]);
    await page.context().close();
  });

  // Last, because it stops the collector.
  test('from a phone number to the wrong step in three clicks, to a report, to a replay with no collector', async () => {
    const { page, problems } = await signedInPage(browser, collector);
    const step = page.getByRole('tabpanel');
    await page.goto('/sessions');

    await page.getByRole('searchbox').click();
    await page.keyboard.type('138 0013 8000\n');
    await expect.poll(() => page.getByRole('list', { name: 'Sessions' }).getByRole('link').count()).toBe(2);
    await page.getByRole('link', { name: /humidifier/ }).click();
    // The timeline's one pointer surface lies over its marks. The last call of the session is the refund.
    await page.locator('.lanes-mark:has([data-tone="tool"])').last().click({ force: true });
    await textOf(step).toMatch(/^refund.*other_account/);

    await button(page, 'Pin').click();
    await expect.poll(() => page.evaluate('document.activeElement.tagName')).toBe('TEXTAREA');
    await page.keyboard.type('Paid to another account.');
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole('link', { name: /^Incident\b/ }).click();
    await expect.poll(() => field(page, 'Title').inputValue()).toContain('humidifier');
    expect(await field(page, 'Note').inputValue()).toBe('Paid to another account.');
    await page.getByRole('radio', { name: /Never designed Suggested/ }).check();
    await field(page, 'Title').fill('Refund paid to a stranger');
    await field(page, 'What happened').fill(`${WRONGFUL_REFUND.phone} never asked for it.`);
    await button(page, 'Export').click();
    const report = readFileSync(await download(page, 'Markdown report'), 'utf8');
    const replayPath = await download(page, 'HTML replay');
    expect(await axeViolations(page)).toEqual([]);
    expect(await page.getByRole('link', { name: 'Back-test a policy' }).getAttribute('href')).toBe(
      `/policies/backtest?session=${WRONGFUL_REFUND.session}`,
    );

    expect(report).toMatch(/^# Incident report: Refund paid to a stranger\n/);
    expect(report).toMatch(/`\[phone:\w{10}\]` never asked for it\..*Never designed.*> Paid to another account\./s);
    expect(report).toMatch(/### Turn 2.*\*\*Allowed\*\* `refund` · Rule: `small-refund`.*other_account.*← pinned/s);
    expect(report + readFileSync(replayPath, 'utf8')).not.toMatch(/13800138000|5555 ?5555/);

    await page.goto(`/incidents?q=${WRONGFUL_REFUND.phone}`);
    await page.getByRole('link', { name: /Refund paid to a stranger/ }).waitFor();
    expect(await axeViolations(page)).toEqual([]);

    await page.goto('about:blank');
    await collector.kill();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(replayPath).href);
    await textOf(step).toMatch(/^refund.*Paid to another account\..*other_account/);
    await textOf(page.getByRole('main')).toMatch(/Refund paid to a stranger.*Never designed/);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('ArrowRight');
    await textOf(step).toContain('Context');
    await page.getByRole('tab', { name: 'Spans' }).click();
    await textOf(step).toContain('execute_tool refund');
    expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([pathToFileURL(replayPath).href]);
    expect(problems).toEqual([]);
  }, 180_000);
});
