import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { cleanEnv, ROOT, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { DAILY, DAY_MS, policyWith } from './refunds.ts';

const CALLS = { id: 'calls', tool: 'refund', per: 'agent', window: '1h', max: 1000 };

/** Runs an agent to its end, on a machine whose clock is off by `skewMs`. It returns what it printed. */
async function runAgent(collector: TestCollector, body: string, { policy = {}, skewMs = 0 } = {}) {
  const options = { agent: 'support', endpoint: collector.url, policy: policyWith([DAILY, CALLS], policy) };
  const script = `
    const now = Date.now;
    Date.now = () => now() + ${skewMs};
    const { init, resume, tool, turn } = await import('@navlog/sdk');
    await init({ ...${JSON.stringify(options)}, onTicket: (ticket) => console.log(JSON.stringify(ticket)) });
    const refund = tool('refund', async ({ amount }) => console.log(amount));
    const asUser = (work) => turn({ user: 'ann' }, work).catch(() => {});
    ${body}`;
  const flags = ['--input-type=module', '-e', script];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { cwd: ROOT, env: cleanEnv() });
  return stdout.split('\n').filter(Boolean);
}

describeOnEachDatabase('agents in processes of their own', (newDatabase) => {
  test('pass exactly the limit between them, at two collectors and with clocks that are days apart', async () => {
    const db = await newDatabase();
    await using one = await startCollector({ db, env: SHARED_KEY });
    await using two = await startCollector({ db, env: SHARED_KEY });
    const body = 'await Promise.all(Array.from({ length: 20 }, () => asUser(() => refund({ amount: 12.5 }))));';
    const agents = [one, two, one, two].map((each, index) => runAgent(each, body, { skewMs: -2 * index * DAY_MS }));
    expect((await Promise.all(agents)).flat()).toHaveLength(40);
  });

  test("take up another's ticket, which runs and counts once", async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const policy = { rules: [{ id: 'large', tool: 'refund', when: 'args.amount > 300', outcome: 'escalate' }] };
    const [ticket = ''] = await runAgent(collector, 'await asUser(() => refund({ amount: 400 }));', { policy });
    await collector.post(`approvals/${JSON.parse(ticket).id}/decision`, { decision: 'approve', approver: 'lin' });
    const body = `for (const _ of [1, 2]) await resume(${ticket}, () => refund({ amount: 400 })).catch(() => {});
      for (const amount of [101, 100]) await asUser(() => refund({ amount }));`;
    expect(await runAgent(collector, body, { policy })).toEqual(['400', '100']);
  });

  test('give a share back even if they exit at once, and find the rest after the collector is killed', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const both = `await asUser(() => Promise.allSettled([refund({ amount: 200 }), refund({ amount: 200 })]));
      process.exit();`;
    expect(await runAgent(collector, both, { policy: { budgets: { turn: { tool_calls: 1 } } } })).toEqual(['200']);
    await collector.kill('SIGKILL');
    await collector.start();
    const each = 'for (const amount of [301, 300, 1]) await asUser(() => refund({ amount }));';
    expect(await runAgent(collector, each)).toEqual(['300']);
  });
});
