import { status as grpcStatus } from '@grpc/grpc-js';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { bearer, call, grpcExport, signIn, startInProcess, statusOf } from './harness.ts';

type InProcess = Awaited<ReturnType<typeof startInProcess>>;

const EXPORT = 'POST /v1/traces';
const ME = 'GET /api/v1/me';
const SIGN_IN = 'POST /api/v1/sign-in';

const CROSS_SITE = [
  { origin: 'https://other.example' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:1' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
];

/** Opens the live stream. `wasCut` is false when it merely runs out. */
async function openStream(url: string, headers = {}) {
  const response = await fetch(`${url}/api/v1/live`, { headers });
  expect(response.status).toBe(200);
  return {
    wasCut: response
      .text()
      .then(() => false)
      .catch(() => true),
  };
}

describe('on loopback with no token', () => {
  let collector: InProcess;
  beforeAll(async () => {
    collector = await startInProcess({ grpc_port: 0 });
  });
  afterAll(() => collector.stop());

  test('it is open to SDKs, curl and its own pages', async () => {
    const { url } = collector;
    expect(await collector.gate.announce()).toContainEqual(expect.stringContaining(`${url}/#secret=`));
    expect((await call(url, ME)).json()).toMatchObject({ name: null, role: null });
    for (const headers of [{}, bearer('left over'), { origin: url }, { origin: url, 'sec-fetch-site': 'same-origin' }])
      expect(await statusOf(url, EXPORT, headers)).toBe(200);
    expect(await grpcExport(collector.grpcPort)).toBe(grpcStatus.OK);
  });

  test.each(['localhost', 'LOCALHOST:9', 'navlog.localhost:80', '127.0.0.2:4318', '[::1]:4318'])(
    'it answers to %s',
    async (host) => expect(await statusOf(collector.url, ME, { host })).toBe(200),
  );

  test.each(['other.example', 'localhost.other.example', '127.0.0.1.other.example:4318', 'notlocalhost', '192.0.2.1'])(
    'it refuses the name %s',
    async (host) => {
      for (const route of [ME, EXPORT, 'GET /']) expect(await statusOf(collector.url, route, { host })).toBe(403);
    },
  );

  test('it refuses what a proxy forwards from another machine', async () => {
    expect(await statusOf(collector.url, ME, { 'x-forwarded-for': '127.0.0.1, 192.0.2.1' })).toBe(403);
    expect(await statusOf(collector.url, ME, { 'x-forwarded-for': '::ffff:127.0.0.1' })).toBe(200);
  });

  test.each(CROSS_SITE)('it refuses a write with %o, and still serves a link', async (headers) => {
    for (const route of [EXPORT, 'POST /api/v1/erasures', 'DELETE /api/v1/incidents/1'])
      expect(await statusOf(collector.url, route, { ...headers, ...bearer('any') })).toBe(403);
    expect(await statusOf(collector.url, 'GET /healthz', headers)).toBe(200);
  });

  test('the first token closes it, live streams too, and revoking that token does not reopen it', async () => {
    const { url } = collector;
    const stream = await openStream(url);
    const token = await collector.token('admin');
    await expect.poll(() => statusOf(url, ME)).toBe(401);
    expect(await stream.wasCut).toBe(true);
    await collector.revoke('admin');
    await expect.poll(() => statusOf(url, ME, bearer(token))).toBe(401);
    expect(await statusOf(url, EXPORT)).toBe(401);
    expect(await grpcExport(collector.grpcPort)).toBe(grpcStatus.UNAUTHENTICATED);
    expect(await collector.gate.announce()).toEqual([expect.stringContaining('Every token is revoked')]);
  });
});

describe('behind a proxy at an https address', () => {
  const publicUrl = 'https://ops.example/navlog';
  let collector: InProcess;
  let admin: string;
  let clients = 0;
  const newClient = () => ({ 'x-forwarded-for': `192.0.2.${++clients}` });

  beforeAll(async () => {
    const access = { trusted_proxies: '127.0.0.0/8' };
    collector = await startInProcess({ public_url: publicUrl, base_path: '/navlog', access });
    expect(await statusOf(collector.url, ME)).toBe(401);
    admin = /navlog_\w+/.exec((await collector.gate.announce()).join())?.[0] ?? '';
  });
  afterAll(() => collector.stop());

  test('the cookie is HttpOnly, SameSite, Secure and kept to the prefix, and is not the token', async () => {
    const answer = await call(collector.url, SIGN_IN, {}, { token: ` ${admin}\r\n` });
    expect(answer.json()).toMatchObject({ name: 'admin', role: 'admin' });
    const [value, ...attributes] = answer.headers['set-cookie']?.[0]?.split('; ') ?? [];
    expect(attributes.sort()).toEqual(['HttpOnly', 'Max-Age=43200', 'Path=/navlog', 'SameSite=Strict', 'Secure']);
    expect(value).not.toContain(admin.slice(7));
  });

  test('another site can neither write with the cookie nor sign the browser in', async () => {
    const { url } = collector;
    const cookie = await signIn(url, admin);
    for (const headers of CROSS_SITE) {
      expect(await statusOf(url, EXPORT, { ...cookie, ...headers })).toBe(403);
      expect(await statusOf(url, SIGN_IN, headers, { token: admin })).toBe(403);
    }
    expect(await statusOf(url, EXPORT, { ...cookie, origin: 'https://ops.example' })).toBe(200);
    expect(await statusOf(url, ME, { ...cookie, authorization: 'Basic b3BzOm9wcw==' })).toBe(200);
  });

  test('a sign-in ends when it is signed out, when its token is revoked, and with time', async () => {
    const { url } = collector;
    const token = await collector.token('viewer');
    const [first, second, third] = [await signIn(url, token), await signIn(url, token), await signIn(url, admin)];
    const streams = [await openStream(url, second), await openStream(url, bearer(token))];
    expect(await statusOf(url, 'POST /api/v1/sign-out', first)).toBe(204);
    expect([await statusOf(url, ME, first), await statusOf(url, ME, second)]).toEqual([401, 200]);

    await collector.revoke('viewer');
    expect([await statusOf(url, ME, second), await statusOf(url, ME, third)]).toEqual([401, 200]);
    expect(await Promise.all(streams.map((stream) => stream.wasCut))).toEqual([true, true]);

    using _clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 12 * 3_600_000);
    expect(await statusOf(url, ME, third)).toBe(401);
  });

  test('a token works the moment that it is made, and an ingest token cannot sign in', async () => {
    await call(collector.url, ME, bearer(admin));
    const token = await collector.token('ingest');
    expect(await statusOf(collector.url, EXPORT, { authorization: `bearer ${token}` })).toBe(200);
    expect(await statusOf(collector.url, SIGN_IN, {}, { token })).toBe(422);
  });

  test('a burst of wrong sign-ins gets ten tries, and shuts out only its own address', async () => {
    const { url } = collector;
    const client = newClient();
    const burst = Array.from({ length: 25 }, () => statusOf(url, SIGN_IN, client, { token: 'wrong' }));
    expect((await Promise.all(burst)).sort()).toEqual([...Array(10).fill(401), ...Array(15).fill(429)]);
    const disguised = { 'x-forwarded-for': `198.51.100.7, ${client['x-forwarded-for']}:5000` };
    const refused = await call(url, SIGN_IN, disguised, { token: admin });
    expect([refused.status, Number(refused.headers['retry-after']) > 0]).toEqual([429, true]);
    expect(await statusOf(url, SIGN_IN, newClient(), { token: admin })).toBe(200);
    expect(await statusOf(url, EXPORT, { ...client, ...bearer(admin) })).toBe(200);
  });

  test('the audit log pages and filters', async () => {
    const read = async (query) => (await call(collector.url, `GET /api/v1/audit?${query}`, bearer(admin))).json();
    const { entries } = await read('');
    expect(entries.at(-1)).toMatchObject({ actor: 'navlog', action: 'token.created', details: { name: 'admin' } });
    const paged = [];
    for (let page = await read('limit=3'); ; page = await read(`limit=3&cursor=${page.nextCursor}`)) {
      paged.push(...page.entries);
      if (!page.nextCursor) break;
    }
    expect(paged).toEqual(entries);
    const actions = async (query) => (await read(query)).entries.map(({ action }) => action);
    expect(await actions('actor=viewer&action=sign_in')).toEqual(['sign_in.ended', 'sign_in.token', 'sign_in.token']);
    expect([await actions('action=token.revoked'), await actions('action=tok')]).toEqual([['token.revoked'], []]);
    expect((await read('cursor=x')).message).toContain('cursor');
  });
});

describe('wrong tokens', () => {
  test('are limited over HTTP and gRPC, whatever X-Forwarded-For claims, while a good exporter goes on', async () => {
    await using collector = await startInProcess({ host: '0.0.0.0', grpc_port: 0 });
    const { url, grpcPort, gate, host } = collector;
    const good = bearer(await collector.token('ingest'));
    const wrong = (index) => ({ ...bearer(`wrong${index}`), 'x-forwarded-for': `192.0.2.${index}` });
    await expect.poll(() => statusOf(url, EXPORT, good)).toBe(200);
    for (let index = 0; index < 5; index++) {
      expect(await statusOf(url, EXPORT, wrong(index))).toBe(401);
      expect(await grpcExport(grpcPort, wrong(index))).toBe(grpcStatus.UNAUTHENTICATED);
    }
    const refused = await call(url, EXPORT, wrong(6));
    expect([refused.status, Number(refused.headers['retry-after']) > 1]).toEqual([429, true]);
    expect(await grpcExport(grpcPort, wrong(6))).toBe(grpcStatus.RESOURCE_EXHAUSTED);
    await expect.poll(() => statusOf(url, EXPORT, good)).toBe(200);
    expect(await grpcExport(grpcPort, good)).toBe(grpcStatus.OK);

    using _clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    await gate.admitExporter({ ...good, peer: '127.0.0.1:1' });
    using queries = vi.spyOn(host.db.read, '$extendTables');
    const exports = Array.from({ length: 100 }, () => gate.admitExporter({ ...good, peer: '127.0.0.1:1' }));
    await Promise.all(exports);
    expect(queries, 'a known token costs no query').not.toHaveBeenCalled();
  });
});
