import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

describeOnEachDatabase('a collector that hangs', (newDatabase) =>
  describeInBrowser('in the viewer', () => {
    let collector: TestCollector;
    let browser: Browser;
    beforeAll(async () => {
      [collector, browser] = await Promise.all([
        newDatabase().then((db) => startCollector({ db, env: SHARED_KEY })),
        openBrowser(),
      ]);
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

    test('is named on the page, first as slow and then as gone, and the page recovers with it', async () => {
      const { page, problems } = await signedInPage(browser, collector);
      await page.clock.install();
      await page.goto('/audit');
      await page.getByRole('table').waitFor();
      collector.child.kill('SIGSTOP');
      try {
        const asked = page.waitForRequest(/api\/v1\/audit/);
        await page.getByRole('button', { name: 'Tokens' }).click();
        await asked;
        await page.clock.fastForward(6000);
        await page.getByText('The collector is taking long to answer').waitFor();
        await page.clock.fastForward(25_000);
        await page.getByText('The collector did not answer').waitFor();
        // The entries of every kind would pass for those of the chosen one.
        expect(await page.getByRole('table').count()).toBe(0);
      } finally {
        collector.child.kill('SIGCONT');
      }
      await page.getByRole('button', { name: 'Try again' }).click();
      await page.getByText('The collector did not answer').waitFor({ state: 'detached' });
      await page.getByText('taking long').waitFor({ state: 'detached' });
      expect(problems).toEqual([]);
    });

    test('is not suspected of an export that takes minutes', async () => {
      const turn = newTurn();
      await collector.send([turn.root()]);
      const { page } = await signedInPage(browser, collector);
      await page.clock.install();
      await page.goto(`/sessions/${turn.session}`);
      await page.getByRole('button', { name: 'Export' }).click();
      for (const format of [/Markdown/, /HTML/]) {
        const held = Promise.withResolvers();
        await page.route(/\/(report$|replay\.html)/, held.resolve, { times: 1 });
        await page.getByRole('button', { name: format }).click();
        const route = await held.promise;
        await page.clock.fastForward(120_000);
        const [file] = await Promise.all([page.waitForEvent('download', { timeout: 10_000 }), route.continue()]);
        expect(file.suggestedFilename()).toContain(turn.session);
      }
    });
  }),
);
