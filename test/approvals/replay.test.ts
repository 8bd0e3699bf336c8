import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { describeInBrowser, expectText, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { storyOf, UNHURRIED } from './agents.ts';
import { askingTurn, decide } from './requests.ts';

describeInBrowser('in a browser', () => {
  describeOnEachDatabase('a ticket that nobody resumes', (newDatabase) => {
    test('stops reading as waiting, in an open replay and in the list', UNHURRIED, async () => {
      await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await using browser = await openBrowser();
      const { page, problems } = await newPage(browser, collector.url);
      const text = () => expectText(page);
      const [approved, rejected] = [await askingTurn(collector), await askingTurn(collector)];
      await collector.send([approved, rejected].flatMap((turn) => [turn.escalation, turn.approval(), turn.root()]));

      await page.goto(`/sessions/${approved.session}`);
      await text().toMatch(/No decision\s+refund/);
      await decide(collector, approved.id, 'mei@example.com');
      await decide(collector, rejected.id, 'Tom', 'reject');
      await text().toContain('Approved, not run');
      await text().toContain('mei@example.com');
      await text().not.toMatch(/No decision|Waiting/);

      await page.goto(`/sessions/${rejected.session}`);
      await text().toMatch(/Rejected\s+Tom/);
      await page.goto('/sessions');
      const rows = () => page.locator('main a[href*="/sessions/s-"]');
      await expect.poll(() => rows().count()).toBe(2);
      expect((await rows().allInnerTexts()).map((row) => /Approved, not run|Waiting/.exec(row)?.[0]).sort()).toEqual([
        'Approved, not run',
        undefined,
      ]);
      expect(problems).toEqual([]);
    });

    test("names its approver's email address in the exports of an incident, and no other", UNHURRIED, async () => {
      await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await using browser = await openBrowser();
      const { page, problems } = await newPage(browser, collector.url);
      const turn = await askingTurn(collector);
      await collector.send([turn.escalation, turn.approval(), turn.root()]);
      await decide(collector, turn.id, 'mei_li@example.com', 'approve', 'Asked by buyer@example.org');
      await expect.poll(() => storyOf(collector, turn.session)).toMatchObject({ status: 'not_run' });
      await page.goto(`/incidents/${(await collector.post('incidents', { sessionId: turn.session })).id}`);
      await page.getByRole('button', { name: 'Export', exact: true }).click();
      async function download(name: string) {
        const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
        const path = join(collector.dir, file.suggestedFilename());
        await file.saveAs(path);
        expect(readFileSync(path, 'utf8')).not.toContain('buyer@');
        return path;
      }
      expect(marked.parse(readFileSync(await download('Markdown report'), 'utf8'))).toContain('mei_li@example.com');
      await page.goto(pathToFileURL(await download('HTML replay')).href);
      await page.getByText('mei_li@example.com').first().waitFor();
      expect(problems).toEqual([]);
    });
  });
});
