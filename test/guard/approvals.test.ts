import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { flush, resume, tool, turn } from '@navlog/sdk';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { cleanEnv, ROOT } from '../support/collector.ts';
import { caught, closedEndpoint, summary, useCollector } from './harness.ts';

const harness = useCollector();
const { guard, play, nextRequest } = harness;

const POLICY = { version: 'v1', tools: { refund: { risk: 'write' }, search: { risk: 'read' } } };
const paid = vi.fn(async () => 'paid');
const refund = tool('refund', async (args) => paid(args));
const ARGS = { order: 'A1', amount: 900 };
beforeEach(() => void paid.mockClear());

test('an escalated call waits, and runs once approved even if an answer is lost', async () => {
  await guard(POLICY);
  const playing = play(() => refund(ARGS));
  const request = await nextRequest();
  expect(request).toMatchObject({
    input: 'Refund order A1',
    arguments: JSON.stringify(ARGS),
    risk: 'write',
    rule: 'risk-write',
    user: 'u-7',
  });
  expect(paid).not.toHaveBeenCalled();
  harness.loseAnswerTo = '/consume';
  await harness.decide(request.id, true, 'Photos checked');
  const { result, approvals, verdicts, recorded } = await playing;
  expect([result, paid.mock.calls.length, summary(verdicts)]).toEqual(['paid', 1, ['escalate risk-write']]);
  expect(approvals).toMatchObject([{ outcome: 'approved', comment: 'Photos checked', approvalId: request.id }]);
  expect([recorded.traceId, recorded.findings]).toEqual([request.traceId, []]);
});

test('a rejection reaches the agent with its comment', async () => {
  await guard(POLICY);
  const playing = play(() => refund(ARGS));
  await harness.decide((await nextRequest()).id, false, 'Return it first.');
  expect((await playing).result).toMatchObject({
    approval: 'rejected',
    message: 'A person rejected this call of refund. Return it first.',
  });
  expect(paid).not.toHaveBeenCalled();
});

test('two different people can be required', async () => {
  await guard({ ...POLICY, approvals: { approvers: { write: 2 } } });
  const playing = play(() => refund(ARGS));
  const { id } = await nextRequest();
  await harness.decide(id, true);
  await caught(harness.decide(id, true));
  expect(await harness.collector.get(`agent/approvals/${id}`)).toMatchObject({ status: 'pending' });
  await harness.decide(id, true, undefined, 'sam');
  expect((await playing).approvals).toMatchObject([{ outcome: 'approved', approver: 'lin, sam' }]);
});

test('expiry denies', async () => {
  await guard({ ...POLICY, approvals: { timeout: '50ms' } });
  const { result, approvals } = await play(() => refund(ARGS));
  expect([result.approval, approvals[0].outcome, paid.mock.calls]).toEqual(['expired', 'expired', []]);
});

test('an unreachable collector denies', async () => {
  using _ = vi.spyOn(console, 'warn').mockImplementation(() => {});
  await guard(POLICY, { endpoint: await closedEndpoint() });
  await expect(refund(ARGS)).rejects.toThrow('the collector could not be reached');
  expect(paid).not.toHaveBeenCalled();
});

test('a request outlives a restart of the collector', async () => {
  await guard(POLICY);
  const answer = turn({ input: 'Refund' }, async () => refund(ARGS));
  const { id } = await nextRequest();
  await harness.collector.kill();
  await harness.collector.start();
  await harness.decide(id, true);
  expect(await answer).toBe('paid');
});

test('arguments that change during the wait void the approval', async () => {
  const args = { ...ARGS };
  await guard(POLICY, { approve: () => ({ approved: Boolean(Object.assign(args, { amount: 9000 })) }) });
  await expect(refund(args)).rejects.toThrow('the arguments changed during the wait');
});

test('a turn that is stopped withdraws its request', async () => {
  await guard({ ...POLICY, budgets: { turn: { consecutive_failures: 1 } } });
  const { result } = await play(async () => {
    const waiting = caught(refund(ARGS));
    await nextRequest();
    await caught(tool('search', async () => Promise.reject(new Error('down')))());
    return waiting;
  });
  expect(result.message).toContain('the turn was stopped');
  expect(harness.requests).toContainEqual(
    expect.objectContaining({ path: expect.stringMatching(/withdraw$/), status: 200 }),
  );
});

test('a request whose withdrawal is lost in an outage expires when its spans arrive', async () => {
  await guard({ ...POLICY, budgets: { turn: { consecutive_failures: 1 } } });
  harness.dropRequestsTo = 'withdraw';
  onTestFinished(() => void delete harness.dropRequestsTo);
  let id = '';
  await play(async () => {
    const waiting = caught(refund(ARGS));
    ({ id } = await nextRequest());
    await harness.collector.kill('SIGKILL');
    await caught(tool('search', async () => Promise.reject(new Error('down')))());
    await waiting;
    await harness.collector.start();
  });
  await expect
    .poll(() => harness.collector.get(`approvals/${id}`))
    .toMatchObject({ status: 'expired', withdrawn: true });
});

test('the inbox is sent only what the application lets out', async () => {
  await guard(POLICY, { capture: false });
  await expect(refund(ARGS)).rejects.toThrow('the inbox cannot be shown the arguments');
  await guard(POLICY, { capture: (text) => text.replaceAll('A1', '**'), onTicket() {} });
  await play(() => refund(ARGS));
  expect(await nextRequest()).toMatchObject({ input: 'Refund order **', arguments: '{"order":"**","amount":900}' });
});

async function openTicket() {
  const tickets = [];
  await guard(POLICY, { onTicket: (ticket) => tickets.push(JSON.parse(JSON.stringify(ticket))) });
  const { result, recorded } = await play(() => caught(refund(ARGS)));
  expect([result.approval, result.ticket.id, recorded.status]).toEqual(['pending', tickets[0].id, 'waiting']);
  return { ticket: tickets[0], session: recorded.sessionId };
}

test('a ticket is resumed by another process, in the turn that asked', async () => {
  const { ticket, session } = await openTicket();
  await expect(resume(ticket, () => refund(ARGS))).rejects.toMatchObject({ approval: 'pending' });
  await harness.decide(ticket.id, true);
  const script = `
    import { init, resume, shutdown, tool } from '@navlog/sdk';
    const { ticket, ...options } = JSON.parse(process.argv[1]);
    await init({ ...options, agent: 'support', globalTracing: false });
    const refund = tool('refund', async ({ amount }) => 'paid ' + amount);
    console.log(await resume(ticket, () => refund(JSON.parse(ticket.arguments))));
    await shutdown();`;
  const given = JSON.stringify({ ticket, policy: POLICY, endpoint: harness.url });
  const flags = ['--conditions=navlog-source', '--input-type=module', '-e', script, given];
  expect((await promisify(execFile)(process.execPath, flags, { cwd: ROOT, env: cleanEnv() })).stdout).toBe(
    'paid 900\n',
  );

  const { recorded, verdicts, approvals, tools } = await harness.read(session);
  expect([recorded.status, recorded.findings, summary(verdicts)]).toEqual(['completed', [], ['escalate risk-write']]);
  expect(approvals).toMatchObject([{ outcome: 'approved' }]);
  expect(tools).toMatchObject([{ result: 'paid 900', verdictStepId: verdicts[0].id }]);
});

test.each(['waits', 'takes a ticket'])(
  'a call outside any turn that %s is one turn, with its decision',
  async (way) => {
    const tickets = [];
    await guard(POLICY, way === 'waits' ? {} : { onTicket: (ticket) => void tickets.push(ticket) });
    const asked = caught(refund(ARGS));
    const { id, traceId } = await nextRequest();
    await harness.decide(id, true);
    await asked;
    for (const ticket of tickets) {
      await expect.poll(async () => (await harness.read(traceId)).recorded.status).toBe('not_run');
      await resume(ticket, () => refund(ARGS));
    }
    const { recorded, verdicts, approvals, tools } = await harness.read(traceId);
    expect([recorded.status, recorded.findings, summary(verdicts)]).toEqual(['completed', [], ['escalate risk-write']]);
    expect([approvals, tools]).toMatchObject([[{ outcome: 'approved' }], [{ result: 'paid' }]]);
  },
);

test('an approval is bound to its arguments and its user, and is used once', async () => {
  const { ticket } = await openTicket();
  await harness.decide(ticket.id, true);
  const attempt = (args, own = ticket) =>
    caught(resume(own, () => refund(args))).then((result) => result.rule ?? result);
  expect(await attempt({ ...ARGS, amount: 9000 })).toBe('approval-mismatch');
  expect(await attempt(ARGS, { ...ticket, state: { ...ticket.state, scope: { user: 'u-8' } } })).toBe(
    'approval-mismatch',
  );
  const reordered = { amount: 900, order: 'A1' };
  expect((await Promise.all([attempt(reordered), attempt(reordered)])).sort()).toEqual(['approval-used', 'paid']);
  expect(paid).toHaveBeenCalledOnce();
});

test('a ticket does not outrank a rejection or a newer policy', async () => {
  const [rejected, approved] = [await openTicket(), await openTicket()];
  const waiting = caught(resume(rejected.ticket, () => refund(ARGS), { wait: true }));
  await harness.decide(rejected.ticket.id, false);
  expect((await waiting).approval).toBe('rejected');
  await harness.decide(approved.ticket.id, true);
  await guard({ ...POLICY, risk: { write: 'deny' } });
  await expect(resume(approved.ticket, () => refund(ARGS))).rejects.toMatchObject({ outcome: 'deny' });
  await expect(resume(JSON.stringify(approved.ticket), () => refund(ARGS))).rejects.toThrow('ticket: Invalid input');
  expect(paid).not.toHaveBeenCalled();
});

test.each([
  ['two people', () => ({ approved: true, approver: ['lin', 'sam'] }), 'paid'],
  ['one person twice', () => ({ approved: true, approver: ['lin', 'lin'] }), 'expired'],
  ['a refusal', () => ({ approved: false }), 'rejected'],
  ['a truthy value', () => ({ approved: 'no', approver: ['lin', 'sam'] }), 'rejected'],
  ['a failure', () => Promise.reject(new Error('chat is down')), 'expired'],
  ['silence', () => new Promise(() => {}), 'expired'],
])('a callback that answers with %s', async (_, approve, expected) => {
  await guard({ ...POLICY, approvals: { timeout: '50ms', approvers: { write: 2 } } }, { approve });
  const result = await caught(refund(ARGS));
  expect(result.approval ?? result).toBe(expected);
});

test('allowed calls are sampled for review without waiting', async () => {
  await guard({ ...POLICY, approvals: { sample: 1 } });
  expect((await play(() => tool('search', () => 'found')({ q: 'kettle' }))).result).toBe('found');
  await flush();
  const reviews = harness.requests.filter(({ path }) => path.includes('/reviews/'));
  expect(reviews).toMatchObject([{ status: 200, body: { tool: 'search', arguments: '{"q":"kettle"}' } }]);
});
