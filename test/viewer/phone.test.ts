import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { approvalRequest } from '../approvals/requests.ts';
import { describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { hex } from '../support/otlp.ts';

const WIDTH = 360;

describeOnEachDatabase('on a phone', (newDatabase) =>
  describeInBrowser('the audit log', () => {
    let collector: TestCollector;
    let browser: Browser;
    beforeAll(async () => {
      [collector, browser] = await Promise.all([
        newDatabase().then((db) => startCollector({ db, env: SHARED_KEY })),
        openBrowser(),
      ]);
      // Its badge arrives after the navigation is drawn, and pushes the later tabs aside.
      await collector.post(`agent/approvals/${hex(16)}`, approvalRequest(), 'PUT');
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

    test('shows its details, its tab and its chosen kind, in either language', async () => {
      const { page, problems } = await signedInPage(browser, collector, {
        locale: 'zh-CN',
        viewport: { width: WIDTH, height: 740 },
      });
      await page.goto('/audit?action=sign_in');
      const parts = ['.audit-details', 'nav [aria-current]', '.segmented [aria-pressed=true]'];
      const offScreen = async () => {
        const boxes = await Promise.all(parts.map((part) => page.locator(part).first().boundingBox()));
        return parts.filter((_, index) => boxes[index].x < 0 || boxes[index].x + boxes[index].width > WIDTH);
      };
      await page.locator('nav .waiting-badge').waitFor();
      await expect.poll(offScreen).toEqual([]);
      await page.getByTitle('Switch to English').click();
      await page.getByRole('heading', { name: 'Audit log' }).waitFor();
      await expect.poll(offScreen).toEqual([]);
      expect(problems).toEqual([]);
    });
  }),
);
