import { afterEach, expect, test } from 'vitest';
import { call } from '../backtest/versions-traffic.ts';
import { axeViolations, describeInBrowser } from '../support/browser.ts';
import { newTurn } from '../support/otlp.ts';
import { banner, button, card, confirmed, dialog, policyText, textOf, useTeam } from './page-helpers.ts';

describeInBrowser('pauses and running agents', () => {
  const team = useTeam({ root: '--role admin', ann: '--role publisher --agent shop', dan: '--role dashboard' });
  const pause = (request: object) => team.collector.post('pauses', { reason: 'Incident', ...request });
  afterEach(async () => {
    for (const { id } of (await team.collector.get('pauses')).pauses)
      await team.collector.post(`pauses/${id}`, undefined, 'DELETE');
  });

  test('another person’s pause appears by itself, as text, also for a role that has only the dashboard', async () => {
    const page = await team.open('dan', '/dashboard');
    await page.getByRole('heading', { level: 1 }).waitFor();
    await pause({ agent: 'shop', environment: 'production', reason: '<b>Loop</b>\u202e' });
    await textOf(banner(page)).toMatch(/Paused: all of shop in production\s+<b>Loop<\/b>\s*‹U\+202E›\s+root · now/);
    expect(await page.getByRole('button', { name: /Resume|Pause agent/ }).count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('the switch says when nothing will obey, takes a message in both languages, and its pause is lifted', async () => {
    const page = await team.open('ann', '/policies');
    await button(page, 'Pause agent').click();
    await textOf(dialog(page)).toContain('a pause will stop nothing yet');
    await dialog(page).getByLabel('Reason').fill('It loops');
    await dialog(page).getByLabel('Message for users').fill('Back soon.');
    await dialog(page).getByLabel('in Chinese').fill('很快恢复。');
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('Enter');
    await textOf(banner(page)).toMatch(/all of shop.*No process obeys it/s);
    expect((await team.collector.get('pauses')).pauses).toMatchObject([
      { agent: 'shop', tool: null, message: { en: 'Back soon.', zh: '很快恢复。' } },
    ]);
    await page.getByRole('link', { name: 'Sessions' }).first().click();
    await card(page, 'Pauses').waitFor({ state: 'detached' });
    await confirmed(page, 'Resume', 'Resume');
    await page.goBack();
    await textOf(card(page, 'Pauses')).toMatch(/all of shop\s+Lifted.*It loops\s+Lifted by ann/s);
  });

  test('many pauses stay compact on a phone, and one that is wider than a person’s limit is not theirs to lift', async () => {
    for (let count = 0; count < 12; count++) await pause({ agent: 'shop', tool: `tool_${count}` });
    await pause({ tool: 'refund', reason: 'A very long reason. '.repeat(40) });
    const page = await team.open('ann', '/policies', { viewport: { width: 360, height: 740 } });
    await textOf(banner(page)).toMatch(/refund for every agent.*12 more/s);
    expect(await button(banner(page), 'Resume').count()).toBe(0);
    expect((await banner(page).boundingBox()).height).toBeLessThan(140);
    await banner(page).getByRole('button', { name: '12 more' }).click();
    await expect.poll(() => button(banner(page), 'Resume').count()).toBe(12);
    expect((await banner(page).boundingBox()).height).toBeLessThan(320);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('each running agent shows its version, and one with no policy comes first', async () => {
    const wild = newTurn({ agent: 'wild' });
    await team.collector.send([...call('refund', { amount: 1 }, 'file-7'), wild.tool('rm'), wild.root()]);
    await team.enforce('desk', policyText('v2', 100));
    await Promise.all([
      team.follow('desk', { version: 'v2' }),
      team.follow('desk', { version: 'v2' }),
      team.follow('desk', { kind: 'gateway', version: 'v1', problem: 'It calls isFraud' }),
      team.follow('fresh'),
    ]);
    const page = await team.open('root', '/policies');
    const rows = card(page, 'Running agents').getByRole('listitem');
    await expect
      .poll(() => rows.allInnerTexts())
      .toEqual(
        [
          /^wild.*Acts with no policy/s,
          /^desk.*2 SDK processes\s+v2\s+Up to date\s+1 gateway\s+v1\s+Behind: v2 is in force\s+It calls isFraud/s,
          /^fresh.*No policy: refuses every call/s,
          /^shop.*file-7\s+From its own file/s,
        ].map((pattern) => expect.stringMatching(pattern)),
      );
    expect(await axeViolations(page)).toEqual([]);
  });
});
