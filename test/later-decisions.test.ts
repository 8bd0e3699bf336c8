import { beforeAll, expect, test } from 'vitest';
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
});
