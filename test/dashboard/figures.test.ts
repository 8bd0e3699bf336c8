import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { EARLY_WEEK, PLANS, record, WEEK } from './shop.ts';

const share = (part: number, whole: number) => ({ part, whole });
const NO_RATE = share(0, 0);

describeOnEachDatabase("a shop's figures", (newDatabase) => {
  let collector: Awaited<ReturnType<typeof startCollector>>;
  beforeAll(async () => {
    const config = { dashboard: { currency: 'CNY', rates: { USD: 7 } } };
    collector = await startCollector({ db: await newDatabase(), config, env: SHARED_KEY });
    await record(collector);
  });
  afterAll(() => collector?.stop());

  const read = (query = {}) => collector.get('dashboard', { ...WEEK, ...query });
  /** The rows by section and name, without their empty cells. */
  async function csv(query = {}) {
    const response = await collector.fetch(`/api/v1/dashboard.csv?${new URLSearchParams({ ...WEEK, ...query })}`);
    const [header, ...rows] = (await response.text())
      .trim()
      .split('\r\n')
      .map((line) => JSON.parse(`[${line.replace(/,(?=,|$)/g, ',null')}]`));
    const filled = (row) =>
      Object.fromEntries(header.map((name, at) => [name, row[at]]).filter(([, cell]) => cell !== null));
    return Object.fromEntries(rows.map((row) => [`${row[0]} ${row[1]}`, filled(row)]));
  }
  const stats = async (...flags) => (await collector.navlog(['stats', '--tz', 'UTC', '--period', ...flags])).stdout;

  test.each([
    [{ rule: 'limit' }, 18, 1],
    [{ category: 'money' }, 18, 1],
    [{ outcome: 'deny' }, 20, 1],
    [{ tool: 'refund' }, 20, 1],
    [{ risk: 'write' }, 20, 1],
    [{ policyVersion: 'v1' }, 22, 1],
    [{ approval: 'approved' }, 1, 0],
  ])('under %o, interceptions are a share of all requests and checks', async (filter, now, before) => {
    const { current, previous, series, taskTypes, outOf } = await read(filter);
    expect(outOf).toEqual({ turns: 40, checks: 46 });
    expect(current.rates).toMatchObject({ interceptedTurns: share(now, 40), interceptedChecks: share(now, 46) });
    expect(previous.rates.interceptedTurns).toEqual(share(before, 20));
    expect(series.map(({ rates }) => rates.interceptedTurns.whole)).toEqual([0, 18, 2, 2, 18, 0, 0]);
    expect(taskTypes.find(({ name }) => name === 'refund').rates.interceptedTurns.whole).toBe(22);
  });

  test('the other filters still narrow the denominator', async () => {
    expect((await read({ rule: 'limit', agent: 'support' })).current.rates.interceptedTurns).toEqual(share(18, 23));
  });

  test('a rate that the filter decides is not given', async () => {
    const allowed = await read({ outcome: 'allow' });
    expect(allowed.omitted).toEqual(expect.arrayContaining(['deny', 'escalate', 'would_block', 'wait']));
    expect(allowed.current.rates).toMatchObject({ interceptedTurns: NO_RATE, autonomy: NO_RATE });
    expect((await read({ approval: 'approved' })).current.rates.approval).toEqual(NO_RATE);
    expect((await read({ status: 'completed' })).current.rates.completion).toEqual(NO_RATE);
    expect((await read({ tool: 'lookup' })).current.rates.autonomy).toEqual(share(23, 24));

    const rows = await csv({ outcome: 'allow' });
    expect(rows['This period UTC']).toMatchObject({ Allowed: 23 });
    expect(Object.keys(rows['This period UTC']).join()).not.toMatch(/Blocked|Interception|Autonomy/);
    expect(rows['This period, without the filters on checks UTC']).toMatchObject({ Requests: 40, Checks: 46 });
    const text = await stats(WEEK.period, '--outcome', 'allow');
    expect(text).toContain('out of 46 in 40 requests');
    expect(text).not.toMatch(/Blocked|intercepted|Autonomy/);
  });

  test.each([
    [{}, null],
    [{ rule: 'large' }, null],
    [{ agent: 'support' }, null],
    [{ agent: 'sales' }, '2025-12-06T10:03:30.000Z'],
    [EARLY_WEEK, '2025-11-27T10:00:00.000Z'],
    [{ period: '2025-11-20..2025-11-30' }, '2025-11-27T10:00:00.000Z'],
  ])('under %o, a first recording that spoils the comparison is %s', async (query, firstRecordedAt) => {
    expect((await read(query)).comparison).toEqual({ isFair: firstRecordedAt === null, firstRecordedAt });
  });

  test('the reports give no figure of a period that is no fair comparison', async () => {
    expect((await read({ environment: 'staging' })).comparison).toEqual({ isFair: false, firstRecordedAt: null });
    const previous = (await csv(EARLY_WEEK))['Previous period UTC'];
    expect(previous['Display name']).toBe('No fair comparison');
    expect(previous.Requests).toBeUndefined();
    const text = await stats(EARLY_WEEK.period);
    expect(text).toContain('No fair comparison: recording began on 2025-11-27 10:00.');
    expect(text).toMatch(/ 20 +- {2}Requests\n/);
  });

  test('the CSV names every row, in its language', async () => {
    const rows = await csv({ lang: 'zh' });
    const keys = ['工具 (none)', '规则 (none)', '任务类型 (none)', '规则 budget-turn-cost', '风险 write'];
    expect(keys.map((key) => rows[key].显示名称)).toEqual([
      '消息（非工具）',
      '未注明规则',
      '未注明任务类型',
      '单次请求的费用上限',
      '写入',
    ]);
  });

  test('money at stake ranks the rules, and is never converted', async () => {
    const { atStake, stakeCurrencies, rules } = await read();
    expect(stakeCurrencies).toEqual(['CNY', 'USD']);
    expect(atStake).toEqual({
      deny: { checks: 18, actions: 18, amounts: { CNY: 1800 } },
      escalate: { checks: 2, actions: 2, amounts: { CNY: 8000.5 } },
      intercepted: { checks: 20, actions: 20, amounts: { CNY: 9800.5 } },
      would_block: { checks: 1, actions: 1, amounts: { USD: 20000 } },
    });
    expect(rules.map(({ name }) => name)).toEqual(['large', 'limit', 'budget-turn-cost', 'trial']);
    expect((await csv())['Rule limit']).toMatchObject({
      'Blocked: actions with a value': 18,
      'Blocked: at stake (CNY)': 1800,
    });
    const text = await stats(WEEK.period);
    expect(text).toContain('1,800 CNY (18 actions)  Blocked');
    expect(text).toMatch(/8,000\.5 CNY \(2 actions\) +- {2}large\n.* limit\n/);
  });

  test('response times say how many were measured, and an unknown one is not zero', async () => {
    const row = (name, total, measured, medianMs, p95Ms) => ({ name, total, measured, medianMs, p95Ms });
    expect((await read()).responseTimes).toEqual({
      agent: [row('support', 23, 23, 2000, 2000), row('sales', 17, 17, 900, 900)],
      model: [row('gpt-4o-mini', 40, 40, 300, 300)],
      tool: [row('search', 17, 17, 90, 170), row('lookup', 23, 23, 40, 40), row('refund', 1, 0, null, null)],
    });
    const rows = await csv();
    expect(rows['Response time by tool search']).toMatchObject({
      'Median time (seconds)': 0.09,
      '95th percentile (seconds)': 0.17,
    });
    expect(Object.values(rows['Response time by tool refund'])).toEqual(['Response time by tool', 'refund', 1, 0]);
    expect(await stats(WEEK.period)).toMatch(/0\.09 s +0\.17 s +17 of 17 {2}search\n.*\n +- +- +0 of 1 {2}refund/);
  });
});

describeOnEachDatabase('a recording that began late in the previous period', (newDatabase) => {
  test('is no fair comparison for a stray trace, or for a trial long before', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const earlier = {
      stray: ['12-01'],
      old: ['11-20'],
      trial: Array(25).fill('06-01'),
      imported: Array(10).fill('11-20'),
      steady: ['11-20', '11-27', '12-03'],
    };
    const late = [...Array(4).fill('12-07'), ...Array(61).fill('12-09')];
    const plans = Object.entries(earlier).flatMap(([agent, days]) =>
      [...days, ...late].map((day, index) => ({ ...PLANS[0], agent, day, session: `${agent}-${index}` })),
    );
    await record(collector, plans);
    const comparisonOf = async (agent) => (await collector.get('dashboard', { ...WEEK, agent })).comparison;
    for (const agent of ['stray', 'old', 'trial', 'imported'])
      expect(await comparisonOf(agent), agent).toEqual({
        isFair: false,
        firstRecordedAt: expect.stringMatching(/^2025-12-07/),
      });
    expect(await comparisonOf('steady')).toEqual({ isFair: true, firstRecordedAt: null });
  });
});
