import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { backtest, changesOf } from './scan.ts';
import { call } from './versions-traffic.ts';

const POLICY = `version: v3
tools:
  refund: { risk: write, mask: [card] }
risk: { write: allow }
budgets: { turn: { tool_calls: 8, time: 1m } }
rules:
  - { id: too-much, tool: refund, when: "args.phone == '13912345678'", outcome: deny }
`;

describeOnEachDatabase('what a back-test makes of an edit', (newDatabase) => {
  let collector: TestCollector;
  const run = async (source, ...flags) => {
    writeFileSync(join(collector.dir, 'next.yaml'), source);
    return (await collector.navlog(['policy', 'test', 'next.yaml', ...flags])).stdout;
  };
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const loadedAt = '2020-01-01T00:00:00Z';
    await collector.post('agent/policies', {
      version: 'v3',
      source: POLICY,
      agent: 'shop',
      environment: null,
      loadedAt,
    });
    await collector.send([
      ...call('refund', { phone: '13912345678' }, 'v3', 'deny'),
      ...call('refund', { phone: '13800138000', to: 'a\u202eb\u3164c' }, 'v3'),
    ]);
    await collector.settle();
  });
  afterAll(() => collector?.stop());

  test.each([
    ['tool_calls: 8', 'tool_calls: 1', ['budgets.turn.tool_calls']],
    ['mask: [card]', 'timeout: 5s', ['tools.refund.timeout', 'tools.refund.mask']],
    ['rules:', 'mode: observe\napprovals: { sample: 5% }\nrules:', ['mode', 'approvals.sample']],
    ['rules:', 'environments: { dev: { mode: shadow } }\nrules:', ['environments.dev.mode']],
    ['time: 1m } }', 'time: 60s } }\nmode: enforce', []],
  ])('changing %j to %j leaves %j untested, whatever the baseline', async (from, to, untested) => {
    for (const fields of [{}, { baseline: 'recorded' }, { policyVersion: 'v3' }])
      expect((await backtest(collector, POLICY.replace(from, to), fields)).untested).toEqual(untested);
  });

  test('with no stored version, all that is not replayed is named', async () => {
    const { untested } = await backtest(collector, POLICY, { agent: 'other' });
    expect(untested).toEqual(['budgets.turn.tool_calls', 'budgets.turn.time', 'tools.refund.mask']);
  });

  test('a rule that holds a phone number keeps its result until it is edited', async () => {
    const unchanged = { checks: 2, counts: { unchanged: 2 } };
    expect(await backtest(collector, POLICY, { policyVersion: 'v3' })).toMatchObject(unchanged);
    for (const source of [POLICY, `\`\`\`yaml\n${POLICY}\`\`\``])
      expect(await backtest(collector, source)).toMatchObject({ ...unchanged, drift: { changes: [] } });
    expect(changesOf(await backtest(collector, POLICY.replace('deny', 'escalate')))).toEqual([
      '1 refund: deny → escalated by too-much',
    ]);
    const twin = `  - { id: twin, tool: refund, when: "args.phone == '+8613912345678'", outcome: deny }\n`;
    const withTwin = await backtest(collector, POLICY.replace('deny', 'escalate') + twin, { policyVersion: 'v3' });
    expect(changesOf(withTwin)).toEqual(['1 refund: deny → undetermined by twin']);
    const edited = await backtest(collector, POLICY.replace('13912345678', '13700001111'), { policyVersion: 'v3' });
    expect(edited.counts.undetermined).toBe(2);
  });

  test('the command line names what it did not test, and spells out what cannot be seen', async () => {
    const source = POLICY.replace('calls: 8', 'calls: 1').replace('write: allow', 'write: deny');
    expect(await run(source)).toMatch(/Not tested: budgets.turn.tool_calls\..*a\\u202eb\\u3164c/s);
    const json = await run(source, '--json');
    expect(json).not.toMatch(/[\u202e\u3164]/);
    expect(JSON.parse(json).changes[0].examples[0].preview).toContain('a\u202eb\u3164c');
  });
});
