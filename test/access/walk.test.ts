import { status as grpcStatus } from '@grpc/grpc-js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runDemo } from '../../packages/demo/src/index.ts';
import { approvalRequest } from '../approvals/requests.ts';
import { DEMO_END_MS } from '../support/demo-time.ts';
import { setClock } from '../support/shift-clock.ts';
import { bearer, call, grpcExport, listenOnLoopback, signIn, startInProcess, statusOf } from './harness.ts';

const ROLES = ['ingest', 'dashboard', 'viewer', 'approver', 'publisher', 'admin'];
const READERS = ['viewer', 'approver', 'publisher', 'admin'];

/** Who meets each requirement. It is written out here so that a change to the product's own table fails. */
const MET_BY = {
  anyone: ['nobody', ...ROLES],
  signed_in: ROLES,
  ingest: ['ingest', 'admin'],
  dashboard: ['dashboard', ...READERS],
  view: READERS,
  discard: READERS,
  approve: ['approver', 'admin'],
  publish: ['publisher', 'admin'],
  pause: ['publisher', 'admin'],
  audit: ['admin'],
  admin: ['admin'],
};

const SENSITIVE = {
  'POST /v1/traces': ['ingest', 'admin'],
  'POST /v1/logs': ['ingest', 'admin'],
  'POST /v1/metrics': ['ingest', 'admin'],
  'POST /api/v1/import': ['ingest', 'admin'],
  'PUT /api/v1/agent/approvals/:id': ['ingest', 'admin'],
  'GET /metrics': ['dashboard', ...READERS],
  'GET /api/v1/stats': ['dashboard', ...READERS],
  'GET /api/v1/dashboard': ['dashboard', ...READERS],
  'GET /api/v1/sources': ['dashboard', ...READERS],
  'GET /api/v1/live': READERS,
  'GET /api/v1/sessions': READERS,
  'GET /api/v1/sessions/:id': READERS,
  'GET /api/v1/sessions/:id/report': READERS,
  'GET /api/v1/sessions/:id/replay.html': READERS,
  'GET /api/v1/turns/:traceId': READERS,
  'GET /api/v1/turns/:traceId/spans': READERS,
  'GET /api/v1/search-echo': READERS,
  'GET /api/v1/incidents': READERS,
  'GET /api/v1/approvals': READERS,
  'GET /api/v1/approvals/:id': READERS,
  'GET /api/v1/approvals/:id/origins': READERS,
  'POST /api/v1/policies/backtest': READERS,
  'POST /api/v1/approvals/:id/decision': ['approver', 'admin'],
  'POST /api/v1/managed-policy': ['publisher', 'admin'],
  'POST /api/v1/pauses': ['publisher', 'admin'],
  'DELETE /api/v1/pauses/:id': ['publisher', 'admin'],
  'POST /api/v1/erasures': ['admin'],
  'GET /api/v1/audit': ['admin'],
};

const PUBLIC_API = ['address-value', 'info', 'oidc/callback', 'oidc/start', 'openapi.json', 'sign-in', 'sign-out'];

/** Middleware for every route, which answers nothing itself. */
const SHARED = ['ALL /*', 'ALL /api/*'];

/** Each route with the roles that it states. A requirement counts only when it comes before the route's other handlers. */
function statedRoles(app): Map<string, string[] | undefined> {
  const stated = new Map();
  for (const { method, path, handler } of app.routes) {
    const route = `${method} ${path}`;
    if (SHARED.includes(route) || stated.has(route)) continue;
    const needs = handler.requirement && [handler.requirement].flat();
    stated.set(route, needs && MET_BY.anyone.filter((role) => needs.some((need) => MET_BY[need].includes(role))));
  }
  return stated;
}

const example = (route: string) =>
  route
    .replace(/:file\{.*/, 'icon.svg')
    .replace(/:\w+(\{[^/]*\})?/g, 'ab'.repeat(16))
    .replace('*', 'x');

let collector: Awaited<ReturnType<typeof startInProcess>>;
let stated: ReturnType<typeof statedRoles>;
const tokens: Record<string, string> = {};
const as = (role: string) => (role === 'nobody' ? {} : bearer(tokens[role]));
const routesOf = (role: string) => [...stated].flatMap(([route, roles]) => (roles?.includes(role) ? route : []));
const beyondSignIn = (role: string) =>
  routesOf(role).filter((route) => (stated.get(route)?.length ?? 0) < ROLES.length);

beforeAll(async () => {
  // OIDC is on so that its routes exist. Its issuer is on loopback, and gives no discovery document.
  const issuer = await listenOnLoopback((_request, response) => response.writeHead(404).end());
  const oidc = { issuer: `http://127.0.0.1:${issuer.port}`, client_id: 'navlog' };
  collector = await startInProcess({ grpc_port: 0, access: { oidc } });
  stated = statedRoles(collector.app);
  for (const role of ROLES) tokens[role] = await collector.token(role);
  return issuer.close;
});
afterAll(() => collector.stop());

test('every route states who may use it', () => {
  expect(stated.size).toBeGreaterThan(40);
  expect([...stated].flatMap(([route, roles]) => (roles ? [] : route))).toEqual([]);
});

test('a route that states no role, or states it too late, is found', () => {
  const check = Object.assign(() => {}, { requirement: 'view' });
  const routes = [
    { method: 'GET', path: '/bare', handler: () => {} },
    { method: 'GET', path: '/late', handler: () => {} },
    { method: 'GET', path: '/late', handler: check },
    { method: 'GET', path: '/good', handler: check },
  ];
  expect([...statedRoles({ routes }).values()]).toEqual([undefined, undefined, READERS]);
});

test('sensitive routes state the expected roles', () => {
  expect(Object.fromEntries(stated)).toMatchObject(SENSITIVE);
});

test('the narrow roles reach only routes of their kind', () => {
  const publicApi = routesOf('nobody').flatMap((route) => /^\w+ \/(?:api\/v1|v1)\/(.*)/.exec(route)?.[1] ?? []);
  expect([...new Set(publicApi)].sort()).toEqual(PUBLIC_API);
  expect(routesOf('ingest').filter((route) => stated.get(route)?.length === ROLES.length)).toEqual(['GET /api/v1/me']);
  expect(beyondSignIn('ingest').filter((route) => !/ \/(v1\/|api\/v1\/(agent\/|import$))/.test(route))).toEqual([]);
  expect(beyondSignIn('dashboard').filter((route) => !/^GET [^:]+$/.test(route))).toEqual([]);
});

async function expectWalk(role: string, headers: object) {
  const expected = {};
  const actual = {};
  for (const [route, roles] of stated) {
    if (route === 'POST /api/v1/sign-out') continue;
    const status = await statusOf(collector.url, example(route), headers);
    expected[route] = roles?.includes(role) ? 'let in' : role === 'nobody' ? 401 : 403;
    actual[route] = [401, 403, 429, 500].includes(status) ? status : 'let in';
  }
  expect(actual).toEqual(expected);
}

test.each(MET_BY.anyone)('every route answers %s as stated', (role) => expectWalk(role, as(role)));

test.each(MET_BY.dashboard)("every route answers %s's cookie as stated", async (role) => {
  await expectWalk(role, await signIn(collector.url, tokens[role]));
});

test.each(['trace.v1.TraceService', 'logs.v1.LogsService'])('gRPC %s admits only exporters', async (service) => {
  const codes = {};
  for (const role of MET_BY.anyone) codes[role] = grpcStatus[await grpcExport(collector.grpcPort, as(role), service)];
  expect(codes).toEqual({
    nobody: 'UNAUTHENTICATED',
    ingest: 'OK',
    dashboard: 'PERMISSION_DENIED',
    viewer: 'PERMISSION_DENIED',
    approver: 'PERMISSION_DENIED',
    publisher: 'PERMISSION_DENIED',
    admin: 'OK',
  });
});

test('ingest opens an approval and cannot decide it, and an approver decides under their own name', async () => {
  const { url } = collector;
  const decide = (role, approver) =>
    statusOf(url, 'POST /api/v1/approvals/request-0001/decision', as(role), { decision: 'approve', approver });
  const request = approvalRequest({ approversNeeded: 2 });
  expect(await statusOf(url, 'PUT /api/v1/agent/approvals/request-0001', as('ingest'), request)).toBeLessThan(300);
  expect([await decide('ingest', 'ana'), await decide('viewer', 'ana')]).toEqual([403, 403]);
  expect([await decide('approver', 'ana'), await decide('approver', 'bo')]).toEqual([200, 200]);

  await collector.revoke('approver');
  tokens.approver = await collector.token('approver', 'Approver');
  expect([await decide('approver', 'bo'), await decide('admin', 'bo')]).toEqual([409, 200]);
  const { entries } = (await call(url, 'GET /api/v1/audit?action=approval', as('admin'))).json();
  expect(entries.map(({ actor, details }) => [actor, details.status])).toEqual([
    ['admin', 'approved'],
    ['approver', 'pending'],
  ]);
});

test("the dashboard role's answers hold no transcript, session id, trace id or user id", async () => {
  const { url, host } = collector;
  onTestFinished(setClock(DEMO_END_MS));
  await runDemo({ endpoint: url, token: tokens.ingest, days: 5, turns: 120, nowMs: DEMO_END_MS });
  await collector.settle();
  const rows = await host.db.read
    .selectFrom('summaries')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['trace_id', 'session_id', 'user_id'])
    .where('session_id', 'is not', null)
    .execute();
  const secrets = new Set<string>();
  for (const row of rows) {
    const { input, answer, steps } = (await call(url, `GET /api/v1/turns/${row.trace_id}`, as('viewer'))).json();
    const payloads = steps.flatMap((step) => [step.arguments, step.result]);
    for (const id of Object.values(row)) if (id) secrets.add(id);
    for (const text of [input, answer, ...payloads]) if (text?.length >= 12) secrets.add(text.slice(0, 40));
  }
  expect(secrets.size).toBeGreaterThan(300);

  async function leaksTo(role: string) {
    let answers = '';
    for (const route of routesOf('dashboard').filter((route) => route.startsWith('GET'))) {
      for (const query of ['', '?limit=100&outcome=deny', '?limit=100&lang=zh&interval=day']) {
        answers += (await call(url, example(route) + query, as(role))).text;
      }
    }
    expect(answers).toContain('refund');
    return [...secrets].filter((text) => answers.includes(text) || answers.includes(JSON.stringify(text).slice(1, -1)));
  }
  expect(await leaksTo('dashboard')).toEqual([]);
  // The same search does find the user ids that a viewer is shown.
  expect(await leaksTo('viewer')).not.toEqual([]);

  const user = encodeURIComponent(rows.find((row) => row.user_id)?.user_id ?? '');
  for (const path of ['dashboard', 'dashboard.csv'])
    expect(await statusOf(url, `GET /api/v1/${path}?user=${user}`, as('dashboard'))).toBe(403);
}, 180_000);
