import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { navlog, startCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

const WEEK = { period: '2025-12-01..2025-12-07', tz: 'Asia/Shanghai' };
const FLAGS = ['stats', '--period', WEEK.period, '--tz', WEEK.tz];
const FORMULAS = ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =2', '＝3', 'a;=4'];
const ESCAPES = '\u001b[2J\u009b31m\u202eevil';

const startMs = Date.parse('2025-12-02T16:30:00Z');
const turn = newTurn({ user: 'u-1', startMs });
const [block, pass] = [turn.verdict('deny', { rule: 'limit' }), turn.verdict('allow', { tool: 'search' })];
const marksPath = `turns/${turn.traceId}/wrong-blocks`;
let collector: Awaited<ReturnType<typeof startCollector>>;

beforeAll(async () => {
  collector = await startCollector({
    config: { dashboard: { rules: { limit: { en: 'Refund limit', zh: '退款上限' } } } },
  });
  const odd = newTurn({ user: 'u-2', startMs });
  const refusals = [...FORMULAS, ESCAPES].map((rule) => odd.verdict('deny', { rule }));
  await collector.send([turn.chat(), block, pass, turn.root(), ...refusals, odd.root()]);
  await collector.settle();
});
afterAll(() => collector.stop());

async function auditActions() {
  const db = await openDatabase(collector.db);
  const rows = await db.read
    .selectFrom('audit_log')
    .select('action')
    .execute()
    .finally(() => db.close());
  return rows.map(({ action }) => action);
}

describe('the CSV', () => {
  test('is UTF-8 with a BOM, in the language and zone asked for, and is audited', async () => {
    const response = await collector.fetch(
      `/api/v1/dashboard.csv?${new URLSearchParams({ ...WEEK, lang: 'zh', rule: 'limit' })}`,
    );
    expect(response.headers.get('content-disposition')).toContain('navlog-dashboard-2025-12-01-to-2025-12-07.csv');
    const text = Buffer.from(await response.arrayBuffer()).toString();
    expect(text).toMatch(/^\ufeff"分区","名称","显示名称".*"费用 \(USD\)"\r\n"筛选条件","rule: limit"/);
    expect(text).toContain('"本期","Asia/Shanghai",,"2025-12-01 00:00","2025-12-08 00:00",1,1,1,0,1,0,0,');
    expect(text).toMatch(/"规则","limit","退款上限",,,1,,,,1,0,0,.*"2025-12-03 00:30"/);
    expect(await auditActions()).toContain('export.csv');
  });

  test('has no cell that a spreadsheet would read as a formula', async () => {
    const text = await (await collector.fetch(`/api/v1/dashboard.csv?${new URLSearchParams(WEEK)}`)).text();
    const names = [...text.matchAll(/^"Rule","([^"]*)"/gm)].map(([, name]) => name);
    expect(names).toHaveLength(FORMULAS.length + 2);
    expect(names).toContain("'=1+1");
    expect(names.filter((name) => /^\s*[=+@＝-]/.test(name))).toEqual([]);
  });
});

describe('navlog stats', () => {
  test('prints the figures as plain text, with no escape from a trace', async () => {
    const { code, stdout } = await collector.navlog(FLAGS);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^2025-12-01 00:00 to 2025-12-08 00:00 \(Asia\/Shanghai\), 2 sessions/);
    expect(stdout).toMatch(/90\.9% \(10 of 11\) +- {2}Checks intercepted/);
    expect(stdout).toContain('\\u001b[2J');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });

  test('prints what the API answers, under the same filters', async () => {
    const { stdout } = await collector.navlog([...FLAGS, '--json', '--user', 'u-2']);
    expect(JSON.parse(stdout)).toEqual(await collector.get('dashboard', { ...WEEK, user: 'u-2', limit: 10 }));
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });

  test('names the flag that is wrong', async () => {
    const { code, stderr } = await navlog(['stats', '--min-cost', 'lots']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('--min-cost: ')]);
  });
});

test.each([
  [{ period: 'fortnight' }, /period: must be today/],
  [{ period: '2025-02-30..2025-03-01' }, /2025-02-30 is not a date/],
  [{ period: '2025-03-02..2025-03-01' }, /must begin before it ends/],
  [{ period: '9999d' }, /1,100 days long at most/],
  [{ tz: 'Mars/Olympus' }, /tz: must be an IANA time zone/],
])('refuses %o and says why', async (query, message) => {
  const response = await collector.fetch(`/api/v1/dashboard?${new URLSearchParams(query)}`);
  expect([response.status, (await response.json()).message]).toEqual([400, expect.stringMatching(message)]);
});

test('the facets name what was seen, and no user', async () => {
  const facets = await collector.get('facets');
  expect(facets).toMatchObject({
    agent: ['support'],
    model: ['gpt-4o-mini'],
    tool: ['lookup', 'search'],
    currency: ['USD'],
  });
  expect(JSON.stringify(facets)).not.toContain('u-1');
});

describe('marking a block as wrong', () => {
  const markedWrong = async () => (await collector.get('dashboard', { ...WEEK, rule: 'limit' })).rules[0].markedWrong;

  test('counts once, and can be taken back', async () => {
    await collector.post(marksPath, { stepId: block.spanId, wrong: true });
    expect(await collector.post(marksPath, { stepId: block.spanId, wrong: true })).toEqual({ stepIds: [block.spanId] });
    expect(await markedWrong()).toBe(1);
    expect(await collector.get('wrong-blocks', { rule: 'limit' })).toMatchObject({
      total: 1,
      blocks: [{ sessionId: turn.session, stepId: block.spanId }],
    });
    await collector.post(marksPath, { stepId: block.spanId, wrong: false });
    expect(await markedWrong()).toBe(0);
    expect((await auditActions()).filter((action) => action.startsWith('block.'))).toEqual([
      'block.marked_wrong',
      'block.unmarked',
    ]);
  });

  test('is refused for any other step', async () => {
    for (const stepId of [pass.spanId, 'none'])
      await expect(collector.post(marksPath, { stepId, wrong: true })).rejects.toThrow(/400.*Only a block/);
  });

  test('is erased with its session, which leaves the dashboard too', async () => {
    const doomed = newTurn({ user: 'u-9', startMs });
    const verdict = doomed.verdict('deny', { rule: 'limit' });
    await collector.send([verdict, doomed.root()]);
    await collector.settle();
    await collector.post(`turns/${doomed.traceId}/wrong-blocks`, { stepId: verdict.spanId, wrong: true });
    expect(await markedWrong()).toBe(1);
    await collector.post('erasures', { user: 'u-9', confirm: true });
    expect(await collector.get(`turns/${doomed.traceId}/wrong-blocks`)).toEqual({ stepIds: [] });
    expect((await collector.get('dashboard', { ...WEEK, rule: 'limit' })).rules).toMatchObject([
      { deny: 1, markedWrong: 0 },
    ]);
  });
});
