import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { navlog } from '../support/collector.ts';
import { over, policy, useManaged } from './rig.ts';

const rig = useManaged();

function run(args: string[], files = {}, env = {}) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(rig.cache, name), text);
  return navlog(['policy', ...args, '--agent', rig.agent], {
    cwd: rig.cache,
    env: { NAVLOG_ENDPOINT: rig.collector.url, NAVLOG_TOKEN: rig.collector.secret, ...env },
  });
}

const publish = (text, ...flags) => run(['publish', 'policy.yaml', ...flags], { 'policy.yaml': text });
const ok = (stdout) => ({ code: 0, stdout: expect.stringMatching(stdout) });
const failed = (stderr) => ({ code: 1, stderr: expect.stringMatching(stderr) });

test('publish, trial, rollback and pull reach a running agent', async () => {
  expect(await publish(policy('v1'))).toMatchObject({
    ...ok(/v1 is in force/),
    stderr: expect.stringContaining('No running process'),
  });
  await rig.follow();
  await rig.has({ version: 'v1' });
  expect(await publish(policy('v2', over(50)), '--trial')).toMatchObject(ok(/v2 is on trial.*\n1 of 1 running/));
  expect(await rig.tryRefund()).toBe('ran');
  expect(await publish(policy('v2', over(50)))).toMatchObject(ok(/v2 is in force.*\n1 of 1 running/));
  expect(await rig.tryRefund()).toBe('over-50');
  expect(await run(['pull'])).toMatchObject({ code: 0, stdout: policy('v2', over(50)) });
  expect(await run(['rollback'])).toMatchObject(ok(/v1 is in force/));
  expect(await rig.tryRefund()).toBe('ran');
  expect(await run(['rollback', '--to', 'v9'])).toMatchObject(failed(/no version/));
});

test('a pipeline does not undo what a person did in the viewer, unless it is told of it', async () => {
  await publish(policy('v1'));
  const { revision } = await rig.enforce(policy('hotfix', over(5)));
  expect(await publish(policy('v2'))).toMatchObject(failed(new RegExp(`would replace it.*--base ${revision}`)));
  expect(await publish(policy('hotfix', over(5)))).toMatchObject(ok(/Nothing has changed/));
  expect(await publish(policy('v2'), '--base', '1')).toMatchObject(failed(/now at revision 2/));
  expect(await publish(policy('v2'), '--base', String(revision))).toMatchObject(ok(/v2 is in force/));
});

test("an environment's first policy heeds the cases and the hot fix that governed it until then", async () => {
  const cases = '- { tool: refund, args: { amount: 900 }, expect: deny }\n';
  await rig.change({ action: 'enforce', source: policy('hotfix', over(5)), cases });
  const live = (text, ...flags) => publish(text, '--environment', 'live', ...flags);
  expect(await live(policy('v2'))).toMatchObject(failed(/would replace it.*--base 0/));
  expect(await live(policy('v2'), '--base', '0')).toMatchObject(failed(/fails 1 of 1/));
  expect(await live(policy('v2', over(500)), '--base', '0')).toMatchObject(ok(/v2 is in force/));
  expect(await live(policy('v3'))).toMatchObject(failed(/fails 1 of 1/));
});

test('it fails for a mistake, a failing case, no token, and a process that cannot take the policy up', async () => {
  expect(await publish('rules:\n  - { id: a, outcome: maybe }')).toMatchObject(failed(/policy\.yaml:2/));
  const files = {
    'policy.yaml': policy('v1', over(50)),
    'a.yaml': '\ufeff- { tool: refund, args: { amount: 900 }, expect: deny }\r\n',
    'b.json': '[{ "name": "小额", "tool": "refund", "args": { "amount": 80 }, "expect": "allow" }]',
  };
  const withCases = ['publish', 'policy.yaml', '--cases', 'a.yaml', 'b.json'];
  expect(await run(withCases, files)).toMatchObject(failed(/fails 1 of 2 regression cases\.\n2 \(小额\)/));
  expect(await run(withCases, {}, { NAVLOG_TOKEN: '' })).toMatchObject(failed(/Set NAVLOG_TOKEN/));
  expect(await run(withCases, {}, { NAVLOG_TOKEN: 'wrong' })).toMatchObject(failed(/needs a credential/));
  expect(await run([...withCases, '--environment', ''])).toMatchObject(failed(/environment/));
  expect(await run([...withCases, '--despite-cases'])).toMatchObject(ok(/v1 is in force/));

  await rig.follow();
  await rig.has({ version: 'v1' });
  const needsFunction = policy('v2', { rules: [{ id: 'own', when: '!owns(args.order)', outcome: 'deny' }] });
  expect(await publish(needsFunction, '--despite-cases')).toMatchObject(failed(/did not take it up.*owns/));
});

test('pause and resume', async () => {
  await rig.enforce(policy('v1'));
  await rig.follow();
  await rig.has({ version: 'v1' });
  await rig.play(() => rig.tryRefund());
  const pause = (tool) => run(['pause', '--tool', tool, '--reason', 'Incident']);
  expect(await pause('Refund')).toMatchObject({ ...ok(/1 of 1 running processes obey/), stderr: '' });
  expect(await rig.tryRefund()).toBe('paused');
  expect((await pause('refnud')).stderr).toContain('Check its spelling');
  expect(await run(['resume'])).toMatchObject(failed(/These are on: Refund for/));
  expect(await run(['resume', '--tool', 'Refund'])).toMatchObject(ok(/Resumed/));
  await expect.poll(rig.tryRefund).toBe('ran');
});
