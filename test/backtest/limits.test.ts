import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reasonIn } from '../../packages/collector/src/model/reasons.ts';
import { navlog, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { exportRequest } from '../support/otlp.ts';
import { callsOf, DAILY, HOUR, MINUTE, OPEN, record, register, START, turnOf } from './history-traffic.ts';
import { backtest, changesOf } from './scan.ts';

const refund = (amount, how = {}) => ['refund', { amount }, how];
const limited = (changes = {}) => ({ ...OPEN, limits: [{ ...DAILY, ...changes }] });
const iso = (at) => new Date(START + at).toISOString();

describeOnEachDatabase('back-testing limits', (newDatabase) => {
  let collector: TestCollector;
  let count = 0;
  /** Records turns under a new agent and user, and gives a way to back-test them. */
  async function traffic(...turns) {
    const agent = `agent-${++count}`;
    await record(
      collector,
      ...turns.map(([options, ...calls]) => turnOf({ agent, user: agent, ...options }, ...calls)),
    );
    const run = (policy, fields = {}) => backtest(collector, policy, { agent, baseline: 'recorded', ...fields });
    return Object.assign(run, { agent });
  }
  const hourly = (...calls) => traffic(...calls.map((call, index) => [{ at: index * HOUR }, call]));

  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector?.stop());

  test('a call that would be refused uses no share, and a share ends with its window', async () => {
    const run = await traffic(
      [{ at: 0 }, refund(200)],
      [{ at: HOUR }, refund(100)],
      [{ at: 2 * HOUR }, refund(50)],
      [{ at: 3 * HOUR, user: 'another' }, refund(249)],
      [{ at: 24 * HOUR - 1 }, refund(1)],
      [{ at: 24 * HOUR }, refund(199)],
    );
    expect(callsOf(await run(limited()))).toEqual(['blocked {"amount":100}', 'blocked {"amount":1}']);
    expect(callsOf(await run(limited({ per: 'session' })))).toEqual([]);
    expect((await run(limited({ sum: undefined, max: 1 }))).counts.blocked).toBe(3);
  });

  test('goes by the time of each call, in turns that overlap and pages apart', async () => {
    const between = Array.from({ length: 600 }, (_, n) => [{ at: 1000 + n * 100 }, ['lookup', { n }]]);
    const run = await traffic([{ at: 0 }, refund(201, { after: HOUR })], ...between, [{ at: 5 * MINUTE }, refund(202)]);
    const report = await run(limited());
    expect([report.calls, callsOf(report)]).toEqual([602, ['blocked {"amount":201}']]);
    expect(callsOf(await run(limited(), { to: iso(500) }))).toEqual(['blocked {"amount":201}']);
  });

  test('what ran before the period or outside the filter counts as it really went', async () => {
    const run = await traffic(
      [{ at: 0, session: 'long' }, refund(100), refund(900, { outcome: 'deny' })],
      [{ at: HOUR, agent: 'elsewhere' }, refund(100)],
      [{ at: 3 * HOUR }, refund(51), refund(50)],
      [{ at: 90 * HOUR, session: 'long' }, refund(151)],
    );
    const from = iso(2 * HOUR);
    const report = await run(limited(), { from });
    expect([report.calls, callsOf(report)]).toEqual([3, ['blocked {"amount":51}']]);
    const forSession = limited({ per: 'session', window: undefined });
    expect(callsOf(await run(forSession, { from }))).toEqual(['blocked {"amount":151}']);
  });

  test('a user has one total, whichever application pays', async () => {
    const run = await traffic([{ at: HOUR }, refund(100)]);
    const spans = turnOf({ agent: 'billing', user: run.agent }, refund(200));
    const body = exportRequest(spans, { 'service.name': 'billing' });
    await collector.fetch('/v1/traces', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    await collector.settle();
    expect(callsOf(await run(limited()))).toEqual(['blocked {"amount":100}']);
  });

  test('one session is judged with the others of its user, whatever the period', async () => {
    const run = await traffic(...[0, 1, 2, 3].map((n) => [{ at: n * HOUR, session: `part-${n}` }, refund(100)]));
    const alone = await run(limited(), { session: 'part-2', from: iso(100 * HOUR) });
    expect([alone.checks, changesOf(alone.session)]).toEqual([0, ['1 refund: unchecked → blocked by daily']]);
    expect((await run(limited(), { session: 'part-2' })).otherSessions).toMatchObject({ blocked: 1, escalated: 0 });
  });

  test.each([
    ['approved', ['escalated {"amount":100}']],
    ['rejected', []],
    ['expired', []],
    [undefined, []],
    ['unknown', ['undetermined {"amount":100}']],
  ])('a call that went to a person counts as they decided: %s', async (approval, changes) => {
    const run = await hourly(refund(300, { outcome: 'escalate', approval }), refund(100));
    expect(callsOf(await run(limited({ outcome: 'escalate' })))).toEqual(changes);
  });

  test('a call counts from when it is approved', async () => {
    const run = await traffic(
      [{ at: 0 }, refund(300, { outcome: 'escalate', approval: 'approved', waits: HOUR })],
      [{ at: MINUTE }, refund(10)],
      [{ at: 2 * HOUR }, refund(20)],
    );
    expect(callsOf(await run(limited({ outcome: 'escalate' })))).toEqual(['escalated {"amount":20}']);
  });

  test('does not guess what a person would have said, or an amount that was not recorded', async () => {
    const run = await hourly(refund(200), refund(100), refund(50), refund(251));
    expect(callsOf(await run(limited({ outcome: 'escalate' })))).toEqual([
      'escalated {"amount":100}',
      'undetermined {"amount":50}',
      'escalated {"amount":251}',
    ]);
    const unseen = await hourly(['refund', null], refund(1), refund(251));
    expect(callsOf(await unseen(limited()))).toEqual([
      'undetermined null',
      'undetermined {"amount":1}',
      'blocked {"amount":251}',
    ]);
  });

  test('a stopped call that would now run takes a share, once for all its retries', async () => {
    const denied = refund(200, { outcome: 'deny' });
    const run = await traffic([{ at: 0 }, denied, denied, refund(200)], [{ at: HOUR }, refund(51), refund(50)]);
    expect(callsOf(await run(limited()))).toEqual([
      'allowed {"amount":200}',
      'allowed {"amount":200}',
      'blocked {"amount":51}',
    ]);
  });

  test('a call that a later turn resumes is one call, and takes its share then', async () => {
    const run = await traffic(
      ...[refund(300, { outcome: 'escalate' }), refund(10), refund(300), refund(20)].map((call, n) => [
        { at: n * HOUR, session: 'resumed' },
        call,
      ]),
    );
    const report = await run(limited({ outcome: 'escalate' }));
    expect([report.calls, callsOf(report)]).toEqual([3, ['escalated {"amount":20}']]);
  });

  test('a call whose producer names no user is not taken for denied, and counts against nobody else', async () => {
    const run = await traffic([{ user: undefined }, refund(200)], [{ at: HOUR }, refund(200)]);
    const report = await run(limited());
    expect(changesOf(report)).toEqual(['1 refund: unchecked → undetermined by daily']);
    expect(reasonIn('zh', report.changes[0].examples[0].reason)).toBe(
      '限额 daily 无法判定：它需要本轮的用户，而记录中没有',
    );
  });

  test('a doubt that was there before is no change, where a new limit is far off', async () => {
    const run = await hourly(refund(100));
    const rules = [{ id: 'gold', tool: 'refund', when: "user.tier != 'gold'", outcome: 'deny' }];
    await register(collector, { ...OPEN, rules }, run.agent);
    const report = await run({ ...limited(), rules }, { baseline: run.agent });
    expect([changesOf(report), report.drift.counts.undetermined]).toEqual([[], 1]);
  });

  test('a call that failed keeps its share, and a negative amount denies', async () => {
    const run = await hourly(refund(200, { error: 'Timed out' }), refund(-200), refund(100));
    const { changes } = await run(limited());
    expect(changes.map(({ fault, examples }) => [fault, examples[0].preview])).toEqual([
      [true, '{"amount":-200}'],
      [false, '{"amount":100}'],
    ]);
  });

  test('a call whose content has expired counts, for an amount that is not known', async () => {
    await using kept = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await record(kept, turnOf({ at: 0 }, refund(200)), turnOf({ at: 100 * HOUR }, refund(20)));
    await kept.kill();
    await kept.start(['--retention', '3d']);
    const changes = async (limit) => callsOf(await backtest(kept, limited({ window: '7d', ...limit })));
    await expect.poll(() => changes({}), { timeout: 30_000 }).toEqual(['undetermined {"amount":20}']);
    expect(await changes({ sum: undefined, max: 1 })).toEqual(['blocked {"amount":20}']);
  });

  test('the baseline has totals of its own, and an edit to a limit is tested', async () => {
    const run = await hourly(refund(200), refund(100), refund(50));
    await register(collector, limited(), run.agent);
    const baseline = run.agent;
    const same = await run(`# Reworded\n${JSON.stringify(limited())}`, { baseline });
    expect([callsOf(same), callsOf(same.drift)]).toEqual([[], ['blocked {"amount":100}']]);
    const raised = await run(limited({ max: 300 }), { baseline });
    expect([callsOf(raised), raised.untested]).toEqual([['allowed {"amount":100}', 'blocked {"amount":50}'], []]);
    expect(callsOf(await run(OPEN, { baseline }))).toEqual(['allowed {"amount":100}']);
  });

  test('the command gives the same on the database and on an export of it', async () => {
    const { agent } = await traffic(...[0, 1, 2, 3].map((n) => [{ at: n * HOUR, session: `cli-${n}` }, refund(100)]));
    const cwd = collector.dir;
    writeFileSync(join(cwd, 'next.yaml'), JSON.stringify(limited()));
    const command = ['policy', 'test', 'next.yaml', '--agent', agent, '--session', 'cli-3', '--baseline', 'recorded'];
    const { stdout } = await collector.navlog(command);
    expect(stdout).toMatch(/Newly blocked +2\n.*by daily\n.*200 already used.*Other sessions: 1 newly blocked/s);
    await collector.navlog(['export', '--from', iso(-HOUR), '-o', 'all.jsonl']);
    await navlog(['import', 'all.jsonl', '--db', 'copy.db'], { cwd, env: SHARED_KEY });
    expect((await navlog([...command, '--db', 'copy.db'], { cwd, env: SHARED_KEY })).stdout).toBe(stdout);
  });
});
