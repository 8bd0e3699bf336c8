import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { alertsConfigSchema } from '../../packages/collector/src/features/alerts/config.ts';
import { RuleChecker } from '../../packages/collector/src/features/alerts/watch/rule-checker.ts';
import { ingestRequests } from '../../packages/collector/src/host/ingest-requests.ts';
import { bearer, startInProcess, statusOf } from '../access/harness.ts';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { exportRequest } from '../support/otlp.ts';
import { startReceiver } from './receiver.ts';
import { HOUR, MINUTE, turnAt, turnsAt } from './rig.ts';

describeInBrowser('the alerts page', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  async function open(collector, options = {}) {
    const { page, problems } = await newPage(browser, collector.url, options);
    onTestFinished(() => page.context().close());
    await page.goto('/alerts');
    return { page, problems, list: (name) => page.getByRole('list', { name, exact: true }) };
  }

  /** One alert that has resolved, one that is firing, and a channel that refuses. */
  async function startWithAlerts(laterBlocks = 0) {
    const receiver = await startReceiver();
    receiver.answer = ({ url }) => (url.pathname === '/wecom' ? { body: '{"errcode":93000}' } : undefined);
    const blocks = { type: 'count', where: { outcome: 'deny' }, at_least: 3, window: '15m' };
    const alerts = alertsConfigSchema.parse({
      channels: { 'on-call': receiver.channel('slack'), 风控群: receiver.channel('wecom') },
      rules: [
        { id: 'blocks', name: { en: 'Many blocks', zh: '阻止过多' }, ...blocks },
        { id: 'spend', name: '<b>Spend</b>', type: 'budget', daily: '500 CNY', tz: 'Asia/Shanghai', channels: [] },
      ],
    });
    const collector = await startInProcess();
    onTestFinished(collector.stop);
    await collector.host.background.stop();
    const store = { ...collector.host, config: { ...collector.host.config, alerts } };
    const nowMs = Date.now();
    const spans = [...turnsAt(4, nowMs - 3 * HOUR), ...turnsAt(3, nowMs - MINUTE), ...turnAt(nowMs - MINUTE, 'allow')];
    await ingestRequests(store, [{ signal: 'traces', encoding: 'json', body: Buffer.from(exportRequest(spans)) }]);
    const checker = new RuleChecker(store);
    for (const agoMs of [3 * HOUR, 2.5 * HOUR, 0]) await checker.check(nowMs - agoMs);
    if (laterBlocks > 0) {
      const body = Buffer.from(exportRequest(turnsAt(laterBlocks, nowMs - MINUTE)));
      await ingestRequests(store, [{ signal: 'traces', encoding: 'json', body }]);
      await checker.check(nowMs);
    }
    const watching = await startInProcess({ db: store.config.db, alerts });
    onTestFinished(watching.stop);
    return watching;
  }

  test('a firing alert tells the figure at which it fired from today’s', async () => {
    const collector = await startWithAlerts(2);
    const { list } = await open(collector);
    await expect
      .poll(() => list('Firing now').innerText())
      .toMatch(/When it fired: 3 requests in the last 15 min.*Now: 5 requests in the last 15 min/s);
  });

  test('shows rules, what is firing, history and deliveries, and leads to the sessions counted', async () => {
    const collector = await startWithAlerts();
    const { page, problems, list } = await open(collector);
    await list('Firing now').getByText('Delivered').waitFor();
    await list('Channels').getByText('Refused with code 93000').waitFor();
    await list('History').getByText('Will retry').first().waitFor();
    expect(await list('History').innerText()).toMatch(
      /Many blocks\s+Resolved.*When it fired: 4 requests in the last 15 min.*lasted 30 min/s,
    );
    expect(await list('Rules').innerText()).toMatch(
      /Many blocks\s+Firing.*Tells on-call, 风控群\s+<b>Spend<\/b>\s+Quiet/s,
    );
    expect(await axeViolations(page)).toEqual([]);
    await list('Firing now').getByRole('link', { name: '3 requests in the last 15 min' }).click();
    await expect.poll(() => page.locator('main a[href*="sessions/s-"]').count()).toBe(3);
    expect(problems).toEqual([]);

    const token = await collector.token('dashboard');
    await expect.poll(() => statusOf(collector.url, 'GET /api/v1/alerts')).toBe(401);
    const phone = await open(collector, {
      locale: 'zh-CN',
      colorScheme: 'dark',
      viewport: { width: 375, height: 740 },
      extraHTTPHeaders: bearer(token),
    });
    await phone.list('历史记录').getByText('最近 15 分钟内有 4 次请求').waitFor();
    expect(await phone.list('正在告警').innerText()).toMatch(
      /阻止过多\s+告警中.*15 分钟内达到 3 次请求（裁决结果：阻止）/s,
    );
    expect(await phone.page.locator('main a').count()).toBe(0);
    expect(await phone.page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(375);
    expect(await axeViolations(phone.page)).toEqual([]);
  }, 120_000);

  test('says how to begin when there are no rules', async () => {
    await using collector = await startInProcess();
    const { page } = await open(collector);
    await page.getByText('No alert rules yet').waitFor();
    await page.getByText('No alert has resolved').waitFor();
    expect(await axeViolations(page)).toEqual([]);
  });
});
