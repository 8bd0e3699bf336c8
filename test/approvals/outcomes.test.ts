import { expect, test } from 'vitest';
import { navlog, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { exportRequest, keyValues, newTurn } from '../support/otlp.ts';
import { useTwoCollectors } from '../support/two-collectors.ts';
import { resumeTicket, storyOf, takeTicket, turnOf, UNHURRIED } from './agents.ts';
import { askingTurn, decide } from './requests.ts';

const story = (collector, session) => expect.poll(() => storyOf(collector, session));
const listed = async (collector, filter) => (await collector.get('sessions', filter)).sessions.map(({ id }) => id);

async function leaveTicket(collector, fields = {}) {
  const turn = await askingTurn(collector, fields);
  await collector.send([turn.escalation, turn.approval(), turn.root()]);
  return turn;
}

/** By the time that two more outcomes have shown, one after the other, all that was owed before has been tried. */
async function afterOwedWork(collector) {
  for (let round = 0; round < 2; round++) {
    const { id, session } = await leaveTicket(collector);
    await decide(collector, id, 'Tom', 'reject');
    await story(collector, session).toMatchObject({ approvals: ['rejected by Tom'] });
  }
}

describeOnEachDatabase('the outcome of a ticket', (newDatabase) => {
  test('shows everywhere with no agent left to report it, and counts once when one does', UNHURRIED, async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const [approved, rejected, expired] = await Promise.all([
      takeTicket(collector),
      takeTicket(collector),
      takeTicket(collector, { timeout: '1s' }),
    ]);
    const before = await turnOf(collector, approved.session);
    expect(before.status).toBe('waiting');
    const { decidedAt } = await decide(collector, approved.id, 'Mei', 'approve', 'Call 13800138000');
    await decide(collector, rejected.id, 'Tom', 'reject');

    const expectSettled = async (of: TestCollector) => {
      await story(of, approved.session).toEqual({ status: 'not_run', approvals: ['approved by Mei'], findings: [] });
      await story(of, rejected.session).toEqual({ status: 'completed', approvals: ['rejected by Tom'], findings: [] });
      await story(of, expired.session).toEqual({ status: 'completed', approvals: ['expired'], findings: [] });
      await of.settle();
      for (const [approval, { session }] of Object.entries({ approved, rejected, expired }))
        expect(await listed(of, { approval })).toEqual([session]);
      expect(await listed(of, { status: 'not_run' })).toEqual([approved.session]);
      expect(await listed(of, { status: 'waiting' })).toEqual([]);
      expect((await of.get('sources')).sources).toMatchObject([{ totals: { logs: 0 } }]);
      expect((await of.get('dashboard')).current).toMatchObject({
        approvals: { approved: 1, rejected: 1, expired: 1, pending: 0 },
        rates: { approval: { part: 1, whole: 3 }, completion: { part: 2, whole: 3 } },
      });
    };
    await expectSettled(collector);
    const after = await turnOf(collector, approved.session);
    expect(after).toMatchObject({ durationMs: before.durationMs, spanCount: before.spanCount });
    const { waitMs, comment } = after.steps.find(({ kind }) => kind === 'approval');
    const { expiresAt } = approved.ticket;
    expect(waitMs).toBe(Date.parse(decidedAt) - (Date.parse(expiresAt) - 3_600_000));
    expect(comment).toMatch(/^Call \W.*phone/i);
    expect((await collector.navlog(['show', approved.session])).stdout).toMatch(/approval +approved.*Mei/);

    expect(await collector.navlog(['reindex'])).toMatchObject({ code: 0 });
    await expectSettled(collector);
    await using copy = await startCollector({ env: SHARED_KEY });
    expect((await copy.navlog(['import', '-'], (await collector.navlog(['export'])).stdout)).code).toBe(0);
    await expectSettled(copy);

    const resumed = await Promise.all([approved, rejected].map(({ ticket }) => resumeTicket(collector, ticket)));
    expect(resumed).toEqual(['paid 900', 'rejected']);
    await story(collector, approved.session).toEqual({
      status: 'completed',
      approvals: ['approved by Mei'],
      findings: [],
    });
    await story(collector, rejected.session).toMatchObject({ approvals: ['rejected by Tom'], findings: [] });
    await collector.settle();
    expect((await collector.get('dashboard')).current).toMatchObject({
      approvals: { approved: 1, rejected: 1, expired: 1, pending: 0 },
      rates: { completion: { part: 3, whole: 3 } },
    });
  });

  test('shows in a command after the collector was killed, and keeps no text at the no-content level', async () => {
    const config = { redaction: { level: 'no_content' } };
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY, config });
    const turn = await leaveTicket(collector);
    const { decidedAt, expiresAt } = await decide(collector, turn.id, 'Mei', 'reject', 'Zebra print');
    await collector.kill('SIGKILL');
    expect((await collector.navlog(['show', turn.session])).stdout).toMatch(/approval +rejected.*Mei/);
    expect((await collector.navlog(['export'])).stdout).not.toContain('Zebra');
    await collector.start();
    expect((await turnOf(collector, turn.session)).steps.find(({ kind }) => kind === 'approval')).toMatchObject({
      durationMs: Date.parse(decidedAt) - (Date.parse(expiresAt) - 600_000),
    });
  });
});

describeOnEachDatabase('an outcome, on two collectors', (newDatabase) => {
  let one: TestCollector;
  let two: TestCollector;
  useTwoCollectors(newDatabase, (started) => ([one, two] = started));

  test('waits for its trace, makes none by itself, and is noted once', async () => {
    const turn = await askingTurn(one, { approversNeeded: 2 });
    await decide(one, turn.id, 'Mei');
    await decide(two, turn.id, 'Tom');
    await afterOwedWork(one);
    expect((await one.navlog(['export'])).stdout).not.toContain(turn.traceId);
    await two.send([turn.root()]);
    await afterOwedWork(one);
    await one.send([turn.escalation]);
    await story(two, turn.session).toEqual({ status: 'not_run', approvals: ['approved by Mei, Tom'], findings: [] });
    const { stdout } = await one.navlog(['export', turn.session]);
    expect(stdout.match(/navlog\.approval\.settled/g)).toHaveLength(1);
  });

  test('counts once beside the answer of a later turn, which ran the call', async () => {
    const turn = await leaveTicket(one);
    await decide(two, turn.id, 'Mei');
    await story(one, turn.session).toMatchObject({ status: 'not_run' });
    const later = newTurn({ session: turn.session, startMs: Date.now() });
    const answer = turn.approval('approved', { 'decision.approval.approver': 'Mei' }, later);
    await two.send([answer, later.tool('refund', {}, turn.call), later.root()]);
    await story(one, turn.session).toEqual({ status: 'completed', approvals: ['approved by Mei'], findings: [] });
  });

  test('does not excuse a later turn that had run the call before it', async () => {
    const turn = await leaveTicket(one);
    const later = newTurn({ session: turn.session, startMs: Date.now() - 900 });
    await two.send([later.tool('refund', {}, turn.call), later.root()]);
    await story(one, turn.session).toMatchObject({ approvals: ['pending'], findings: ['ran_despite_verdict'] });
    await decide(two, turn.id, 'Mei');
    await story(one, turn.session).toEqual({
      status: 'completed',
      approvals: ['approved by Mei'],
      findings: ['ran_despite_verdict'],
    });
    expect((await turnOf(one, turn.session)).findings[0].facts).toMatchObject({ outcome: 'escalate' });
  });

  test('covers a later turn that runs the call after it, and says nothing of the approval', async () => {
    const turn = await leaveTicket(one);
    await decide(two, turn.id, 'Mei');
    await story(one, turn.session).toMatchObject({ status: 'not_run' });
    const later = newTurn({ session: turn.session, startMs: Date.now() });
    await two.send([later.tool('refund', {}, turn.call), later.root()]);
    await story(one, turn.session).toEqual({ status: 'completed', approvals: ['approved by Mei'], findings: [] });
  });

  test('stands when the agent had given up, and the approval lapses', async () => {
    const turn = await askingTurn(one);
    expect(await decide(two, turn.id, 'Mei')).toMatchObject({ use: 'usable' });
    await one.send([turn.escalation, turn.approval('expired'), turn.root()]);
    await story(one, turn.session).toEqual({
      status: 'not_run',
      approvals: ['approved by Mei'],
      findings: ['agent_gave_up'],
    });
    await expect.poll(() => two.get(`approvals/${turn.id}`)).toMatchObject({ use: 'lapsed', withdrawn: true });
  });

  test('stands against an agent that claims an approval which it was refused', async () => {
    const turn = await askingTurn(one);
    await decide(two, turn.id, 'Tom', 'reject');
    await one.send([turn.escalation, turn.approval('approved'), turn.tool('refund', {}, turn.call), turn.root()]);
    await story(one, turn.session).toEqual({
      status: 'completed',
      approvals: ['rejected by Tom'],
      findings: ['conflicting_record', 'ran_despite_verdict'],
    });
  });

  test('is not taken from an exporter', async () => {
    const { id, traceId, session } = await leaveTicket(one);
    const attributes = keyValues({ 'decision.approval.id': id, 'decision.approval.outcome': 'approved' });
    const logRecords = [{ traceId, eventName: 'navlog.approval.settled', attributes }];
    const body = JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] });
    const sent = await one.fetch('/v1/logs', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    expect(sent.status).toBe(200);
    expect(await storyOf(one, session)).toMatchObject({ status: 'waiting', approvals: ['pending'] });
  });
});

test('a command that lacks the key notes no outcome, and so lists no key of its own', async () => {
  await using collector = await startCollector({ env: SHARED_KEY });
  const turn = await askingTurn(collector);
  await decide(collector, turn.id, 'Mei');
  await collector.kill();
  await collector.navlog(['import', '-'], exportRequest([turn.escalation, turn.root()]));
  expect((await navlog(['show', turn.session, '--db', collector.db])).stdout).not.toContain('Mei');
  expect(await collector.navlog(['show', turn.session])).toMatchObject({
    stdout: expect.stringContaining('Mei'),
    stderr: '',
  });
});
