import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { navlog, scratchDir, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { bearer, call, listenOnLoopback, signIn, statusOf } from './harness.ts';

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
