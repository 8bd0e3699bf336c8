import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestOf } from '../../packages/collector/src/features/access/secret.ts';
import { accessTables } from '../../packages/collector/src/features/access/tables.ts';
import { navlog, scratchDir, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { bearer, call, listenOnLoopback, signIn, startInProcess, statusOf } from './harness.ts';

const ME = 'GET /api/v1/me';
const tokensIn = (text: string) => text.match(/navlog_[\da-f]{64}/g) ?? [];

describeOnEachDatabase('two collectors on one database', (newDatabase) => {
  test('make one admin token between them, share sign-ins, and both follow the command line', async () => {
    const options = { db: await newDatabase(), env: SHARED_KEY, args: ['--host', '0.0.0.0'] };
    const both = await Promise.all([startCollector(options), startCollector(options)]);
    await using first = both[0];
    await using second = both[1];
    const [admin = '', ...others] = tokensIn(first.output + second.output);
    expect(others).toEqual([]);
    const statuses = (headers) => Promise.all(both.map(({ url }) => statusOf(url, ME, headers)));
    expect([await statuses({}), await statuses(bearer(admin))].flat()).toEqual([401, 401, 200, 200]);

    const token = (await first.navlog(['token', 'create', '王芳', '--role', 'approver'])).stdout.trim();
    const cookie = await signIn(first.url, token);
    expect((await call(second.url, ME, cookie)).json()).toEqual({
      name: '王芳',
      role: 'approver',
      permissions: ['dashboard', 'view', 'discard', 'approve'],
    });
    expect(await statuses(bearer(token))).toEqual([200, 200]);

    expect((await first.navlog(['token', 'revoke', '王芳'])).stdout).toBe('Revoked 王芳.\n');
    expect(await statuses(cookie)).toEqual([401, 401]);
    await expect.poll(async () => (await statuses(bearer(token))).includes(200)).toBe(false);

    const { entries } = (await call(second.url, 'GET /api/v1/audit?action=token', bearer(admin))).json();
    expect(entries).toMatchObject([
      { actor: expect.stringMatching(/^cli:/), action: 'token.revoked', details: { name: '王芳' } },
      { actor: expect.stringMatching(/^cli:/), action: 'token.created', details: { name: '王芳', role: 'approver' } },
      { actor: 'navlog', action: 'token.created' },
    ]);
  }, 180_000);
});

test('the first token outlasts a failed start, is printed once, and reaches no log or file', async () => {
  using taken = await listenOnLoopback(() => {});
  const dir = scratchDir();
  const db = join(dir, 'navlog.db');
  try {
    const failed = await navlog(['serve', '--db', db, '--host', '0.0.0.0', '--port', String(taken.port)]);
    expect(failed.stderr).toContain('already in use');

    await using collector = await startCollector({ db, args: ['--host', '0.0.0.0', '--log-level', 'debug'] });
    const [token = ''] = tokensIn(collector.output);
    const { cookie } = await signIn(collector.url, token);
    await call(collector.url, ME, bearer(`${token}0`));
    await collector.kill();
    await collector.start([]);
    expect(await statusOf(collector.url, ME)).toBe(401);
    expect(await statusOf(collector.url, ME, { cookie })).toBe(200);
    await collector.kill();

    expect(tokensIn(collector.output)).toEqual([token]);
    const stored = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'latin1'));
    for (const secret of [token.slice(7), cookie.split('=')[1]]) expect(stored.join()).not.toContain(secret);
  } finally {
    rmSync(dir, { recursive: true });
  }
}, 180_000);

test('navlog token closes a running collector, lists without secrets, and keeps names apart', async () => {
  await using collector = await startCollector();
  const token = (...args: string[]) => collector.navlog(['token', ...args]);
  const made = await token('create', 'Ana', '--role', 'viewer');
  expect(made.stdout).toMatch(/^navlog_\w+\n$/);
  await expect.poll(() => statusOf(collector.url, ME)).toBe(401);

  expect(await token('create', 'ＡＮＡ', '--role', 'admin')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('A token named Ana exists'),
  });
  expect((await token('revoke', 'bo')).stderr).toContain('No active token is named bo');
  expect((await token('revoke', 'ana')).stderr).toContain('stay closed');
  expect((await token('list')).stdout).toMatch(/^ROLE +CREATED +REVOKED +NAME\nviewer +[\d-]{10} +[\d-]{10} +Ana\n$/);
}, 180_000);

describeOnEachDatabase('a limited token', (newDatabase) => {
  test('is listed with its limit, which its sign-ins carry and the audit log notes', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const token = async (...args: string[]) => (await collector.navlog(['token', ...args])).stdout.trim();
    const limit = ['--agent', ' billing ', '--agent', 'Research\\, AI', '--agent', 'bot 13812345678'];
    const limited = await token('create', 'bo', '--role', 'admin', ...limit, '--environment', 'prod');
    const admin = await token('create', 'ana', '--role', 'admin');
    const agents = ['billing', 'Research, AI', expect.stringMatching(/^bot (?!.*13812345678)/)];
    const area = { agents, environments: ['prod'] };

    expect(JSON.parse(await token('list', '--json'))).toMatchObject([{ limit: area }, { limit: null }]);
    expect(await token('list')).toMatch(/bo {2}\(limited to agents "billing", .* in environment "prod"\)\n.*ana$/);
    for (const headers of [bearer(limited), await signIn(collector.url, limited)]) {
      expect((await call(collector.url, ME, headers)).json().limits).toMatchObject({ view: [area], admin: [area] });
      expect(await call(collector.url, 'GET /api/v1/audit', headers)).toMatchObject({
        status: 403,
        text: expect.stringContaining('concerns the whole collector'),
      });
    }
    const { entries } = (await call(collector.url, 'GET /api/v1/audit?action=token', bearer(admin))).json();
    expect(entries[1].details).toMatchObject({ agents: expect.stringMatching(/^billing, /), environments: 'prod' });
  }, 180_000);
});

test.each([
  [['--agent', ' '], 'must not be blank'],
  [['--environment', ''], 'must not be blank'],
  [['--agent', 'a,b'], 'each name by itself'],
  [['--agent', 'support-*'], 'a whole name'],
  [['--agent', '--environment=prod'], 'name is missing'],
])('%j makes no token', async (limit, cause) => {
  const dir = scratchDir();
  const made = await navlog(['token', 'create', 'bo', '--db', join(dir, 'navlog.db'), '--role', 'viewer', ...limit]);
  rmSync(dir, { recursive: true });
  expect(made).toMatchObject({ stdout: '', stderr: expect.stringContaining(cause) });
  expect(made.code).not.toBe(0);
});

test('a collector that knows no limits finds neither a limited token nor its sign-in', async () => {
  await using collector = await startInProcess();
  const tables = accessTables(collector.host.db.read);
  const foundByDigest = async (token: string) => {
    const { cookie } = await signIn(collector.url, token);
    const digests = [token, cookie.split('=')[1]].map(digestOf);
    const rowsIn = (table) => tables.selectFrom(table).selectAll().where('digest', 'in', digests).execute();
    return [...(await rowsIn('access_tokens')), ...(await rowsIn('sign_ins'))].length;
  };
  expect(await foundByDigest(await collector.token('viewer', 'ana'))).toBe(2);
  expect(await foundByDigest(await collector.token('viewer', 'bo', { agents: ['billing'] }))).toBe(0);
});
