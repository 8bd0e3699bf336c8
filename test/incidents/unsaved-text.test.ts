import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser, signedInPage } from '../support/browser.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { openWith } from './open-incident.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const isIncidents = (url) => url.pathname.startsWith('/api/v1/incidents');

/** Gives the page's writes to `handle`, until the function that it returns is called. */
async function onWrites(page, handle) {
  let isOn = true;
  await page.route(isIncidents, (route) =>
    isOn && route.request().method() !== 'GET' ? handle(route) : route.fallback(),
  );
  return () => {
    isOn = false;
  };
}

async function holdWrites(page) {
  const { promise, resolve } = Promise.withResolvers();
  await onWrites(page, (route) => promise.then(() => route.continue()));
  return resolve;
}

async function write(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).blur();
}

describeInBrowser('typed text', () =>
  describeOnEachDatabase('is not lost', (newDatabase) => {
    let collector: TestCollector;
    let browser: Browser;
    const stored = ({ id }) => expect.poll(() => collector.get(`incidents/${id}`));
    const pinsOf = (session) =>
      expect.poll(async () => (await collector.get('incidents', { session })).incidents[0]?.pins);

    async function visit(path) {
      const { page, problems } = await signedInPage(browser, collector);
      onTestFinished(async () => {
        await page.context().close();
        expect(problems).toEqual([]);
      });
      await page.goto(path);
      return page;
    }

    beforeAll(async () => {
      [collector, browser] = await Promise.all([
        startCollector({ db: await newDatabase(), env: SHARED_KEY }),
        openBrowser(),
      ]);
    });
    afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

    test('when its save fails as the person clicks away', async () => {
      const { incident, pin, toolId } = await openWith(collector);
      await pin(toolId);
      const page = await visit(`/incidents/${incident.id}`);
      const mend = await onWrites(page, (route) => route.abort());
      await field(page, 'Note').fill('It ran');
      await field(page, 'What happened').fill('Call 13900139001');
      await page.getByRole('navigation').getByRole('link', { name: 'Sessions' }).click();
      const notices = page.getByRole('region', { name: 'Unsaved text' }).getByRole('alert');
      const summary = notices.filter({ hasText: '“What happened” is not saved.' });
      await page.getByRole('list', { name: 'Sessions' }).waitFor();
      await expect.poll(() => notices.count()).toBe(2);
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain('13900139001');

      const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
      expect(question.type()).toBe('beforeunload');
      await question.dismiss();

      mend();
      await button(notices.filter({ hasText: 'It ran' }), 'Try again').click();
      await stored(incident).toMatchObject({ summary: '', pins: [{ note: 'It ran' }] });
      await button(summary, 'Go back to it').click();
      await expect.poll(() => page.evaluate('document.activeElement.value')).toBe('Call 13900139001');
      await field(page, 'What happened').blur();
      await stored(incident).toMatchObject({ summary: expect.stringMatching(/^Call \[phone:/) });
      await expect.poll(() => page.getByRole('alert').count()).toBe(0);
    });

    test('when the person types on during a save, or its answer is lost', async () => {
      const { incident } = await openWith(collector);
      const page = await visit(`/incidents/${incident.id}`);
      const release = await holdWrites(page);
      await write(page, 'What happened', 'One');
      await write(page, 'What happened', 'One two');
      await write(page, 'Title', 'A title');
      await field(page, 'What happened').fill('One two three');
      release();
      await stored(incident).toMatchObject({ title: 'A title' });
      expect(await field(page, 'What happened').inputValue()).toBe('One two three');

      const mend = await onWrites(page, (route) => route.fetch().then(() => route.abort()));
      await write(page, 'What happened', 'Four');
      await page.getByText('Not saved.').waitFor();
      await stored(incident).toMatchObject({ summary: 'Four' });
      mend();
      await write(page, 'What happened', 'Four five');
      await stored(incident).toMatchObject({ summary: 'Four five' });
      await expect.poll(() => page.getByRole('alert').count()).toBe(0);
    });

    test('when someone else wrote first', async () => {
      const { incident, change, pin, toolId, verdictId } = await openWith(collector);
      await pin(toolId);
      const page = await visit(`/incidents/${incident.id}`);
      await field(page, 'What happened').fill('Mine');
      await change({ summary: 'Theirs' });
      await field(page, 'What happened').blur();
      await page.getByRole('alert').getByText('Theirs', { exact: true }).waitFor();
      expect(await field(page, 'What happened').inputValue()).toBe('Mine');
      expect(await axeViolations(page)).toEqual([]);
      await write(page, 'What happened', 'Mine, edited');
      await write(page, 'What will change', 'No collision');
      await stored(incident).toMatchObject({ summary: 'Theirs', remedy: 'No collision' });
      await button(page, 'Keep both').click();
      await stored(incident).toMatchObject({ summary: 'Theirs\n\nMine, edited' });

      await field(page, 'Title').fill('My title');
      await change({ title: 'Their title' });
      await field(page, 'Title').blur();
      await button(page, 'Replace theirs with mine').click();
      await stored(incident).toMatchObject({ title: 'My title' });

      await field(page, 'Note').fill('My note');
      await pin(toolId, 'Their note');
      await field(page, 'Note').blur();
      await button(page, 'Discard mine').click();
      await expect.poll(() => field(page, 'Note').inputValue()).toBe('Their note');

      await pin(verdictId);
      await page.reload();
      await button(page, 'Unpin').first().waitFor();
      await pin(verdictId, 'Unseen');
      await button(page, 'Unpin').first().click();
      await expect.poll(() => field(page, 'Note').first().inputValue()).toBe('Unseen');
      await stored(incident).toMatchObject({ pins: [{ note: 'Unseen' }, { note: 'Their note' }] });
    });

    test('nor saved under another person who signs in', async () => {
      await using shared = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
      const { incident } = await openWith(shared);
      const tokenOf = async (name) =>
        (await shared.navlog(['token', 'create', name, '--role', 'viewer'])).stdout.trim();
      const [ann, bob] = [await tokenOf('ann'), await tokenOf('bob')];
      const { page } = await newPage(browser, shared.url);
      onTestFinished(() => page.context().close());
      const signIn = (token) => page.request.post('/api/v1/sign-in', { data: { token } });
      const summary = async () => (await (await page.request.get(`/api/v1/incidents/${incident.id}`)).json()).summary;
      await expect.poll(async () => (await signIn(ann)).status()).toBe(200);
      await page.goto(`/incidents/${incident.id}`);
      await field(page, 'What happened').fill('A first draft');
      await signIn(bob);
      await field(page, 'What happened').blur();
      await page.getByText('Text that ann typed in this tab is not saved.').waitFor();
      expect([await field(page, 'What happened').inputValue(), await summary()]).toEqual(['', '']);

      await page.context().clearCookies();
      await page.getByRole('navigation').getByRole('link', { name: 'Sessions' }).click();
      await page.locator('input[name=token]').fill(ann);
      await button(page.getByRole('main'), 'Sign in').click();
      await button(page.getByRole('region', { name: 'Unsaved text' }), 'Try again').click();
      await expect.poll(summary).toBe('A first draft');
    });

    test('when a step is pinned during playback, however slow the collector', async () => {
      const turn = newTurn();
      await collector.send([...Array.from({ length: 40 }, () => turn.tool()), turn.root()]);
      const page = await visit(`/sessions/${turn.session}`);
      const release = await holdWrites(page);
      await button(page, 'Pin').waitFor();
      await page.keyboard.press('Home');
      await button(page, 'Play').click();
      await button(page, 'Pin').click({ delay: 700 });
      const note = 'not the plan, just zip it - ok?';
      await page.keyboard.type(note.slice(0, 16));
      release();
      await button(page, 'Unpin').waitFor();
      await page.keyboard.type(note.slice(16));
      await field(page, 'Note').blur();
      await button(page, 'Play').waitFor();
      await page.waitForURL(/step=/);
      await pinsOf(turn.session).toMatchObject([{ note, stepId: new URL(page.url()).searchParams.get('step') }]);
    });

    test('when news arrives under a note or a dialog, or Escape is pressed', async () => {
      const first = newTurn();
      await collector.send([first.tool(), first.root()]);
      const page = await visit(`/sessions/${first.session}`);
      async function addTurn(count) {
        await collector.send([newTurn({ session: first.session }).root()]);
        await page.locator('.replay-summary').getByText(`${count} turns`).waitFor();
      }
      await button(page, 'Pin').waitFor();
      await page.keyboard.press('End');
      await button(page, 'Pin').click();
      await page.keyboard.type('Before');
      await addTurn(2);
      await page.keyboard.type(' and after');
      await field(page, 'Note').blur();
      await pinsOf(first.session).toMatchObject([{ traceId: first.traceId, note: 'Before and after' }]);

      await page.keyboard.press('End');
      await button(page, 'Save as a policy case').click();
      await field(page, 'Name').fill('退款');
      await addTurn(3);
      const input = await page.context().newCDPSession(page);
      await input.send('Input.imeSetComposition', { text: 'an', selectionStart: 2, selectionEnd: 2 });
      await page.keyboard.press('Escape');
      await input.send('Input.insertText', { text: '案例' });
      await page.mouse.click(5, 5);
      expect(await field(page, 'Name').inputValue()).toBe('退款案例');
      await page.keyboard.press('Escape');
      await button(page, 'Save as a policy case').click();
      expect(await field(page, 'Name').inputValue()).toBe('退款案例');
    });
  }),
);
