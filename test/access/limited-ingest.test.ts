import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import * as sdk from '@navlog/sdk';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { exportLines } from '../../packages/collector/src/features/transfer/export-lines.ts';
import { asSent, oneByOne, openStore, requestsOf } from '../coding-agents/support.ts';
import { CAPTURES } from '../support/captures.ts';
import { exportRequest, keyValues, newTurn } from '../support/otlp.ts';
import { bearer, call, startInProcess } from './harness.ts';

const PROD = { 'service.name': 'web', 'deployment.environment.name': 'prod' };
const STAGING = { ...PROD, 'deployment.environment.name': 'staging' };
const NOWHERE = { 'service.name': 'web' };
const LIMIT = 'the token is limited to agent "support" in environment "prod"';
const SUPPORT = { agents: ['support'], environments: ['prod'] };

let collector: Awaited<ReturnType<typeof startInProcess>>;
const as: Record<string, Record<string, string>> = {};

beforeAll(async () => {
  collector = await startInProcess({ grpc_port: 0 });
  as.anyone = bearer(await collector.token('ingest'));
  as.support = bearer(await collector.token('ingest', 'support', SUPPORT));
  as.lead = bearer(await collector.token('admin', 'lead', SUPPORT));
  as.billing = bearer(await collector.token('ingest', 'billing', { agents: ['billing'] }));
  as.both = bearer(await collector.token('ingest', 'both', { agents: ['a', 'b'], environments: ['prod', 'staging'] }));
});
afterAll(() => collector.stop());

const send = (who: string, spans: object[], resource = PROD, route = 'POST /v1/traces', more = {}) =>
  call(collector.url, route, { ...as[who], ...more }, JSON.parse(exportRequest(spans, resource)));
const stored = async ({ traceId }) => (await collector.host.traces.read({}, [traceId]))[0];
const turnOf = async (turn) => (await stored(turn))?.turn;
const subAgent = (turn, name: string) =>
  turn.span('invoke_agent', { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': name });

test('another agent or environment is refused by name, and the rest of the request is stored', async () => {
  const [own, other, staged] = [newTurn(), newTurn({ agent: 'billing' }), newTurn()];
  expect((await send('support', [own.root(), other.chat(), other.root()])).json().partialSuccess).toEqual({
    rejectedSpans: '2',
    errorMessage: `the trace names agent "billing" and environment "prod", and ${LIMIT}`,
  });
  const whole = await send('support', [staged.chat()], STAGING);
  expect([whole.status, whole.json().message]).toEqual([403, expect.stringContaining(`"staging", and ${LIMIT}`)]);
  expect(await turnOf(own)).toMatchObject({ agent: 'support', environment: 'prod' });
  expect([await stored(other), await stored(staged)]).toEqual([undefined, undefined]);
});

test('a part that names a service or a sub-agent stays within the limit until its root comes', async () => {
  const turn = newTurn();
  for (const span of [turn.chat(), subAgent(turn, 'billing'), turn.root()]) {
    expect((await send('support', [span], NOWHERE)).text).toBe('{}');
    expect(await turnOf(turn)).toMatchObject({ agent: 'support', environment: 'prod' });
    await collector.host.traces.catchUpAll();
    expect(await collector.host.traces.read({ agent: 'support', environment: 'prod' }, [turn.traceId])).toHaveLength(1);
  }
  expect((await turnOf(turn)).spanCount).toBe(3);
});

test('a root of another agent is refused, running or not, and what came before it is never that agent’s', async () => {
  const turn = newTurn({ agent: 'billing' });
  await send('support', [turn.chat()]);
  for (const running of [true, undefined])
    expect((await send('support', [turn.root('Hi', 'Bye', { 'decision.in_progress': running })])).status).toBe(403);
  expect(await turnOf(turn)).toMatchObject({ agent: 'support', spanCount: 1 });
});

test.each([
  ['support', { agent: 'support', environment: 'prod', status: 'completed', answer: 'Done' }],
  ['billing', undefined],
])('the SDK as %s sends running spans and a sub-agent under the token of support', async (agent, wanted) => {
  const warn = vi.spyOn(console, 'warn');
  onTestFinished(() => warn.mockRestore());
  const token = as.support.authorization.slice('Bearer '.length);
  await sdk.init({ agent, environment: 'prod', endpoint: collector.url, token, globalTracing: false });
  let traceId = '';
  await sdk.turn({ input: 'Refund it' }, async (handle) => {
    traceId = handle.traceId;
    await sdk.turn({ input: 'Look it up', agent: 'research' }, async () => {
      await sdk.flush();
      expect((await turnOf({ traceId }))?.status).toBe(wanted && 'running');
    });
    return 'Done';
  });
  await sdk.shutdown();
  if (wanted) expect(await turnOf({ traceId })).toMatchObject(wanted);
  else expect(await stored({ traceId })).toBeUndefined();
  expect(warn.mock.calls.join().includes(`agent "billing" and environment "prod", and ${LIMIT}`)).toBe(!wanted);
});

test('among several agents or environments none is guessed', async () => {
  const turn = newTurn({ agent: 'b' });
  await send('both', [turn.chat()]);
  expect(await turnOf(turn)).toMatchObject({ agent: null, environment: 'prod' });
  await send('both', [turn.root()]);
  expect((await turnOf(turn)).agent).toBe('b');
  expect((await send('both', [newTurn({ agent: 'b' }).root()], NOWHERE)).text).toContain('and no environment');
});

test.each([
  ['billing', 'whole', (turn) => [turn.chat(), turn.root()]],
  ['billing', 'begun by a sub-agent of our name', (turn) => [subAgent(turn, 'support')]],
  ['billing', 'not yet a turn', (turn) => [turn.span('GET')]],
  ['anyone', 'whole', (turn) => [turn.chat(), turn.root()]],
  ['anyone', 'begun', (turn) => [turn.chat()]],
])('a trace that %s wrote (%s) takes no span, root or log from another team', async (writer, _, spansOf) => {
  const turn = newTurn({ agent: 'billing' });
  await send(writer, spansOf(turn));
  const before = (await stored(turn)).record;
  const root = { ...subAgent(turn, 'support'), parentSpanId: undefined, startTimeUnixNano: '1700000000000000000' };
  const logs = { resourceLogs: [{ scopeLogs: [{ logRecords: [{ traceId: turn.traceId, timeUnixNano: '1' }] }] }] };
  const answers = [
    await send('support', [turn.tool()]),
    await send('support', [root]),
    await call(collector.url, 'POST /v1/logs', as.support, logs),
  ];
  for (const answer of answers) {
    expect([answer.status, answer.json().message]).toEqual([403, expect.stringContaining(LIMIT)]);
    expect(answer.text).not.toContain('billing');
  }
  expect((await stored(turn)).record).toEqual(before);
});

test('a long trace is held to the same rules', async () => {
  const turn = newTurn({ agent: 'billing' });
  await send(
    'support',
    Array.from({ length: 600 }, () => turn.tool()),
  );
  expect((await send('support', [turn.chat()])).status).toBe(200);
  expect((await send('billing', [turn.chat()])).status).toBe(403);
  expect((await send('support', [turn.root()])).status).toBe(403);
});

test('its own agent’s trace takes more from it, whoever began it, and no sub-agent takes over its caller’s', async () => {
  const [begun, calling] = [newTurn(), newTurn({ agent: 'billing' })];
  await send('anyone', [begun.root()]);
  expect((await send('support', [begun.chat()])).status).toBe(200);
  await send('support', [subAgent(calling, 'support')]);
  await send('anyone', [calling.root()]);
  expect((await turnOf(calling)).agent).toBe('billing');
});

test('two teams that write one new trace at the same moment do not share it', async () => {
  const [store, turn] = [await openStore(), newTurn()];
  const request = (agent: string) => ({
    signal: 'traces',
    encoding: 'json',
    body: Buffer.from(exportRequest([turn.chat()])),
    reach: [{ agents: [agent] }],
  });
  expect(await store.send(request('a'), request('b'))).toMatchObject([{ accepted: 1 }, { rejected: 1 }]);
});

test('a sender cannot state a limit, and only a trusted import keeps the one that an export holds', async () => {
  const [store, turn] = [await openStore(), newTurn()];
  await send('support', [turn.chat()], NOWHERE);
  const raw = await call(collector.url, `GET /api/v1/turns/${turn.traceId}/spans`, as.lead);
  expect([raw.status, raw.text.includes('navlog.limit')]).toEqual([200, false]);
  const body = [...exportLines((await stored(turn)).record)].join('');
  await store.send({ signal: 'traces', encoding: 'json', body: Buffer.from(body), keepsArrival: true });
  expect((await store.read()).turns).toMatchObject([{ agent: 'support', environment: 'prod' }]);

  for (const [who, agent] of [
    ['anyone', 'web'],
    ['billing', 'billing'],
  ]) {
    const other = newTurn();
    await call(collector.url, 'POST /v1/traces', as[who], JSON.parse(body.replaceAll(turn.traceId, other.traceId)));
    expect(await turnOf(other)).toMatchObject({ agent, environment: null });
  }
});

test.each(['support', 'lead'])('an import by %s keeps to the limit, and says so in either language', async (who) => {
  const [own, other] = [newTurn(), newTurn({ agent: 'billing' })];
  const spans = [own.root(), other.root()];
  expect((await send(who, spans, PROD, 'POST /api/v1/import')).json()).toMatchObject({
    spans: 1,
    rejected: 1,
    problems: [expect.stringContaining(LIMIT)],
  });
  const inChinese = await send(who, [other.root()], PROD, 'POST /api/v1/import', { 'accept-language': 'zh' });
  expect(inChinese.json().problems).toEqual([expect.stringContaining('该令牌仅限于')]);
  expect(await stored(other)).toBeUndefined();
});

test('gRPC keeps to the limit', async () => {
  const { requests, expected } = CAPTURES.find(({ name }) => name === 'python-otel-sdk');
  const client = new Client(`127.0.0.1:${collector.grpcPort}`, credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
  });
  const asIs = (bytes: Buffer) => bytes;
  const path = '/opentelemetry.proto.collector.trace.v1.TraceService/Export';
  const { body } = requests.findLast(({ signal }) => signal === 'traces');
  const error = await new Promise((resolve) =>
    client.makeUnaryRequest(path, asIs, asIs, body, Metadata.fromHttp2Headers(as.support), resolve),
  ).finally(() => client.close());
  expect(error).toMatchObject({ code: status.PERMISSION_DENIED, details: expect.stringContaining(LIMIT) });
  expect(await collector.host.traces.read({}, expected.traceIds)).toEqual([]);
});

test('events that are placed by time neither join nor divide a session of another environment', async () => {
  const inEnvironment = (name: string) =>
    requestsOf('qwen-editor')
      .flatMap(oneByOne)
      .map((request) => {
        const json = JSON.parse(request.body);
        for (const { resource } of json.resourceLogs ?? json.resourceSpans)
          resource.attributes.push(...keyValues({ 'deployment.environment.name': name }));
        return { ...request, body: Buffer.from(JSON.stringify(json)), reach: [{ environments: [name] }] };
      });
  const store = await openStore();
  const prompts = inEnvironment('prod').filter(({ body }) => body.includes('user_prompt'));
  expect(prompts.length).toBeGreaterThan(1);
  // With its last prompt held back, the session's last turn is one that a prompt would divide.
  for (const request of inEnvironment('prod')) if (!request.body.equals(prompts.at(-1).body)) await store.send(request);
  const before = await store.read();

  const outcomes = [];
  for (const request of inEnvironment('staging')) outcomes.push(...(await store.send(request)));
  expect(outcomes.map(({ rejection }) => rejection).join()).toContain('belongs to another');
  const after = await store.read();
  expect(asSent(after.turns)).toEqual(asSent(before.turns));
  expect(after.records).toEqual(expect.arrayContaining(before.records));
});

test("a decision ends another turn's wait only within its writer's limit", async () => {
  const session = 'guessable';
  const asked = { 'gen_ai.tool.name': 'refund', 'gen_ai.tool.call.id': 'call_0', 'decision.approval.id': 'a1' };
  const question = newTurn({ session, startMs: Date.now() - 60_000 });
  await send('support', [
    question.verdict('escalate', { tool: 'refund' }, asked),
    question.span('approval refund', asked),
    question.root(),
  ]);
  const statusAfter = async (who: string, agent: string) => {
    const turn = newTurn({ session, agent, startMs: Date.now() - 10_000 });
    await send(who, [turn.span('approval refund', { ...asked, 'decision.approval.outcome': 'rejected' }), turn.root()]);
    await collector.settle();
    return (await turnOf(question)).steps.find(({ kind }) => kind === 'approval').outcome;
  };
  expect(await statusAfter('billing', 'billing')).toBe('pending');
  expect(await statusAfter('anyone', 'billing')).toBe('rejected');
});
