// What a limited ingest token may do with the routes that agents call.
import { init, shutdown, tool, turn } from '@navlog/sdk';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { approvalRequest } from '../approvals/requests.ts';
import { exportRequest, hex, newTurn } from '../support/otlp.ts';
import { bearer, call, startInProcess } from './harness.ts';

let collector: Awaited<ReturnType<typeof startInProcess>>;
const tokens: Record<string, string> = {};
const send = (who: string, route: string, body?: unknown) =>
  call(collector.url, route.replace(' ', ' /api/v1/agent/'), bearer(tokens[who]), body);
const refusal = (words: string) => ({ status: 403, text: expect.stringContaining(words) });

beforeAll(async () => {
  collector = await startInProcess();
  tokens.root = await collector.token('admin');
  for (const [name, agent] of Object.entries({ web: 'web', web2: 'web', voice: 'voice' }))
    tokens[name] = await collector.token('ingest', name, { agents: [agent], environments: ['production'] });
});
afterAll(() => collector.stop());

test('a request for approval is opened, followed and used only by its own agent', async () => {
  const request = approvalRequest({ agent: 'web' });
  expect(await send('voice', 'PUT approvals/request-1', request)).toMatchObject(
    refusal('is outside your access, which is limited to agent \\"voice\\" in environment \\"production\\"'),
  );
  expect(await send('web', 'PUT approvals/request-1', { ...request, environment: null })).toMatchObject(
    refusal('with no environment'),
  );
  expect((await send('web', 'PUT approvals/request-1', request)).status).toBe(200);
  await call(collector.url, 'POST /api/v1/approvals/request-1/decision', bearer(tokens.root), { decision: 'approve' });

  const use = { digest: request.digest, consumerId: 'consumer-1' };
  for (const [route, body] of [
    ['PUT approvals/request-1', { ...request, agent: 'voice' }],
    ['GET approvals/request-1'],
    ['POST approvals/request-1/consume', use],
    ['POST approvals/request-1/withdraw'],
  ])
    expect(await send('voice', route, body)).toMatchObject(refusal('The request with this id'));
  expect((await send('web2', 'POST approvals/request-1/consume', use)).json().result).toBe('granted');
});

test("a request cannot name another agent's trace, into which its outcome would be written", async () => {
  const own = newTurn({ agent: 'web' });
  const spans = exportRequest([own.root()], { 'deployment.environment.name': 'production' });
  await call(collector.url, 'POST /v1/traces', bearer(tokens.root), JSON.parse(spans));
  const open = (agent: string) =>
    send(agent, 'PUT approvals/request-2', approvalRequest({ agent, traceId: own.traceId }));
  expect(await open('voice')).toMatchObject(refusal('The trace that the request names'));
  expect((await open('web')).status).toBe(200);
});

test('spend is shared by the tokens of one team, and no other reads it or adds to it', async () => {
  const report = async (who: string, spent: object) => {
    const entries = [{ scope: 'day', key: 'web-today', spent }];
    return (await send(who, 'POST spend', { reporterId: `reporter-${who}`, entries })).json().others[0];
  };
  await report('web', { CNY: 5 });
  expect(await report('voice', { CNY: 900 })).toEqual({});
  expect(await report('web2', {})).toEqual({ CNY: 5 });
});

async function reserve(who: string, [environment, per, holder]: string[], amount: string, id = hex(8)) {
  const account = JSON.stringify([environment, 'daily', true, per, holder]);
  const claims = [{ account, per, holder, amount, max: '500', windowMs: 60_000 }];
  return send(who, 'POST reservations', { calls: [{ id, claims }] });
}

test("a limit per agent is that agent's alone, and only its team gives a share back", async () => {
  const account = ['production', 'agent', 'web'];
  const used = async () => (await reserve('root', account, '0')).json().used[0][0];
  await reserve('web', account, '100', 'call-0001');
  expect((await reserve('voice', account, '400')).json()).toMatchObject({ granted: true, used: [['0']] });
  await send('voice', 'POST releases', { ids: ['call-0001'] });
  expect(await used()).toBe('100');
  await send('web2', 'POST releases', { ids: ['call-0001'] });
  expect(await used()).toBe('0');
});

test("a limit per user holds across the teams of one environment, and is closed to another environment's", async () => {
  const account = ['production', 'user', 'ann'];
  expect((await reserve('web', account, '400')).json().granted).toBe(true);
  expect((await reserve('voice', account, '400')).json().granted).toBe(false);
  expect(await reserve('web', ['staging', 'user', 'ann'], '1')).toMatchObject(refusal('staging'));
  const claims = [{ account: 'daily ann', per: 'user', holder: 'ann', amount: '1', max: '5', windowMs: 1 }];
  expect(await send('web', 'POST reservations', { calls: [{ id: hex(8), claims }] })).toMatchObject(
    refusal('names no environment'),
  );
});

test("a gateway neither joins another agent's group nor names its bookmarks", async () => {
  const report = (who: string, agent: string, parts = {}) =>
    send(who, 'POST bookmarks', {
      ...{ gateway: `gateway-${who}`, group: JSON.stringify([agent, 'production']) },
      ...{ left: [], used: [], heard: [], ending: [], claims: [], ...parts },
    });
  const claims = [{ id: 'claim-0001', retryKey: 'retry', keys: ['words'] }];
  await report('web', 'web', { left: [{ id: 'bookmark-1', keys: ['words'], state: {} }] });
  expect(await report('voice', 'web', { claims })).toMatchObject(refusal('The agent \\"web\\"'));
  for (const parts of [
    { used: [{ id: 'bookmark-1', keys: [] }] },
    { ending: ['bookmark-1'] },
    { gateway: 'gateway-web', isLeaving: true },
  ])
    expect(await report('voice', 'voice', parts)).toMatchObject(refusal('that the report names'));
  expect((await report('web2', 'web', { claims })).json().claimed).toMatchObject([
    { id: 'bookmark-1', status: 'open' },
  ]);
  expect((await report('voice', 'voice', { claims })).status).toBe(403);
});

test.each(['voice', 'a sub-agent'])(
  'as %s, a real guard with a limited token reserves, and its own team approves',
  async (agent) => {
    const limits = ['agent', 'user'].map((per) => ({
      id: `once-per-${per}`,
      per,
      window: '1h',
      max: 1,
      outcome: 'escalate',
    }));
    const policy = { version: 'v1', tools: { refund: { risk: 'read' } }, limits };
    const place = { agent: 'voice', environment: 'production' };
    await init({ ...place, endpoint: collector.url, token: tokens.voice, globalTracing: false, policy });
    onTestFinished(() => shutdown());
    const pay = () => turn({ agent }, () => tool('refund', async (_: object) => 'paid')({}));
    const refund = () => turn({ input: 'Refund', user: `user of ${agent}` }, pay);
    expect(await refund()).toBe('paid');

    const second = refund();
    const approver = bearer(await collector.token('approver', `lin-${agent.length}`, { agents: ['voice'] }));
    const { id } = await vi.waitUntil(
      async () => (await call(collector.url, 'GET /api/v1/approvals', approver)).json().items[0],
      10_000,
    );
    await call(collector.url, `POST /api/v1/approvals/${id}/decision`, approver, { decision: 'approve' });
    expect(await second).toBe('paid');
  },
);
