import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { hex, newTurn } from '../support/otlp.ts';
import { AS_ROOT, HTTP, NO_SESSION, NO_TEXT, NO_USAGE, sendFrom, sourcesOf } from './send.ts';

let collector: TestCollector;
beforeAll(async () => {
  collector = await startCollector();
});
afterAll(() => collector?.stop());

const gapsOf = async (service: string) =>
  Object.fromEntries(
    (await sourcesOf(collector, service)).map(({ scope, gaps }) => [scope, gaps.map(({ kind }) => kind)]),
  );

test('counts what each instrumentation sent, and asks HTTP spans for nothing', async () => {
  const turn = newTurn();
  await sendFrom(collector, 'whole', { app: [turn.chat(), turn.tool(), turn.root()], http: [turn.span('GET', HTTP)] });
  await sendFrom(collector, 'whole', { app: [{ traceId: turn.traceId, body: { stringValue: 'hello' } }] }, 'logs');
  await sendFrom(collector, 'whole', { db: [newTurn().span('SELECT', {}, AS_ROOT)] });
  const [app, db, http] = await sourcesOf(collector, 'whole');
  expect(app).toMatchObject({
    scope: 'app',
    state: 'understood',
    totals: { spans: 3, logs: 1 },
    gaps: [],
    refused: [],
  });
  expect(app.latest).toMatchObject({ traces: 1, turns: 1, spans: 3, logs: 1, steps: 3, unrecognised: 0 });
  expect(Date.now() - Date.parse(app.lastSeenAt)).toBeLessThan(600_000);
  expect(http).toMatchObject({ state: 'background', gaps: [], latest: { turns: 1, steps: 0, unrecognised: 1 } });
  expect(db).toMatchObject({ state: 'background', gaps: [], latest: { turns: 0 } });
});

test('says so when a service makes no turn', async () => {
  await sendFrom(collector, 'web', { http: [newTurn().span('GET', HTTP, AS_ROOT)] });
  expect(await sourcesOf(collector, 'web')).toMatchObject([
    { state: 'no_turn', latest: { spans: 1, unrecognised: 1 } },
  ]);
});

test('shows who sends only metrics, which is no fault beside an agent', async () => {
  await sendFrom(collector, 'meter', { runtime: [{ name: 'heap', gauge: { dataPoints: [{}, {}] } }] }, 'metrics');
  expect(await sourcesOf(collector, 'meter')).toMatchObject([{ state: 'metrics_only', totals: { metrics: 2 } }]);
  await sendFrom(collector, 'meter', { app: [newTurn().root()] });
  expect(await sourcesOf(collector, 'meter')).toMatchObject([{ state: 'understood' }, { state: 'background' }]);
});

test('prices the embeddings that belong to no turn', async () => {
  const embeddings = { 'gen_ai.operation.name': 'embeddings', 'gen_ai.request.model': 'text-embedding-3-small' };
  const app = [1, 2].map(() => ({ ...newTurn().chat(500_000, 0, embeddings), ...AS_ROOT }));
  await sendFrom(collector, 'indexer', { app });
  const [{ latest }] = await sourcesOf(collector, 'indexer');
  expect(latest.outsideTurns).toEqual({ calls: 2, tokens: 1_000_000, cost: { USD: 0.02 }, unpricedCalls: 0 });
});

test('keeps an agent in sight among the health checks of the same instrumentation', async () => {
  const checks = () => Array.from({ length: 30 }, () => newTurn().span('GET', HTTP, AS_ROOT));
  await sendFrom(collector, 'spring', { quiet: [newTurn().root()] });
  await sourcesOf(collector);
  await sendFrom(collector, 'spring', { quiet: checks(), busy: [newTurn().root(), ...checks()] });
  const inSight = { state: 'understood', latest: { traces: 21, turns: 1 } };
  expect(await sourcesOf(collector, 'spring')).toMatchObject([inSight, inSight]);
});

test('names what is missing with the setting of that producer, and follows once it is mended', async () => {
  const send = (spans: object[]) => sendFrom(collector, 'bare', { 'com.anthropic.sdk.python': spans });
  const [bare, mended] = [newTurn(), newTurn()];
  const ownModel = { 'gen_ai.request.model': 'acme-7b' };
  await send([bare.chat(1, 1, NO_USAGE), bare.chat(5, 5, ownModel), bare.root('', '', { ...NO_TEXT, ...NO_SESSION })]);
  const [before] = await sourcesOf(collector, 'bare');
  expect(before.state).toBe('incomplete');
  expect(before.gaps).toMatchObject([
    { kind: 'text', missing: 1, of: 1, advice: { en: expect.stringContaining('TRACES_CONTENT_MODE=content') } },
    { kind: 'session', advice: { zh: expect.stringContaining('gen_ai.conversation.id') } },
    { kind: 'usage', mended: false },
    { kind: 'prices', models: ['acme-7b'] },
  ]);

  await send([mended.chat(), mended.root()]);
  const [after] = await sourcesOf(collector, 'bare');
  expect(after.gaps.map(({ mended, of }) => [mended, of])).toEqual([...Array(3).fill([true, 2]), [false, 2]]);

  await send(Array.from({ length: 20 }, () => newTurn().root()));
  expect(await sourcesOf(collector, 'bare')).toMatchObject([
    { state: 'understood', gaps: [], totals: { spans: 25 }, latest: { traces: 20 } },
  ]);
});

test('asks a wrapper only for the session, and its model client for the text', async () => {
  const turn = newTurn();
  await sendFrom(collector, 'pair', {
    client: [turn.chat()],
    wrapper: [turn.root('', '', { ...NO_TEXT, ...NO_SESSION })],
  });
  expect(await gapsOf('pair')).toEqual({ client: ['text'], wrapper: ['session'] });
});

test('asks nothing of a call that its twin completes, of a failed call or of a lone verdict', async () => {
  const [turn, check] = [newTurn(), newTurn()];
  const outer = turn.chat(1, 1, NO_USAGE);
  await sendFrom(collector, 'twins', {
    outer: [outer, turn.chat(1, 1, { ...NO_USAGE, 'error.type': 'timeout' }), turn.root()],
    inner: [{ ...turn.chat(), parentSpanId: outer.spanId }],
    guard: [{ ...check.verdict('deny', {}, { 'session.id': 's' }), ...AS_ROOT }],
  });
  expect(await gapsOf('twins')).toEqual({ outer: [], inner: [], guard: [] });
});

test('asks for no usage of a stream that a guardrail cut off', async () => {
  const turn = newTurn();
  const root = turn.root('', '', { 'gen_ai.output.messages': undefined });
  await sendFrom(collector, 'cut', { app: [turn.chat(1, 1, NO_USAGE), turn.verdict('deny'), root] });
  expect((await gapsOf('cut')).app).not.toContain('usage');
});

test('waits for the outermost span before it misses a session or text', async () => {
  const [fresh, old] = [newTurn({ startMs: Date.now() }), newTurn()];
  await sendFrom(collector, 'midway', { fresh: [fresh.chat()], old: [old.chat()] });
  expect(await gapsOf('midway')).toEqual({ fresh: [], old: ['text', 'session'] });
});

test('shows refused records under their sender, with the reason', async () => {
  const line = { body: { stringValue: 'started' } };
  await sendFrom(collector, 'refused', { logger: [line, line] }, 'logs');
  const turn = newTurn();
  await sendFrom(collector, 'refused', { app: [turn.root(), { ...turn.tool(), spanId: hex(3) }] });
  expect(await sourcesOf(collector, 'refused')).toMatchObject([
    { scope: 'app', state: 'incomplete', totals: { spans: 2 }, refused: [{ reason: 'bad_id', count: 1 }] },
    { scope: 'logger', state: 'refused', totals: { logs: 2 }, refused: [{ reason: 'no_trace_id', count: 2 }] },
  ]);
  await collector.fetch('/v1/traces', { method: 'POST', body: '{', headers: { 'content-type': 'application/json' } });
  expect(await sourcesOf(collector, '')).toMatchObject([{ refused: [{ reason: 'unreadable', count: 1 }] }]);
});

test('does not blame a producer for text that the collector withholds', async () => {
  await using strict = await startCollector({ config: { redaction: { level: 'no_content' } } });
  const turn = newTurn();
  await sendFrom(strict, 'shop', { app: [turn.chat(), turn.root('', '', NO_TEXT)] });
  expect(await strict.get('sources')).toMatchObject({
    withholdsText: true,
    sources: [{ service: 'shop', state: 'understood', gaps: [] }],
  });
});
