import { expect, test } from 'vitest';
import { describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

describeInBrowser('the case library', () =>
  describeOnEachDatabase('on the way back', (newDatabase) => {
    test('has its loaded rows, up to date, and its scroll position', async () => {
      await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await using browser = await openBrowser();
      const turns = Array.from({ length: 52 }, () => newTurn());
      await collector.send(turns.map((turn) => turn.root()));
      await Promise.all(turns.map(({ session }) => collector.post('incidents', { sessionId: session })));
      const { page } = await signedInPage(browser, collector);
      const rows = page.getByRole('list', { name: 'Incidents' }).getByRole('link');
      await page.goto('/incidents');
      await page.getByRole('button', { name: 'Load more' }).click();
      await rows.nth(51).click();
      await page.getByRole('textbox', { name: 'Title' }).fill('Renamed');
      await page.goBack();
      await expect.poll(() => rows.nth(51).textContent()).toContain('Renamed');
      await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(1000);
    });
  }),
);
