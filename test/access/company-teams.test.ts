import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { scratchDir, startCollector } from '../support/collector.ts';
import { listenOnLoopback, startInProcess, startProxy, statusOf } from './harness.ts';
import { type Shape, startProvider } from './provider.ts';

test.each([
  ['{ groups: a, agent: billing }', /agent\b/],
  ['{ groups: a, agents: [] }', /agents.*at least one name/s],
  ['{ groups: a, agents: }', /agents/],
  ['[{ groups: a, environments: ~ }]', /environments/],
  ['{ groups: a, environments: " " }', /environments: This is empty/],
  ['{ groups: a, agents: "a,b" }', /each name by itself/],
  ['{ groups: a, agents: "*" }', /a whole name/],
])('the role %s is an error, and never one with no limit', (entry, cause) => {
  const dir = scratchDir();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const file = join(dir, 'navlog.yaml');
  writeFileSync(
    file,
    `access:\n  oidc:\n    issuer: https://login.example\n    client_id: navlog\n    roles:\n      viewer: ${entry}\n`,
  );
  expect(() => readConfig(file)).toThrow(cause);
});

describeInBrowser('company sign-in', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  async function startCompany(roles: object, accounts: Record<string, object>, shape?: Shape) {
    const proxy = await startProxy((path) => collector.url + path);
    const provider = await startProvider(`${proxy.url}/api/v1/oidc/callback`, accounts, shape);
    const oidc = { issuer: provider.issuer, client_id: 'navlog', client_secret: provider.secret, roles };
    const collector = await startCollector({ config: { public_url: proxy.url, access: { oidc } } });
    onTestFinished(async () => {
      await collector.stop();
      proxy.close();
      provider.close();
    });
    async function signInAs(account: string, locale = 'en-US') {
      const { page } = await newPage(browser, proxy.url, { locale });
      await page.goto(proxy.url);
      await page.getByRole('button', { name: /company account|公司账号/ }).click();
      await page.getByLabel('Account', { exact: true }).fill(account);
      await page.getByRole('button', { name: 'Continue', exact: true }).click();
      await page.locator('.account, [role=alert]').first().waitFor();
      const me = await page.evaluate(() => fetch('api/v1/me').then((response) => response.json()));
      return { page, me, [Symbol.asyncDispose]: () => page.context().close() };
    }
    return { collector, oidc, signInAs };
  }

  test('each entry that a person matches is a seat, which their menu shows, until a limit changes', async () => {
    const billing = { agents: ['billing', 'refunds'], environments: ['prod'] };
    const roles = {
      admin: { groups: 'billing-admins', ...billing },
      approver: [
        { groups: 'billing', ...billing },
        { groups: 'support', agents: 'support' },
        { groups: 'hr', agents: 'hr' },
      ],
      publisher: { groups: 'support', environments: 'staging' },
      viewer: { groups: 'staff' },
    };
    const { collector, oidc, signInAs } = await startCompany(roles, {
      ana: { preferred_username: 'ana', groups: ['staff', 'billing', 'support'] },
      bo: { preferred_username: 'bo', groups: ['billing-admins'] },
    });
    for (const [locale, menu, limitedTo] of [
      [
        'en-US',
        /Approver, Policy publisher.*All agents and environments.*Approving.*\(in prod\)support \(every/,
        'Limited to',
      ],
      ['zh-CN', /审批人、策略发布人.*所有智能体和环境.*审批billing、refunds（环境：prod）/, '权限范围'],
    ] as const) {
      await using ana = await signInAs('ana', locale);
      const staging = [{ environments: ['staging'] }];
      expect(ana.me.limits).toEqual({ approve: [billing, { agents: ['support'] }], publish: staging, pause: staging });
      await ana.page.getByRole('button', { name: 'sso:ana' }).click();
      await expect.poll(() => ana.page.locator('.account').textContent()).toMatch(menu);
      expect(await axeViolations(ana.page)).toEqual([]);

      await using bo = await signInAs('bo', locale);
      await bo.page.getByRole('button', { name: 'sso:bo' }).click();
      await bo.page.getByText(limitedTo, { exact: true }).waitFor();
      expect(await bo.page.locator('a[href$="/audit"]').count()).toBe(0);
    }

    await using bo = await signInAs('bo');
    const [{ name, value }] = await bo.page.context().cookies(bo.page.url());
    const narrower = { ...roles, admin: { ...roles.admin, agents: 'billing' } };
    await using changed = await startInProcess({ db: collector.db, access: { oidc: { ...oidc, roles: narrower } } });
    const statuses = [collector, changed].map(({ url }) =>
      statusOf(url, 'GET /api/v1/me', { cookie: `${name}=${value}` }),
    );
    expect(await Promise.all(statuses)).toEqual([200, 401]);
  }, 180_000);

  test('Keycloak’s roles count from an access token of this issuer, person and client', async () => {
    const realm_access = { roles: ['offline_access', 'navlog-viewer'] };
    const inToken = {
      realm: { realm_access },
      client: { resource_access: { navlog: { roles: ['approver'] }, account: { roles: ['view-profile'] } } },
      elsewhere: { resource_access: { wiki: { roles: ['approver'] } }, groups: ['admins'] },
      iss: { realm_access, iss: 'https://other.example/realms/corp' },
      sub: { realm_access, sub: 'someone-else' },
      azp: { realm_access, azp: 'wiki' },
    };
    const { collector, signInAs } = await startCompany(
      {
        admin: { groups: 'admins' },
        approver: { claims: { 'resource_access.navlog.roles': 'approver' } },
        viewer: { claims: { 'realm_access.roles': 'navlog-viewer' } },
      },
      Object.fromEntries(Object.keys(inToken).map((name) => [name, { preferred_username: name }])),
      {
        accessToken: ({ client_id, ...usual }) => ({
          ...usual,
          aud: 'account',
          typ: 'Bearer',
          azp: client_id,
          ...inToken[usual.sub],
        }),
      },
    );
    const given = {};
    for (const account of Object.keys(inToken)) {
      await using visit = await signInAs(account);
      given[account] = visit.me.role ?? null;
    }
    expect(given).toEqual({ realm: 'viewer', client: 'approver', elsewhere: null, iss: null, sub: null, azp: null });
    for (const claim of ['iss', 'sub', 'azp']) expect(collector.output).toContain(`"claim":"${claim}"`);
    expect(collector.output).not.toMatch(/eyJ[\w-]{20}/);
  }, 180_000);

  test('Entra’s overage is explained, also to someone who gets a narrower role, and its address is not called', async () => {
    let calls = 0;
    using graph = await listenOnLoopback((_, response) => response.end(String(++calls)));
    const endpoint = `http://127.0.0.1:${graph.port}/v1.0/users/1/getMemberObjects`;
    const overage = { _claim_names: { groups: 'src1' }, _claim_sources: { src1: { endpoint } } };
    const group = '0760b6cf-170e-4a14-91b3-4b78e0739963';
    const { collector, signInAs } = await startCompany(
      {
        admin: { claims: { roles: 'Navlog.Admin' } },
        approver: { groups: group },
        viewer: { claims: { roles: 'Navlog.Viewer' } },
      },
      {
        many: overage,
        flagged: { hasgroups: true },
        narrower: { ...overage, roles: ['Navlog.Viewer'] },
        admin: { ...overage, roles: ['Navlog.Admin'] },
        assigned: { groups: [group] },
      },
      {
        idClaims: ['groups', 'hasgroups', 'roles'],
        // It is for Microsoft Graph, and says nothing of Navlog.
        accessToken: (usual) => ({
          ...usual,
          iss: 'https://sts.windows.net/1/',
          sub: 'pairwise',
          roles: ['Navlog.Admin'],
        }),
      },
    );
    const advice = () => collector.output.split('Groups assigned to the application').length - 1;
    for (const [account, role] of [
      ['admin', 'admin'],
      ['assigned', 'approver'],
    ]) {
      await using visit = await signInAs(account);
      expect([visit.me.role, visit.page.url().includes('sign_in_error'), advice()]).toEqual([role, false, 0]);
    }
    for (const [account, role, locale, fix] of [
      ['many', undefined, 'en-US', 'Groups assigned to the application'],
      ['flagged', undefined, 'zh-CN', '分配给应用程序的组'],
      ['narrower', 'viewer', 'en-US', 'Groups assigned to the application'],
      ['narrower', 'viewer', 'zh-CN', '分配给应用程序的组'],
    ]) {
      await using visit = await signInAs(account, locale);
      expect(visit.me.role).toBe(role);
      await visit.page.getByText(fix).waitFor();
      expect(await axeViolations(visit.page)).toEqual([]);
      if (!role) continue;
      await expect.poll(() => visit.page.url()).not.toContain('sign_in_error');
      await visit.page.keyboard.press('Escape');
      await visit.page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    expect([advice(), calls]).toEqual([4, 0]);
  }, 180_000);
});
