import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { auditOf, openWith } from './open-incident.ts';

describeOnEachDatabase('incidents', (newDatabase) => {
  let collector: TestCollector;
  const statusOf = async (path, method = 'GET', body = undefined) => {
    const init = { method, body: body && JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    return (await collector.fetch(`/api/v1/${path}`, init)).status;
  };
  const find = async (query) => (await collector.get('incidents', query)).incidents.map(({ id }) => id);

  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector.stop());

  test('a session has one incident, titled with its request, even when two people open it at once', async () => {
    const turn = newTurn({ session: 'ann@example.com' });
    await collector.send([turn.root('Refund\n  my order')]);
    const open = () => collector.post('incidents', { sessionId: 'ann@example.com' });
    const [first, second] = await Promise.all([open(), open()]);
    expect(first).toEqual(second);
    expect(first).toMatchObject({
      title: 'Refund my order',
      cause: null,
      sessionId: expect.stringMatching(/^\[email:/),
    });
    expect(await find({ session: 'ann@example.com' })).toEqual([first.id]);
    expect(await find({ session: 'nobody' })).toEqual([]);
  });

  test('pins keep the order of their steps and their notes, and suggest a cause', async () => {
    const { incident, pin, verdictId, toolId, traceId } = await openWith(collector, { outcome: 'deny' });
    await pin(toolId, 'It ran anyway');
    await pin(verdictId);
    expect((await pin(toolId)).pins).toEqual([
      { traceId, stepId: verdictId, note: '', revision: '0' },
      { traceId, stepId: toolId, note: 'It ran anyway', revision: expect.any(String) },
    ]);
    expect(await collector.get(`incidents/${incident.id}/evidence`)).toMatchObject({
      steps: [{ step: { kind: 'verdict' } }, { turnNumber: 1, step: { name: 'refund' } }],
      findings: [{ finding: { kind: 'ran_despite_verdict' } }],
      suggestion: { cause: 'not_enforced', basis: 'ran_despite_verdict', stepId: toolId },
    });
    const unpinned = await collector.post(`incidents/${incident.id}/pins/${traceId}/${toolId}`, {}, 'DELETE');
    expect(unpinned.pins).toHaveLength(1);
    expect(await find({ q: 'anyway' })).toEqual([]);
  });

  test('what people write is redacted, and is found by its words and values', async () => {
    const { incident, pin, toolId, change } = await openWith(collector, { input: 'The humidifier leaks: 13700137001' });
    await change({ title: '退款被转给陌生人 13900139001', summary: 'Reported by bo@example.com\0', cause: 'bypassed' });
    await change({ remedy: 'Tighten the payouts, tel 13900139002' });
    const written = await pin(toolId, 'Card 4242 4242 4242 4242');
    expect(written).toMatchObject({ title: expect.stringMatching(/^退款被转给陌生人 \[phone:/), cause: 'bypassed' });
    for (const value of ['13900139001', '13900139002', 'bo@example.com', '4242 4242']) {
      expect(JSON.stringify(written)).not.toContain(value);
      expect(collector.writtenBytes().includes(value)).toBe(false);
    }
    const ofWriteUp = ['陌生人', '+86 139 0013 9001', 'BO@example.com', '4242424242424242', 'payout 退款', incident.id];
    for (const q of [...ofWriteUp, 'humidifier', '13700137001']) expect(await find({ q }), q).toEqual([incident.id]);
    for (const q of ['熟人', '13900139003', 'payout zebra', '%', '!!']) expect(await find({ q }), q).toEqual([]);
  });

  test('the library filters by cause, counts every cause, and pages', async () => {
    const ids = [];
    for (const cause of ['not_designed', 'not_designed', 'not_enforced', null]) {
      const { incident, change } = await openWith(collector, { input: 'walrus' });
      await change({ cause });
      ids.push(incident.id);
    }
    const first = await collector.get('incidents', { q: 'walrus', limit: 3 });
    const rest = await collector.get('incidents', { q: 'walrus', limit: 3, cursor: first.nextCursor });
    expect([...first.incidents, ...rest.incidents].map(({ id }) => id).sort()).toEqual(ids.toSorted());
    expect(rest.nextCursor).toBeNull();
    expect(await collector.get('incidents', { q: 'walrus', cause: 'unclassified' })).toMatchObject({
      incidents: [{ id: ids[3] }],
      counts: { not_designed: 2, not_enforced: 1, bypassed: 0, unclassified: 1 },
    });
  });

  test('bad requests are refused, and change nothing', async () => {
    const [own, other] = [await openWith(collector), await openWith(collector)];
    const path = `incidents/${own.incident.id}`;
    expect(await statusOf('incidents', 'POST', { sessionId: 'no\0such' })).toBe(404);
    expect(await statusOf('incidents/no%00such')).toBe(404);
    expect(await statusOf(`${path}/pins/${other.traceId}/${other.toolId}`, 'PUT', {})).toBe(404);
    expect(await statusOf(`${path}/pins/${own.traceId}/nostep`, 'PUT', {})).toBe(404);
    for (const body of [{ cause: 'fate' }, { titel: 'x' }, { summary: 'x'.repeat(20_001) }]) {
      expect(await statusOf(path, 'PATCH', body)).toBe(400);
    }
    expect(await collector.get(path)).toEqual(own.incident);
  });

  test('erasure takes an incident with its session, and a value out of the notes of others', async () => {
    const erased = await openWith(collector, { input: 'Call 13600136001' });
    await erased.pin(erased.toolId, 'narwhal 13600136001');
    const other = await openWith(collector);
    await other.change({ summary: 'narwhal, as with 136-0013-6001', remedy: 'Stays' });
    await other.pin(other.toolId, 'Ask 13600136001');

    const related = { incidents: 1, 'notes in other incidents': 2 };
    expect(await collector.post('erasures', { value: '13600136001' })).toMatchObject({ related });
    expect(await find({ q: 'narwhal' })).toHaveLength(2);
    expect(await collector.post('erasures', { value: '13600136001', confirm: true })).toMatchObject({ related });
    expect(await statusOf(`incidents/${erased.incident.id}`)).toBe(404);
    expect(await collector.get(`incidents/${other.incident.id}`)).toMatchObject({
      summary: '',
      remedy: 'Stays',
      pins: [{ note: '' }],
    });
    for (const q of ['narwhal', '13600136001']) expect(await find({ q })).toEqual([]);
  });

  test('both exports reach the audit log, with or without an incident', async () => {
    const { incident } = await openWith(collector);
    const plain = newTurn();
    await collector.send([plain.root()]);
    expect(await collector.get(`sessions/${incident.sessionId}/report`)).toMatchObject({ incident, turns: [{}] });
    expect(await collector.get(`sessions/${plain.session}/report`)).not.toHaveProperty('incident');
    expect(await statusOf(`sessions/${incident.sessionId}/replay.html`)).toBe(200);
    expect(await statusOf('sessions/nobody/replay.html')).toBe(404);
    expect((await auditOf(collector.db)).slice(-4)).toEqual([
      ['incident.opened', { incident: incident.id }],
      ['export.report', { turns: 1, incident: incident.id }],
      ['export.report', { turns: 1 }],
      ['export.html', { turns: 1, incident: incident.id }],
    ]);
  });

  test('an incident holds its session past retention, until it is deleted', async () => {
    const startMs = Date.now() - 10 * 86_400_000;
    const { incident } = await openWith(collector, { startMs });
    const plain = newTurn({ startMs: startMs + 1000 });
    await collector.send([plain.root()]);
    await collector.kill();
    await collector.start(['--retention', '2d']);

    await expect.poll(() => statusOf(`sessions/${plain.session}`)).toBe(404);
    expect((await collector.get(`sessions/${incident.sessionId}`)).turns).toHaveLength(1);
    expect(await statusOf(`incidents/${incident.id}`, 'DELETE')).toBe(204);
    await expect.poll(() => statusOf(`sessions/${incident.sessionId}`)).toBe(404);
  });
});
