import { afterAll, beforeAll, expect, test } from 'vitest';
import { recordAudit } from '../../packages/collector/src/host/audit.ts';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { bearer, call, startInProcess, startProxy, statusOf } from './harness.ts';

const MARKUP = '<img src=x>';

describeInBrowser('signing in with a token', () => {
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  let collector: Awaited<ReturnType<typeof startInProcess>>;
  let admin: string;

  beforeAll(async () => {
    [browser, collector] = await Promise.all([
      openBrowser(),
      startInProcess({ host: '0.0.0.0', base_path: '/ops/navlog' }),
    ]);
    admin = await collector.token('admin', 'ana');
  });
  afterAll(() => Promise.all([browser.close(), collector.stop()]));

  async function open(url: string, options = {}) {
    const { page, problems } = await newPage(browser, url, options);
    await page.goto(url);
    const submit = async (token: string) => {
      await page.locator('input[name=token]').fill(token);
      await page.keyboard.press('Enter');
    };
    return { page, problems, submit, [Symbol.asyncDispose]: () => page.context().close() };
  }

  test.each(['keeps', 'strips'])('works behind a proxy that %s the prefix', async (mode) => {
    const { origin, pathname: prefix } = new URL(collector.url);
    using proxy = await startProxy((path) =>
      path.startsWith(prefix) ? origin + (mode === 'keeps' ? path : path.slice(prefix.length)) : undefined,
    );
    const home = proxy.url + prefix;
    const send = (session: string, input: string) =>
      call(home, 'POST /v1/traces', bearer(admin), JSON.parse(exportRequest([newTurn({ session }).root(input)])));
    await send(`s-${mode}`, 'The sofa arrived torn');
    await collector.settle();
    expect(await statusOf(home, `GET /api/v1/sessions/s-${mode}`, bearer(admin))).toBe(200);

    await using visit = await open(`${home}/sessions/s-${mode}`);
    const { page } = visit;
    await visit.submit('wrong');
    await page.getByRole('alert').getByText('This token is wrong').waitFor();
    await visit.submit(admin);
    await page.getByText('The sofa arrived torn').first().waitFor();
    expect(await page.context().cookies()).toMatchObject([{ path: prefix, httpOnly: true, sameSite: 'Strict' }]);

    await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: 'Sessions' }).click();
    await page.locator(`a[href*="sessions/s-${mode}"]`).first().waitFor();
    await send(`live-${mode}`, 'Sent while watching');
    await page
      .getByText(/Sent while watching|1 new/)
      .first()
      .waitFor();

    await page.getByRole('button', { name: 'ana', exact: true }).click();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('heading', { name: 'Sign in to Navlog' }).waitFor();
    expect(await page.context().cookies()).toEqual([]);
    expect(visit.problems).toEqual([]);
  });

  test('the dashboard role is offered no transcripts, and a revoked token leads back to the form', async () => {
    await using visit = await open(`${collector.url}/`);
    const { page } = visit;
    await visit.submit(await collector.token('dashboard', 'risk-owner'));
    await page.waitForURL(/\/dashboard/);
    const links = await page.getByRole('navigation', { name: 'Pages' }).getByRole('link').allTextContents();
    expect(links.join()).not.toMatch(/Sessions|Approvals|Incidents|Audit/);
    await collector.revoke('risk-owner');
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in to Navlog' }).waitFor();
    expect(visit.problems).toEqual([]);
  });

  test.each([
    { locale: 'en-US', colorScheme: 'light', tokens: 'Tokens', made: 'Made a token', more: 'Load more' },
    { locale: 'zh-CN', colorScheme: 'dark', tokens: '令牌', made: '创建了令牌', more: '加载更多' },
  ])('the audit log pages, filters and passes axe in $locale', async ({ locale, colorScheme, tokens, made, more }) => {
    const actor = `${MARKUP} ${locale}`;
    await collector.host.db.write(async (trx) => {
      for (let turns = 0; turns < 105; turns++)
        await recordAudit(trx, { actor, action: 'constructor', details: { turns, [MARKUP]: MARKUP } });
    });
    await using visit = await open(`${collector.url}/audit`, { locale, colorScheme });
    const { page } = visit;
    await page.locator('input[name=token]').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await visit.submit(admin);

    await page.getByRole('link', { name: actor }).first().click();
    await expect.poll(() => page.locator('tbody tr', { hasText: 'constructor' }).count()).toBe(100);
    await page.getByRole('button', { name: more }).click();
    await expect.poll(() => page.locator('tbody tr').count()).toBe(105);
    expect(await page.locator('#app img').count()).toBe(0);

    await page.getByRole('button', { name: actor }).click();
    await page.getByRole('button', { name: tokens, exact: true }).click();
    await page.getByText(made).first().waitFor();
    await page.getByRole('button', { name: 'ana', exact: true }).click();
    expect(await axeViolations(page)).toEqual([]);
    expect(visit.problems).toEqual([]);
  });
});
