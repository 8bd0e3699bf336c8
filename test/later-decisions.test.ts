import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { startCollector } from './support/collector.ts';
import { describeOnEachDatabase } from './support/databases.ts';
import { exportRequest, hex, newTurn } from './support/otlp.ts';

const START_MS = Date.now() - 300_000;
const CALL = { 'gen_ai.tool.name': 'refund', 'gen_ai.tool.call.id': 'c' };

const nanos = (atMs: number) => String(BigInt(START_MS + atMs) * 1_000_000n);
const lasting = (fromMs: number, toMs = fromMs) => ({ startTimeUnixNano: nanos(fromMs), endTimeUnixNano: nanos(toMs) });
const turnAt = (atMs: number, session: string) => newTurn({ session, agent: session, startMs: START_MS + atMs });
const escalation = (turn) => turn.verdict('escalate', { tool: 'refund', rule: 'big' }, CALL);
const approval = (turn, outcome?: string, id = 'a1', fields = {}) =>
  turn.span('approval refund', { ...CALL, 'decision.approval.id': id, 'decision.approval.outcome': outcome }, fields);

/** One turn of a session, with the spans that `build` gives it. */
function traceOf(atMs: number, session: string, build: (turn) => object[], service = 'shop') {
  const turn = turnAt(atMs, session);
  return { traceId: turn.traceId, service, spans: [...build(turn), turn.root()] };
}

const question = (session: string, id = 'a1', service = 'shop', atMs = 0) =>
  traceOf(atMs, session, (turn) => [escalation(turn), approval(turn, undefined, id)], service);

const run = (turn) => turn.tool('refund', {}, CALL);

/** A decision that is a trace of its own, and names no session. */
function webhook(outcome: string, id: string, service = 'shop', atMs = 5000) {
  const turn = turnAt(atMs, '');
  return { traceId: turn.traceId, service, spans: [approval(turn, outcome, id, { parentSpanId: undefined })] };
}

describeOnEachDatabase('a decision', (newDatabase) => {
  let collector;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase() });
    return () => collector[Symbol.asyncDispose]();
  });

  async function send(...traces) {
    for (const { spans, service } of traces) {
      const body = exportRequest(spans, { 'service.name': service });
      await collector.fetch('/v1/traces', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
      await collector.settle();
    }
  }
  const read = ({ traceId }) => collector.get(`turns/${traceId}`);
  const approvalIn = async (trace) => (await read(trace)).steps.find(({ kind }) => kind === 'approval');
  const waitOf = async (agent: string) => (await collector.get('dashboard', { agent })).current.waitMs;

  test('is in the wait figures only when its wait was measured', async () => {
    const session = hex(6);
    const decided = (fromMs: number, toMs?: number) =>
      traceOf(0, session, (turn) => [escalation(turn), approval(turn, 'approved', 'a1', lasting(fromMs, toMs))]);
    const [atOnce, justAfter, marked, covered] = [decided(2), decided(3, 6), decided(3002), decided(500, 8500)];
    await send(atOnce, justAfter);
    expect(await waitOf(session)).toBeNull();
    await send(marked, covered);
    const steps = await Promise.all([atOnce, justAfter, marked, covered].map(approvalIn));
    expect(steps.map(({ waitMs }) => waitMs)).toEqual([undefined, undefined, 3000, 8000]);
    expect(await waitOf(session)).toEqual({ median: 3000, p90: 8000 });
  });

  const findingsIn = async (trace) => (await read(trace)).findings.map(({ kind, facts }) => ({ kind, ...facts }));
  const statusesOf = (...traces) => Promise.all(traces.map(async (trace) => (await read(trace)).status));
  const RAN = { kind: 'ran_despite_verdict', tool: 'refund' };

  describe.each(['in order', 'in reverse'])('arriving %s', (order) => {
    const deliver = (...traces) => send(...(order === 'in order' ? traces : traces.toReversed()));

    test.each(['rejected', 'expired', 'approved'])('is held against a run beside it: %s', async (outcome) => {
      const session = hex(6);
      const asked = question(session);
      const resumed = traceOf(5000, session, (turn) => [approval(turn, outcome), run(turn)]);
      await deliver(asked, resumed);
      expect(await findingsIn(resumed)).toEqual(outcome === 'approved' ? [] : [{ ...RAN, outcome }]);
      expect(await findingsIn(asked)).toEqual([]);
    });

    test.each(['rejected', 'approved'])('is held against a run in a third trace: %s', async (outcome) => {
      const [session, id] = [hex(6), randomUUID()];
      const [asked, ran] = [question(session, id), traceOf(9000, session, (turn) => [run(turn)])];
      await deliver(asked, webhook(outcome, id), ran);
      const found = outcome === 'approved' ? [] : [{ ...RAN, outcome, rule: 'big', ranIn: ran.traceId }];
      expect([await findingsIn(asked), await findingsIn(ran)]).toEqual([found, []]);
    });

    test('is missed by a later run of its session only', async () => {
      const [asked, other] = [hex(6), hex(6)];
      const questions = [question(asked), question(other)];
      await deliver(
        ...questions,
        traceOf(9000, asked, (turn) => [run(turn)]),
      );
      expect(await Promise.all(questions.map(findingsIn))).toMatchObject([[{ ...RAN, outcome: 'escalate' }], []]);
    });

    test('is not held against a new call that takes the same id', async () => {
      const session = hex(6);
      const traces = [
        traceOf(0, session, (turn) => [escalation(turn), approval(turn, 'rejected')]),
        question(session, 'a2', 'shop', 3000),
        traceOf(5000, session, (turn) => [approval(turn, 'approved', 'a2')]),
        traceOf(9000, session, (turn) => [run(turn)]),
      ];
      await deliver(...traces);
      expect(await Promise.all(traces.map(findingsIn))).toEqual([[], [], [], []]);
    });

    test('with no session settles the turn of its service that has its random id', async () => {
      const [session, id] = [hex(6), randomUUID()];
      const [asked, elsewhere, decided] = [
        question(session, id),
        question(hex(6), id, 'bank'),
        webhook('approved', id),
      ];
      await deliver(asked, elsewhere, decided);
      expect(await statusesOf(asked, elsewhere)).toEqual(['completed', 'waiting']);
      expect(await approvalIn(asked)).toMatchObject({ outcome: 'approved', decidedIn: decided.traceId, waitMs: 4999 });
      expect((await waitOf(session)).median).toBe(4999);
    });

    test.each(['w1', 'approval-refund-2026-000017', 'RefundOrder20260101A'])(
      'with no session and the id %s settles nothing',
      async (id) => {
        const service = hex(6);
        const [asked, sessionless] = [question(hex(6), id, service), question('', id, hex(6))];
        await deliver(asked, sessionless, webhook('approved', id, service));
        expect(await statusesOf(asked, sessionless)).toEqual(['waiting', 'waiting']);
      },
    );

    test('that names another session settles nothing', async () => {
      const id = randomUUID();
      const asked = question(hex(6), id);
      await deliver(
        asked,
        traceOf(5000, hex(6), (turn) => [approval(turn, 'approved', id)]),
      );
      expect(await statusesOf(asked)).toEqual(['waiting']);
    });

    test('with no session neither rewrites one that came first, nor is rewritten', async () => {
      const [session, id] = [hex(6), randomUUID()];
      const asked = question(session, id);
      await send(asked);
      await deliver(
        webhook('rejected', id),
        traceOf(4000, session, (turn) => [approval(turn, 'approved', id)]),
      );
      const first = order === 'in order' ? 'rejected' : 'approved';
      await send(webhook(first === 'rejected' ? 'approved' : 'rejected', id, 'shop', 2000));
      expect((await approvalIn(asked)).outcome).toBe(first);
      expect((await findingsIn(asked))[0].kind).toBe('conflicting_record');
    });
  });

  test('with no session settles neither of two sessions that have its id open', async () => {
    const id = randomUUID();
    const questions = [question(hex(6), id), question(hex(6), id)];
    await send(...questions, webhook('approved', id));
    expect(await statusesOf(...questions)).toEqual(['waiting', 'waiting']);
  });

  test('is not taken away by a question that is made up afterwards', async () => {
    const id = randomUUID();
    const [asked, madeUp] = [question(hex(6), id), question(hex(6), id, 'shop', 1000)];
    // Its trace is known from before, and gains the question later.
    const [begun, added] = [madeUp.spans.slice(-1), madeUp.spans.slice(0, -1)].map((spans) => ({ ...madeUp, spans }));
    await send(begun, asked, webhook('rejected', id), added, webhook('approved', id, 'shop', 6000));
    expect([(await approvalIn(asked)).outcome, (await approvalIn(madeUp)).outcome]).toEqual(['rejected', 'pending']);
  });
});
