import { expect, test } from 'vitest';
import { describeInBrowser, expectText, newPage, openBrowser } from '../support/browser.ts';
import { bearer, call, startInProcess } from './harness.ts';
import { newTeam, SEEDS, SHARED_SESSION } from './team-data.ts';

describeInBrowser('the viewer for a limited admin', () => {
  test("offers only pages that answer, and none shows another team's data", async () => {
    await using collector = await startInProcess();
    await using browser = await openBrowser();
    const [ours, theirs] = [
      newTeam('aardvark', 'billing', 'production', 1),
      newTeam('zebra', 'agent-zebra', 'production', 0),
    ];
    const root = bearer(await collector.token('admin'));
    const send = async (route: string, body?: unknown) => (await call(collector.url, route, root, body)).json();
    for (const team of [ours, theirs]) {
      await send('POST /v1/traces', team.export());
      await collector.settle();
      for (const seed of Object.values(SEEDS)) await seed(send, team);
    }

    const { page, problems } = await newPage(browser, collector.url);
    await page.goto('/');
    await page.locator('input[name=token]').fill(await collector.token('admin', 'ana', ours.area));
    await page.keyboard.press('Enter');
    await expectText(page).toContain('aardvark');
    page.on(
      'response',
      (response) =>
        response.ok() || response.status() === 304 || problems.push(`${response.status()} ${response.url()}`),
    );
    const links = await page.getByRole('navigation', { name: 'Pages' }).getByRole('link').all();
    const offered = await Promise.all(links.map((link) => link.getAttribute('href')));
    expect(offered).toEqual(expect.arrayContaining(['/sessions', '/dashboard', '/approvals', '/alerts', '/sources']));
    expect(offered).not.toContain('/erasures');

    const WORDS = {
      '/dashboard': 'aardvark',
      '/approvals': 'aardvark',
      [`/approvals/${ours.requestId}`]: 'Please refund aardvark',
      '/incidents': 'aardvark',
      [`/sessions/${SHARED_SESSION}`]: 'Please refund aardvark',
      '/alerts': 'nothing but your agents',
      '/sources': 'other teams’ data',
      '/erasures': 'an administrator with no limit',
    };
    for (const [path, words] of Object.entries(WORDS)) {
      await page.goto(path);
      await expectText(page).toContain(words);
      expect(await page.locator('body').innerText()).not.toContain('zebra');
    }
    expect(problems).toEqual([]);
  });
});
