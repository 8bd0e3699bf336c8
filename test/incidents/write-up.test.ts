import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { openWith } from './open-incident.ts';

describeInBrowser('a write-up', () =>
  describeOnEachDatabase('that cannot be saved', (newDatabase) => {
    test('is kept whole, and is offered no retry that cannot work', async () => {
      await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      await using browser = await openBrowser();
      const { incident } = await openWith(collector);
      const { page } = await signedInPage(browser, collector);
      const alert = () => expect.poll(() => page.getByRole('alert').allInnerTexts());
      await page.goto(`/incidents/${incident.id}`);
      for (const [label, name, max] of [
        ['Title', 'title', 300],
        ['What happened', 'summary', 20_000],
      ]) {
        const field = page.getByRole('textbox', { name: label });
        await field.fill('');
        await page.keyboard.insertText('字'.repeat(max + 1));
        await field.blur();
        await alert().toEqual([expect.stringContaining(`Not saved. This has ${(max + 1).toLocaleString('en')} char`)]);
        expect(await field.inputValue()).toHaveLength(max + 1);
        await field.press('ControlOrMeta+End');
        await field.press('Backspace');
        await field.blur();
        await expect.poll(async () => (await collector.get(`incidents/${incident.id}`))[name].length).toBe(max);
        await alert().toEqual([]);
      }

      await collector.fetch(`/api/v1/incidents/${incident.id}`, { method: 'DELETE' });
      await page.getByLabel('What will change').fill('A new rule');
      await page.getByLabel('What will change').blur();
      await page.getByRole('main').getByRole('button', { name: 'Copy' }).waitFor();
      expect(await page.getByRole('button', { name: 'Try again' }).count()).toBe(0);
    });
  }),
);

describeInBrowser('an exported write-up', () => {
  test('is drawn as Markdown that links and loads nothing', async () => {
    await using collector = await startCollector();
    await using browser = await openBrowser();
    const { incident } = await openWith(collector);
    const summary = '2. **one**\n3. two\n\n| a |\n|---|\n| `b` |\n\n<img src=x> [doc](http://example.com) 13800138000';
    await collector.post(`incidents/${incident.id}`, { summary, remedy: 'First\nSecond' }, 'PATCH');
    const { page, problems } = await signedInPage(browser, collector);
    await page.goto(`/incidents/${incident.id}`);
    await page.getByRole('button', { name: 'Export' }).click();
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('HTML replay').click()]);
    const path = `${await file.path()}.html`;
    await file.saveAs(path);
    await page.goto(pathToFileURL(path).href);
    const text = page.locator('.authored');
    await text.first().waitFor();
    expect(await text.locator('ol[start="2"] strong, td code').allInnerTexts()).toEqual(['one', 'b']);
    expect(await text.first().innerText()).toContain('<img src=x> [doc](http://example.com)');
    expect([await text.locator('a, img').count(), await text.locator('.marker').count()]).toEqual([0, 1]);
    expect(await page.getByRole('main').innerText()).toMatch(/What will change\n+First\nSecond/);
    expect([...problems, ...(await axeViolations(page))]).toEqual([]);
  });
});
