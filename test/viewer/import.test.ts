import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { exportRequest, hex, newTurn } from '../support/otlp.ts';

const DAY = 86_400_000;
const METRICS = JSON.stringify({ resourceMetrics: [{ scopeMetrics: [{ metrics: [{ name: 'up' }] }] }] });
const good = (input = 'Where is my parcel?', options = {}) => exportRequest([newTurn(options).root(input)]);
const webServer = () => exportRequest([newTurn().span('GET /health', {}, { parentSpanId: undefined })]);
const logs = () => JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ traceId: hex(16) }] }] }] });
const withSpan = (span) => JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });

describeOnEachDatabase('an import', (newDatabase) => {
  let collector: TestCollector;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY, config: { retention: '30d' } });
  });
  afterAll(() => collector?.stop());

  async function reasonsFor(body, language = 'en') {
    const headers = { 'content-type': 'application/octet-stream', 'accept-language': language };
    const answer = await (await collector.fetch('/api/v1/import', { method: 'POST', body, headers })).json();
    return answer.problems ?? [answer.message];
  }

  test.each([
    ['an empty file', () => '', 'It is empty', '文件是空的'],
    ['{}', () => '{}', 'it holds no spans', '文件中没有 span'],
    ['metrics', () => METRICS, 'only metrics', '只有指标'],
    [
      'a web server’s spans',
      webServer,
      'no session came of it: its spans show no agent',
      '没有生成任何会话：这些 span',
    ],
    ['logs alone', logs, 'no session came of it: it holds only logs', '文件中只有日志'],
    ['traces past retention', () => good('Old', { startMs: Date.now() - 40 * DAY }), 'retention', '早于保留期限'],
  ])('of %s says why no session came of it', async (_, file, english, chinese) => {
    expect(await reasonsFor(file())).toEqual([expect.stringContaining(english)]);
    expect(await reasonsFor(file(), 'zh')).toEqual([expect.stringContaining(chinese)]);
    const { stderr } = await collector.navlog(['import'], file());
    expect(stderr).toContain(english);
  });

  test('has no complaint when a trace becomes a turn only in a later part of the file', async () => {
    const turn = newTurn();
    const parts = [...Array.from({ length: 501 }, () => turn.span('SELECT')), turn.root()];
    expect(await reasonsFor(parts.map((span) => exportRequest([span])).join('\n'))).toEqual([]);
  });

  test('gives no reason in English to someone who reads Chinese', async () => {
    const ids = { traceId: hex(16), spanId: hex(8) };
    const nested = (depth) => (depth === 0 ? { stringValue: 'x' } : { arrayValue: { values: [nested(depth - 1)] } });
    const version = (key, value) =>
      JSON.stringify({ resourceSpans: [{ resource: { attributes: [{ key, value }] }, scopeSpans: [] }] });
    const files = [
      'order,amount\n1,2',
      '{"resourceSpans": [',
      '{"resourceSpans": [}]}',
      '{"resourceSpans": 7}',
      '{"resourceSpans": [7]}',
      '{"resourceSpans": [{"things": [1]}]}',
      '{"name": "my-package"}',
      '{"订单": 1}',
      '[{"traceId": "a", "id": "b"}]',
      '{"data": null, "errors": []}',
      '{"traces": [], "metrics": {}}',
      '{"context": {"trace_id": "0x1"}}',
      '{"spans": []}',
      '{"error": "not found"}',
      `[${good()}, {"a":`,
      withSpan(7),
      withSpan({ ...ids, traceId: 'abc' }),
      withSpan({ ...ids, name: 7 }),
      withSpan({ ...ids, attributes: [{ key: 'deep', value: nested(70) }] }),
      version('navlog.export.version', { intValue: '99' }),
      version('navlog.export.version', { intValue: '2' }),
      version('navlog.export.end', { boolValue: true }),
      gzipSync(good()).subarray(0, 40),
      Buffer.from([0, 0, 0, 9, 1, 2]),
      Buffer.from([0x0a, 0x7f, 0x12, 0x01]),
    ];
    for (const file of files) {
      const reasons = await reasonsFor(file, 'zh');
      expect(reasons, String(file)).not.toEqual([]);
      for (const reason of reasons) expect(reason).not.toMatch(/[a-z]+ [a-z]{2,}\b/);
    }
  });

  describeInBrowser('in the viewer', () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await openBrowser();
    });
    afterAll(() => browser?.close());

    test('reports on each file, and a bad one stops none after it', async () => {
      const { page, problems } = await newPage(browser, collector.url);
      await page.goto('/sessions');
      const files = {
        'empty.json': '',
        'braces.json': '{}',
        'web.json': webServer(),
        'good.json': good('Last of four'),
      };
      await page
        .locator('input[type=file]')
        .setInputFiles(
          Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
        );
      await page.getByRole('link', { name: /Last of four/ }).waitFor();
      await page.getByText('from good.json').waitFor();
      const notices = await page
        .locator('main .notice')
        .evaluateAll((all) => all.map((notice) => [notice.dataset.tone, notice.textContent]));
      expect(notices).toEqual([
        ['deny', 'The import of empty.json failed. It is empty.'],
        ['escalate', expect.stringMatching(/^Nothing was imported from braces.json.*no spans/)],
        ['escalate', expect.stringMatching(/^Imported 1 span.*web.json.*no session came of it/)],
        ['allow', expect.stringMatching(/^Imported 1 span and 0 log records from good.json/)],
      ]);
      expect(problems).toEqual([]);
    });
  });
});
