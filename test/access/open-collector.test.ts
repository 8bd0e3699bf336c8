import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { approvalRequest } from '../approvals/requests.ts';
import { secretIn, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { bearer, call, startInProcess, statusOf } from './harness.ts';

const DECIDE = 'POST /api/v1/approvals/request-0001/decision';
const OPEN_REQUEST = 'PUT /api/v1/agent/approvals/request-0001';
const APPROVAL = { decision: 'approve', approver: 'Mei' };
const ERASURES = 'GET /api/v1/erasures';

/** All that a program with no credential may send. None of it decides a request, or removes a trace. */
const OPEN_WRITES =
  /^\w+ \/(v1\/(traces|logs|metrics)|api\/v1\/(agent\/.*|import|policies\/\w+|managed-policy\/check|address-value|sign-(in|out)|incidents.*|.*wrong-blocks))$/;

async function passFor(url: string, secret: string | undefined) {
  return { 'navlog-pass': (await call(url, 'POST /api/v1/sign-in', {}, { token: secret })).json().pass };
}

let local: Awaited<ReturnType<typeof startInProcess>>;
let secret: string;
beforeAll(async () => {
  local = await startInProcess();
  secret = secretIn((await local.gate.announce()).join()) ?? '';
});
afterAll(() => local.stop());

test('with no credential, whatever decides or erases is refused with the way out, and no answer holds the secret', async () => {
  const pass = await passFor(local.url, secret);
  await call(local.url, OPEN_REQUEST, bearer(secret), approvalRequest());
  const routes = new Set(local.app.routes.flatMap(({ method, path }) => (method === 'ALL' ? [] : `${method} ${path}`)));
  const refused: string[] = [];
  for (const route of routes) {
    const example = route.replace(/:file\{.*/, 'icon.svg').replace(/:\w+/g, 'request-0001');
    const { status, text, headers } = await call(local.url, example);
    if (status === 401) refused.push(route);
    if (status === 401) expect(text).toMatch(/link.*Bearer SECRET.*navlog token create/);
    for (const hidden of [secret, pass['navlog-pass']]) expect(text + JSON.stringify(headers)).not.toContain(hidden);
  }
  const writes = [...routes].filter((route) => !route.startsWith('GET'));
  expect(writes.filter((route) => !refused.includes(route) && !OPEN_WRITES.test(route))).toEqual([]);
  expect(refused.filter((route) => route.startsWith('GET') && !route.includes('erasures'))).toEqual([]);
  expect(refused).toEqual(expect.arrayContaining([ERASURES, 'POST /api/v1/erasures', 'DELETE /api/v1/incidents/:id']));
});

test('wrong sign-ins from another program do not lock the person out, and signing out ends the pass', async () => {
  const signIn = () => statusOf(local.url, 'POST /api/v1/sign-in', {}, { token: 'wrong' });
  await expect.poll(signIn, { interval: 1 }).toBe(429);
  const pass = await passFor(local.url, secret);
  expect(await statusOf(local.url, ERASURES, pass)).toBe(200);
  await call(local.url, 'POST /api/v1/sign-out', pass);
  expect(await statusOf(local.url, ERASURES, pass)).toBe(401);
});

test("the agent's routes cannot settle a request, reopen it, or use an approval again", async () => {
  const path = '/api/v1/agent/approvals/request-0002';
  const request = approvalRequest();
  const ask = async (route: string, body = {}) => (await call(local.url, route, {}, body)).json();
  const consume = async () =>
    (await ask(`POST ${path}/consume`, { digest: request.digest, consumerId: 'guard-0001' })).result;
  await ask(`PUT ${path}`, { ...request, status: 'approved' });
  expect(await consume()).toBe('not_approved');
  await call(local.url, 'POST /api/v1/approvals/request-0002/decision', bearer(secret), APPROVAL);
  expect([await consume(), await consume()]).toEqual(['granted', 'granted']);
  expect([await ask(`POST ${path}/withdraw`), await ask(`PUT ${path}`, request)]).toMatchObject([
    { status: 'approved' },
    { status: 'approved' },
  ]);
  using _clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
  expect(await consume()).toBe('used');
});

describeOnEachDatabase("the secret of a collector's run", (newDatabase) => {
  test('decides, is not stored, and works on no other collector, on no later run, and not after a first token', async () => {
    const db = await newDatabase();
    const env = { NAVLOG_REDACTION_KEY: 'one key for both of the collectors' };
    await using first = await startCollector({ db, env, args: ['--log-level', 'debug'] });
    await using second = await startCollector({ db, env });
    const { url, secret = '' } = first;
    const credentials = [bearer(secret), await passFor(url, secret)];
    const statuses = (at: string) => Promise.all(credentials.map((headers) => statusOf(at, ERASURES, headers)));

    expect(await statusOf(second.url, OPEN_REQUEST, {}, approvalRequest())).toBe(200);
    expect(await statusOf(url, DECIDE, {}, APPROVAL)).toBe(401);
    expect(await statusOf(url, DECIDE, bearer(secret), APPROVAL)).toBe(200);
    expect((await call(second.url, 'GET /api/v1/agent/approvals/request-0001')).json().status).toBe('approved');
    expect([await statuses(url), await statuses(second.url)].flat()).toEqual([200, 200, 401, 401]);

    await first.kill();
    expect(first.output.split(secret)).toHaveLength(2);
    const files = readdirSync(first.dir).map((name) => join(first.dir, name));
    for (const file of db.startsWith('postgres') ? files : [db, ...files])
      expect(readFileSync(file).includes(secret)).toBe(false);
    await first.start();
    expect(await statuses(url)).toEqual([401, 401]);

    await first.navlog(['token', 'create', 'bot', '--role', 'ingest']);
    await expect.poll(async () => (await first.fetch('/api/v1/audit')).text()).toContain('until the first token');
    expect(await statusOf(url, 'POST /api/v1/sign-in', {}, { token: first.secret })).toBe(401);
  });
});
