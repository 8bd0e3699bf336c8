import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { backtest, changesOf, suggest } from './scan.ts';
import { CURRENT, OLD, recordTwoVersions } from './versions-traffic.ts';

const DRIFT = [
  '1 refund: allow → blocked by too-much',
  '1 refund: unchecked → blocked by too-much',
  '1 send_sms: unchecked → undetermined by not-the-boss',
];
const SMS_RULE = "  - { id: more, tool: send_sms, when: 'WHEN', outcome: escalate }\n";

describeOnEachDatabase('the baseline of a back-test', (newDatabase) => {
  let collector: TestCollector;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await recordTwoVersions(collector);
  });
  afterAll(() => collector?.stop());

  test.each([
    ['unedited', CURRENT],
    ['with a new name, a comment and a renamed rule', `# next\n${CURRENT.replace('v2', 'v3').replace('not-', 'no-')}`],
    ['with a rule that fits no call', CURRENT + SMS_RULE.replace('WHEN', 'has(args.bulk)')],
  ])('the policy in force changes nothing, %s', async (_, source) => {
    const report = await backtest(collector, source);
    expect(report).toMatchObject({ baseline: { version: 'v2' }, changes: [], checks: 6, counts: { unchanged: 6 } });
    expect(report.autonomy).toEqual({ before: 2 / 6, beforeAtMost: 3 / 6, after: 2 / 6, afterAtMost: 3 / 6 });
    expect(report.drift.counts).toEqual({ blocked: 2, escalated: 0, allowed: 0, undetermined: 1 });
  });

  test('an edit is shown apart from what older versions judged', async () => {
    const report = await backtest(collector, CURRENT.replace('> 300', '> 100'), { session: 'incident' });
    expect(changesOf(report)).toEqual(['1 refund: allow → blocked by too-much']);
    expect(report.changes[0].examples).toMatchObject([{ preview: '{"amount":200}' }]);
    expect(changesOf(report.drift).sort()).toEqual(DRIFT);
    expect(report.session.counts.blocked).toBe(1);
  });

  test.each([
    ['going back to the old limit', OLD, ['3 refund: deny → allowed by risk-write']],
    [
      'a new default',
      CURRENT.replace('write: allow', 'write: escalate'),
      ['2 refund: allow → escalated by risk-write', '1 send_sms: undetermined → undetermined by not-the-boss'],
    ],
    [
      'another hidden value',
      CURRENT.replace('13900139000', '13700137000'),
      ['1 send_sms: undetermined → undetermined by not-the-boss'],
    ],
    [
      'dropping a rule that may have held',
      CURRENT.slice(0, CURRENT.indexOf('  - id: not')),
      ['1 send_sms: undetermined → undetermined by not-the-boss'],
    ],
  ])('%s is an edit', async (_, source, changes) => {
    expect(changesOf(await backtest(collector, source))).toEqual(changes);
  });

  test('the baseline can be any version, by name or id, or the record', async () => {
    const { id } = (await collector.get('policies')).versions.find(({ version }) => version === 'v1');
    for (const baseline of ['v1', id])
      expect(changesOf(await backtest(collector, CURRENT, { baseline }))).toEqual([
        '3 refund: allow → blocked by too-much',
      ]);
    const report = await backtest(collector, CURRENT, { baseline: 'recorded' });
    expect([report.baseline, report.drift, changesOf(report).sort()]).toEqual([null, null, DRIFT]);
    await expect(backtest(collector, CURRENT, { baseline: 'v9' })).rejects.toThrow(/400.*no stored version/);
  });

  test('an empty policy and an unknown filter are refused', async () => {
    await expect(backtest(collector, '# to do')).rejects.toThrow(/400.*The policy is empty/);
    await expect(backtest(collector, CURRENT, { minAmount: 5 })).rejects.toThrow(/400.*minAmount/);
    await expect(suggest(collector, { rule: 'a' })).rejects.toThrow(/400.*rule/);
  });

  test('the command line says what it compared with', async () => {
    const run = (source, ...flags) => {
      writeFileSync(join(collector.dir, 'next.yaml'), source);
      return collector.navlog(['policy', 'test', 'next.yaml', ...flags]);
    };
    expect((await run(CURRENT, '--since', '15 Jan 2020')).stdout).toMatch(
      /Compared with version v2.*Newly blocked +0\n.*Not from the edit: 3 .*refund \(was allowed\), now blocked by too-much/s,
    );
    expect((await run(CURRENT, '--baseline', 'recorded')).stdout).toMatch(/what was recorded.*Newly blocked +2\n/s);
    expect(await run('\n')).toMatchObject({ code: 1, stderr: expect.stringContaining('The policy is empty') });
  });
});
