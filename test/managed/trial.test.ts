import { tool } from '@navlog/sdk';
import { expect, test } from 'vitest';
import { over, policy, said, useManaged } from './rig.ts';

const rig = useManaged();

async function tryBeside(inForce, tried, options = {}) {
  await rig.enforce(policy('v1', inForce));
  await rig.change({ action: 'trial', source: policy('v2', tried) });
  await rig.follow(options);
}

const refundAll = async (...amounts) => {
  for (const amount of amounts) await rig.tryRefund(amount);
  return 'Done.';
};

test('a stricter trial leaves would-blocks and changes nothing else, until it is enforced', async () => {
  await tryBeside(over(500), over(50));
  await rig.has({ version: 'v1', trialVersion: 'v2' });
  const { verdicts, recorded } = await rig.play(() => refundAll(5, 80, 900));
  expect(rig.ran).toEqual([5, 80]);
  expect(said(verdicts)).toEqual([
    'allow risk-write v1',
    'allow risk-write v1',
    'would deny over-50 v2',
    'deny over-500 v1',
  ]);
  const ran = recorded.steps.filter(({ kind }) => kind === 'tool');
  expect(ran[1].verdictStepId).toBe(verdicts[1].id);
  expect(verdicts[2]).toMatchObject({ trial: true, toolStepId: ran[1].id });
  expect(recorded.findings).toEqual([]);

  const { agent } = rig;
  const { sessions } = await rig.collector.get('sessions', { agent, policyVersion: 'v2', outcome: 'would_block' });
  expect(sessions).toHaveLength(1);
  const { current, changes } = await rig.collector.get('dashboard', { agent });
  expect(current).toMatchObject({ verdicts: { would_block: 1 }, rates: { autonomy: { part: 2, whole: 3 } } });
  expect(changes).toEqual([]);
  expect((await rig.running())[0].versions.map(({ version }) => version)).toEqual(['v1']);

  expect(await rig.enforce(policy('v2', over(50)))).toMatchObject({ enforced: { version: 'v2' }, trial: null });
  await rig.has({ version: 'v2', trialVersion: null });
  expect(await rig.tryRefund(80)).toBe('over-50');
});

test('a back-test counts a call once, whatever a trial or a pause said of it', async () => {
  await tryBeside({}, over(50));
  await rig.play(() => refundAll(80));
  await rig.pause({ tool: 'refund' });
  await expect.poll(() => rig.tryRefund(1)).toBe('paused');
  await rig.play(() => refundAll(80));
  const body = JSON.stringify({ agent: rig.agent, source: policy('v2', over(50)) });
  const init = { method: 'POST', body, headers: { 'content-type': 'application/json' } };
  const lines = (await (await rig.collector.fetch('/api/v1/policies/backtest', init)).text()).trim().split('\n');
  const { result } = JSON.parse(lines.at(-1));
  expect(result).toMatchObject({ counts: { blocked: 1, allowed: 0 }, drift: { changes: [] } });
});

test('a trial asks nobody, and has its say on a call that waits', async () => {
  const asked = [];
  const approve = ({ rule }) => ({ approved: Boolean(asked.push(rule)), approver: 'lin' });
  const tried = { rules: [...over(500).rules, ...over(5, 'escalate').rules] };
  await tryBeside(over(50, 'escalate'), tried, { approve });
  const { verdicts, recorded } = await rig.play(() => refundAll(10, 900));
  expect([asked, rig.ran]).toEqual([['over-50'], [10, 900]]);
  expect(said(verdicts.filter(({ trial }) => trial))).toEqual(['would escalate over-5 v2', 'would deny over-500 v2']);
  expect(recorded).toMatchObject({ status: 'completed', findings: [] });
});

test('its rules on text and its budgets are tried too', async () => {
  const rules = [
    { id: 'rude', stage: 'input', when: "text.contains('idiot')", outcome: 'deny' },
    { id: 'promise', stage: 'output', when: "text.contains('guarantee')", outcome: 'deny' },
  ];
  await tryBeside({}, { rules, budgets: { turn: { tool_calls: 1 } } });
  const work = () => refundAll(1, 2, 3).then(() => 'I guarantee it');
  const { result, verdicts, recorded } = await rig.play(work, { input: 'Pay, idiot' });
  expect([result, recorded.answer, rig.ran]).toEqual(['I guarantee it', 'I guarantee it', [1, 2, 3]]);
  expect(said(verdicts.filter(({ trial }) => trial))).toEqual([
    'would deny rude v2',
    'would deny budget-turn-tool-calls v2',
    'would deny promise v2',
  ]);
});

const daily = (max, more = {}) => ({
  id: 'daily',
  tool: 'refund',
  sum: 'args.amount',
  per: 'agent',
  window: '24h',
  max,
  outcome: 'deny',
  ...more,
});

test('a lower limit is tried on the total in force', async () => {
  await rig.enforce(policy('v1', { limits: [daily(100)] }));
  await rig.follow();
  await refundAll(40);
  await rig.change({ action: 'trial', source: policy('v2', { limits: [daily(50)] }) });
  await rig.has({ trialVersion: 'v2' });
  const { verdicts } = await rig.play(() => refundAll(5, 10));
  expect(verdicts.filter(({ trial }) => trial)).toMatchObject([{ rule: 'daily', arguments: '{"amount":10}' }]);
});

test('a limit that differs is counted apart, and uses up nothing of the one in force', async () => {
  await tryBeside({ limits: [daily(100)] }, { limits: [daily(100, { sum: 'args.amount * 2' })] });
  await rig.play(() => refundAll(30));
  const { verdicts } = await rig.play(() => refundAll(30));
  expect(said(verdicts)).toEqual(['allow risk-write v1', 'would deny daily v2']);
  expect([await rig.tryRefund(40), await rig.tryRefund(1)]).toEqual(['ran', 'daily']);
});

test('no call waits for a function that only the trial needs', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const rules = [{ id: 'own', when: '!owns(args.order)', outcome: 'deny' }];
  await tryBeside({}, { rules }, { functions: { owns: () => promise } });
  const lookup = tool('lookup_order', (_: object) => 'shipped');
  const { result, verdicts, recorded } = await rig.play(() => {
    const shipped = lookup({ order: 'A1' });
    setTimeout(resolve, 700, false);
    return shipped === 'shipped';
  });
  expect(result).toBe(true);
  expect(said(verdicts)).toEqual(['allow risk-read v1', 'would deny own v2']);
  expect(recorded.findings).toEqual([]);
});
