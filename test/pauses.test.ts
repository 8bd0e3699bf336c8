import { describe, expect, test } from 'vitest';
import { CAPTURES } from './support/captures.ts';
import { startCollector } from './support/collector.ts';

const BOTH = 'approved refund, rejected refund';

/** For each capture: its plan while it waits and afterwards, the decisions that it then shows, and what runs on resuming. */
const CASES = {
  'openinference-langgraph-paused': ['waiting waiting waiting', 'done blocked done', BOTH, 'A1 P7'],
  'openinference-langgraph-review': ['waiting', 'untracked', 'rejected', ''],
  'langfuse-langgraph-paused': ['waiting', 'blocked', 'rejected refund', ''],
  'langfuse-langgraph-nested': ['waiting waiting', 'done blocked', 'rejected refund', 'P7'],
  'langfuse-langgraph-breakpoint': ['waiting', 'done', '', 'A1'],
  'traceloop-langgraph-paused': ['', '', BOTH, 'A1 P7'],
  'traceloop-langgraph-refused': ['', '', 'rejected refund', ''],
  'openinference-agents-paused': ['waiting waiting done', 'done blocked done', BOTH, 'A1'],
  'openinference-agents-python-paused': [
    'waiting waiting done',
    'untracked blocked done',
    'unknown refund, rejected refund',
    '',
  ],
  'vercel-ai6-paused': ['waiting waiting done', 'done blocked done', BOTH, 'A1'],
  'vercel-ai7-legacy-paused': ['waiting waiting done', 'done blocked done', BOTH, 'A1'],
};
const PAUSED = CAPTURES.filter(({ name }) => name in CASES);
const headers = { 'content-type': 'application/x-protobuf' };

const stepsOf = (turn, wanted: string) => turn.steps.filter(({ kind }) => kind === wanted);
const planOf = (turn) =>
  stepsOf(turn, 'plan')
    .flatMap(({ items }) => items.map(({ status }) => status))
    .join(' ');
const decisionsOf = (turn) =>
  stepsOf(turn, 'approval')
    .map(({ outcome, tool }) => `${outcome} ${tool ?? ''}`.trim())
    .join(', ');
/** The scripted model puts the order's number in each call's id. */
const ordersOf = (turn) =>
  stepsOf(turn, 'tool')
    .map(({ callId }) => callId.split('_')[1])
    .sort()
    .join(' ');

async function send(collector, request: number) {
  for (const { requests } of PAUSED)
    await collector.fetch('/v1/traces', { method: 'POST', body: requests[request].body, headers });
  await collector.settle();
}

/** One sub-agent is told to refund an order that nobody named, and a sub-agent's input is no origin. */
const findingsOf = (name, level) =>
  name === 'langfuse-langgraph-nested' && level === 'standard' ? [{ kind: 'invented_id' }] : [];

async function expectSettled(collector, level = 'standard') {
  for (const { name, expected } of PAUSED) {
    const asked = await collector.get(`turns/${expected.traceIds[0]}`);
    const resumed = await collector.get(`turns/${expected.traceIds.at(-1)}`);
    expect([planOf(asked), decisionsOf(asked), ordersOf(resumed)], name).toEqual(CASES[name].slice(1));
    expect(asked, name).toMatchObject({ status: 'completed', findings: findingsOf(name, level) });
    expect(resumed, name).toMatchObject({ status: 'completed', findings: [] });
    for (const { decidedIn } of stepsOf(asked, 'approval')) expect(decidedIn, name).toBe(resumed.traceId);
  }
}

describe('a run that a framework holds for a person', () => {
  test.each(['standard', 'no_content'])('waits until the run that resumes it, at the level %s', async (level) => {
    await using collector = await startCollector({ config: { redaction: { level } } });
    expect(PAUSED).toHaveLength(Object.keys(CASES).length);
    await send(collector, 0);
    for (const { name, expected } of PAUSED) {
      const turn = await collector.get(`turns/${expected.traceIds[0]}`);
      expect(turn, name).toMatchObject({
        status: 'waiting',
        error: null,
        answer: null,
        findings: findingsOf(name, level),
      });
      expect(planOf(turn), name).toBe(CASES[name][0]);
    }
    await send(collector, 1);
    await expectSettled(collector, level);

    const traceIds = PAUSED.flatMap(({ expected }) => expected.traceIds);
    const stored = JSON.stringify(await Promise.all(traceIds.map((id) => collector.get(`turns/${id}/spans`))));
    for (const said of ['Refund A1', 'Too late', 'Go ahead', 'In Leeds', 'The manager'])
      expect(stored.includes(said), said).toBe(level === 'standard');
  });

  test('takes each answer for its own question when one call asks twice', async () => {
    await using collector = await startCollector();
    const { requests, expected } = CAPTURES.find(({ name }) => name === 'langfuse-langgraph-twice');
    for (const { body } of requests) await collector.fetch('/v1/traces', { method: 'POST', body, headers });
    await collector.settle();
    const turns = await Promise.all(expected.traceIds.map((id) => collector.get(`turns/${id}`)));
    expect(turns.map(decisionsOf)).toEqual(['approved refund', 'approved, rejected refund', 'rejected refund']);
    for (const turn of turns) expect([turn.status, turn.findings, ordersOf(turn)]).toEqual(['completed', [], '']);
  });

  test.each(['langsmith-interrupt', 'mlflow-interrupt'])(
    'shows in %s that the approved call was done',
    async (name) => {
      await using collector = await startCollector();
      const { requests, expected } = CAPTURES.find((capture) => capture.name === name);
      await collector.fetch('/v1/traces', { method: 'POST', body: requests[0].body, headers });
      await collector.settle();
      const turns = await Promise.all(expected.traceIds.map((id) => collector.get(`turns/${id}`)));
      expect(turns.map(planOf)).toEqual(['done', '', 'waiting']);
    },
  );

  test('is settled when the resumed run arrives first', async () => {
    await using collector = await startCollector();
    await send(collector, 1);
    await send(collector, 0);
    await expectSettled(collector);
  });
});
