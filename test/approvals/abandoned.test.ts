import { expect, onTestFinished, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { setClock } from '../support/shift-clock.ts';
import { resumeTicket, startAgent, startWaiting, storyOf, takeTicket, UNHURRIED } from './agents.ts';
import { askingTurn, consume, decide, openRequest } from './requests.ts';

const MINUTE_MS = 60_000;

async function restartLater(collector: TestCollector, laterMs: number) {
  await collector.kill('SIGKILL');
  onTestFinished(setClock(Date.now() + laterMs));
  await collector.start();
}

describeOnEachDatabase('a request that nobody waits for', (newDatabase) => {
  const start = async () => startCollector({ db: await newDatabase(), env: SHARED_KEY });

  test('ends when its agent was killed, while a restart ends neither a wait nor a ticket', UNHURRIED, async () => {
    await using collector = await start();
    const [dead, alive, held] = await Promise.all([
      startWaiting(collector),
      startWaiting(collector),
      takeTicket(collector),
    ]);
    const resumer = startAgent(collector, 'say(0); await resume(ticket, () => {}, { wait: true });', held);
    await resumer.next();
    await Promise.all([dead.kill(), resumer.kill()]);
    await restartLater(collector, 10 * MINUTE_MS);

    await expect.poll(() => storyOf(collector, dead.session)).toMatchObject({ approvals: ['expired'] });
    await collector.settle();
    const { sessions } = await collector.get('sessions', { approval: 'expired' });
    expect(sessions).toMatchObject([{ id: dead.session, status: 'killed' }]);
    expect(await collector.get(`approvals/${dead.id}`)).toMatchObject({ status: 'expired', withdrawn: true });
    await expect(decide(collector, dead.id, 'Mei')).rejects.toThrow('409');

    for (const { id } of [alive, held]) await decide(collector, id, 'Mei');
    expect([await alive.next(), await resumeTicket(collector, held.ticket)]).toEqual(['paid 900', 'paid 900']);
  });

  test('cannot be approved after an outage that outlasted its agent, from the first moment', async () => {
    await using collector = await start();
    const id = await openRequest(collector, { waits: true });
    await restartLater(collector, MINUTE_MS);
    await expect(decide(collector, id, 'Mei')).rejects.toThrow('409');
  });

  test('is known by its spans, where the withdrawal was lost or the guard does not say that it waits', async () => {
    await using collector = await start();
    const [killed, ticket, gaveUp] = [
      await askingTurn(collector),
      await askingTurn(collector),
      await askingTurn(collector),
    ];
    const running = { 'decision.in_progress': true };
    const slowToHandOver = ticket.approval(undefined, running);
    await collector.send([killed.escalation, killed.approval(undefined, running), ticket.escalation, slowToHandOver]);
    await collector.send([gaveUp.escalation, gaveUp.approval('expired'), gaveUp.root()]);
    const state = ({ id }) => expect.poll(() => collector.get(`approvals/${id}`));
    await state(gaveUp).toMatchObject({ status: 'expired', withdrawn: true });
    await collector.send([{ ...ticket.approval(), spanId: slowToHandOver.spanId }, ticket.root()]);

    await restartLater(collector, MINUTE_MS);
    await state(killed).toMatchObject({ status: 'expired', withdrawn: true });
    await state(ticket).toMatchObject({ status: 'pending' });
  });

  test('marks its turn killed as soon as the inbox knows, until the agent is heard of again', async () => {
    await using collector = await start();
    const turn = await askingTurn(collector, { waits: true });
    const [root, wait] = [turn.root(), turn.approval('expired')];
    const running = { 'decision.in_progress': true };
    await collector.send([
      turn.escalation,
      { ...turn.approval(undefined, running), spanId: wait.spanId },
      { ...root, attributes: [...root.attributes, { key: 'decision.in_progress', value: { boolValue: true } }] },
    ]);
    await restartLater(collector, 45_000);
    await expect.poll(() => storyOf(collector, turn.session)).not.toMatchObject({ status: 'waiting' });
    expect(await storyOf(collector, turn.session)).toMatchObject({ status: 'killed', approvals: ['expired'] });
    await collector.settle();
    const listed = async (status) => (await collector.get('sessions', { status })).sessions.map(({ id }) => id);
    expect([await listed('killed'), await listed('running')]).toEqual([[turn.session], []]);

    await collector.send([wait, root]);
    await expect.poll(() => storyOf(collector, turn.session)).toMatchObject({ status: 'completed' });
  });

  test('once approved, reads as usable only for as long as it is', async () => {
    await using collector = await start();
    const terms = [{}, { timeoutMs: MINUTE_MS }, { waits: true }, {}];
    const ids = await Promise.all(terms.map((each) => openRequest(collector, each)));
    const [ticket, brief, waited, used] = ids;
    expect(await collector.get(`approvals/${ticket}`)).toMatchObject({ use: null, usableUntil: null });
    const decided = await Promise.all(ids.map((id) => decide(collector, id, 'Mei')));
    expect(
      decided.map(({ use, usableUntil, decidedAt }) => [use, Date.parse(usableUntil) - Date.parse(decidedAt)]),
    ).toEqual([600_000, 60_000, 40_000, 600_000].map((ms) => ['usable', ms]));
    await consume(collector, used);

    await restartLater(collector, 2 * MINUTE_MS);
    const later = await Promise.all(ids.map((id) => collector.get(`approvals/${id}`)));
    expect(later.map(({ use }) => use)).toEqual(['usable', 'lapsed', 'lapsed', 'used']);
    const results = await Promise.all([ticket, brief, waited, used].map((id) => consume(collector, id)));
    expect(results).toEqual(['granted', 'stale', 'stale', 'used']);
  });
});
