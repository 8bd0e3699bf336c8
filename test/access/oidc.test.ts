import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { SHARED_KEY } from '../support/databases.ts';
import { call, startInProcess, startProxy, statusOf } from './harness.ts';
import { startProvider } from './provider.ts';

const accounts = {
  a1: { preferred_username: 'ana', groups: ['staff', 'risk'] },
  a2: { preferred_username: 'ANA', groups: ['risk'] },
  bo: { email: 'bo.lindqvist@corp.example', email_verified: true },
  unverified: { email: 'bo.lindqvist@corp.example', email_verified: false },
};
const roles = { approver: { groups: 'risk' }, dashboard: { emails: '*@corp.example' } };

describeInBrowser('company sign-in', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let provider: Awaited<ReturnType<typeof startProvider>>;
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  let first: TestCollector;
  let second: TestCollector;
  let home: string;
  let oidc: object;

  beforeAll(async () => {
    // Every sign-in begins on one collector and ends on the other.
    proxy = await startProxy((path) => new URL(path, (path.includes('/oidc/callback') ? second : first).url).href);
    home = `${proxy.url}/navlog`;
    provider = await startProvider(`${home}/api/v1/oidc/callback`, accounts);
    oidc = { issuer: provider.issuer, client_id: 'navlog', roles };
    const config = { base_path: '/navlog', public_url: home, access: { oidc } };
    const env = { ...SHARED_KEY, NAVLOG_OIDC_CLIENT_SECRET: provider.secret };
    [first, browser] = await Promise.all([startCollector({ config, env }), openBrowser()]);
    second = await startCollector({ config, env, db: first.db });
  });
  afterAll(async () => {
    await browser?.close();
    await second?.stop();
    await first?.stop();
    proxy.close();
    provider.close();
  });

  async function signInAs(account: string, path = '/') {
    const { page } = await newPage(browser, home);
    const callbacks: string[] = [];
    page.on('request', (request) => request.url().includes('/oidc/callback?') && callbacks.push(request.url()));
    await page.goto(home + path);
    await page.getByRole('button', { name: 'Continue with your company account' }).click();
    await page.getByLabel('Account', { exact: true }).fill(account);
    await page.getByRole('button', { name: 'Continue', exact: true }).click();
    await page.locator('.account, [role=alert]').first().waitFor();
    const me = await page.evaluate(() => fetch('api/v1/me').then((response) => response.json()));
    return { page, me, callback: callbacks[0] ?? '', [Symbol.asyncDispose]: () => page.context().close() };
  }

  test('a group gives a role, the person returns to their page, and the answer works only once', async () => {
    expect(await statusOf(home, 'GET /api/v1/sessions')).toBe(401);
    await using ana = await signInAs('a1', '/sessions?agent=%E9%80%80%E6%AC%BE');
    expect(ana.me).toEqual({
      name: 'sso:ana',
      role: 'approver',
      permissions: ['dashboard', 'view', 'discard', 'approve'],
    });
    expect(ana.page.url()).toBe(`${home}/sessions?agent=%E9%80%80%E6%AC%BE`);

    const started = await call(home, 'GET /api/v1/oidc/start');
    const cookie = started.headers['set-cookie']?.[0]?.split(';')[0];
    const ownState = new URL(ana.callback);
    ownState.searchParams.set('state', new URL(started.headers.location ?? '').searchParams.get('state') ?? '');
    for (const [url, headers, error] of [
      [ana.callback, {}, 'expired'],
      [ana.callback, { cookie }, 'expired'],
      [ownState.href, { cookie: cookie?.replace('=e', '=f') }, 'expired'],
      [ownState.href, { cookie }, 'failed'],
    ] as const) {
      const answer = await call(url, 'GET ', headers);
      expect(answer.headers.location).toBe(`${home}/?sign_in_error=${error}`);
      expect(String(answer.headers['set-cookie'])).not.toContain('navlog_sign_in');
    }
  });

  test('a renamed account keeps its name, and a namesake gets another', async () => {
    await using before = await signInAs('a1');
    accounts.a1.preferred_username = 'someone-else';
    await using after = await signInAs('a1');
    await using namesake = await signInAs('a2');
    expect([before.me.name, after.me.name, namesake.me.name]).toEqual(['sso:ana', 'sso:ana', 'sso:ANA-2']);
  }, 120_000);

  test('a verified address gives a role and is not stored, and new role rules end the sign-in', async () => {
    await using bo = await signInAs('bo');
    expect(bo.me).toMatchObject({ name: 'sso:bo.lindqvist', role: 'dashboard' });
    for (const text of [accounts.bo.email, provider.secret])
      expect(Buffer.concat([first.writtenBytes(), second.writtenBytes()]).includes(text)).toBe(false);

    const { name, value } = (await bo.page.context().cookies(home))[0];
    await using stricter = await startInProcess({ db: first.db, access: { oidc: { ...oidc, roles: {} } } });
    const statuses = [second, stricter].map(({ url }) =>
      statusOf(url, 'GET /api/v1/me', { cookie: `${name}=${value}` }),
    );
    expect(await Promise.all(statuses)).toEqual([200, 401]);
  });

  test.each([
    ['unverified', 'Your account has no role'],
    ['refused-by-the-provider', 'Company sign-in did not succeed'],
  ])('%s is not let in, and is told why', async (account, message) => {
    await using visitor = await signInAs(account);
    expect(visitor.me.role).toBeUndefined();
    expect(await visitor.page.getByRole('alert').textContent()).toContain(message);
    expect(await axeViolations(visitor.page)).toEqual([]);
  });

  test('a provider that cannot be discovered sends the browser back with the reason', async () => {
    await using lost = await startInProcess({ access: { oidc: { ...oidc, issuer: `${provider.issuer}/nothing` } } });
    const { headers } = await call(lost.url, 'GET /api/v1/oidc/start?return_to=//other.example/');
    expect(headers.location).toBe(`${lost.url}/?sign_in_error=unreachable`);
  });
});
