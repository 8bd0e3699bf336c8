import { describe, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, expectText } from '../support/browser.ts';
import { newTurn } from '../support/otlp.ts';
import { button, card, confirmed, dialog, editor, policyText, textOf, useTeam } from './page-helpers.ts';

const PHONE = '13900139000';
const WITH_PHONE = `  - id: not-the-boss\n    tool: refund\n    when: args.to == '${PHONE}'\n    outcome: deny\n`;
const CASES = '- name: A small refund passes\n  tool: refund\n  args: { amount: 80, to: me }\n  expect: allow\n';
const at = (agent: string): string => `/policies/managed?agent=${agent}`;
const holds = (page) => expect.poll(() => editor(page).inputValue());

describeInBrowser('the page of a managed policy', () => {
  describe('for a team', () => {
    const team = useTeam({
      root: '--role admin',
      ann: '--role publisher',
      bob: '--role publisher',
      vic: '--role viewer',
    });
    const openAt = async (name: string, agent: string) => {
      const page = await team.open(name, at(agent));
      await holds(page).toContain('version:');
      return page;
    };

    test('the first one begins from the version that the agent has loaded', async () => {
      await team.load('first', 'file-1', policyText('file-1', 500));
      const page = await team.open('ann', '/policies');
      await textOf(card(page, 'Managed policies')).toMatch(
        /policy: 'managed'.*--policy managed.*navlog policy publish/s,
      );
      await button(page, 'New managed policy').click();
      await dialog(page).getByLabel('Agent').fill('first');
      await dialog(page).getByLabel('Environment').fill('production');
      await button(page, 'Continue').click();
      await holds(page).toBe(policyText('file-1', 500));
      await button(page, 'Enforce…').click();
      await textOf(dialog(page)).toMatch(/governs first in production.*No running process follows/s);
      await button(dialog(page), 'Enforce').click();
      await textOf(card(page, 'In force')).toMatch(/file-1\s+ann/);
      await page.getByRole('main').getByRole('link', { name: 'Policies' }).click();
      await textOf(card(page, 'Managed policies')).toMatch(
        /first · production.*In force\s+file-1.*Nothing follows it/s,
      );
    });

    test('the second of two editors is shown the first one’s change, and keeps their text', async () => {
      await team.enforce('two', policyText('v1', 1000));
      const [ann, bob] = [await openAt('ann', 'two'), await openAt('bob', 'two')];
      await editor(bob).fill(policyText('bobs', 700));
      await editor(ann).fill(policyText('anns', 100));
      await confirmed(ann, 'Enforce…', 'Enforce', 'Far too loose');
      await expectText(bob).toMatch(
        /has changed since.*Enforced anns ann.*Far too loose.*Added:\s+when: args.amount > 100\n/s,
      );
      await expectText(ann).not.toContain('has changed since');
      expect(await axeViolations(bob)).toEqual([]);

      // Leaving the page and coming back reads the policy afresh, which must not move the edit's base.
      await bob.getByRole('main').getByRole('link', { name: 'Policies' }).click();
      await card(bob, 'Managed policies').getByRole('link', { name: 'two' }).click();
      await holds(bob).toBe(policyText('bobs', 700));
      await button(bob, 'Enforce…').click();
      await textOf(dialog(bob)).toContain('would undo the change');
      expect(await button(dialog(bob), 'Enforce').isDisabled()).toBe(true);
      await button(dialog(bob), 'Go on with my edits').click();
      await button(dialog(bob), 'Enforce').click();
      await holds(ann).toBe(policyText('bobs', 700));
    });

    test('a change that lands unseen, just before the click, is not overwritten', async () => {
      await team.enforce('race', policyText('v1', 1000));
      const page = await openAt('ann', 'race');
      await editor(page).fill(policyText('late', 700));
      await page.route('**/api/v1/managed-policy', async (route) => {
        await team.enforce('race', policyText('early', 100));
        await route.continue();
      });
      await button(page, 'Enforce…').click();
      await button(dialog(page), 'Enforce').click();
      await textOf(dialog(page)).toContain('Enforced early root');
      expect((await team.read('race')).enforced.version).toBe('early');
      await button(dialog(page), 'Discard my edits').click();
      await holds(page).toBe(policyText('early', 100));
    });

    test('cases are saved and run, and one that fails holds a policy back until the person insists', async () => {
      await team.enforce('cased', policyText('v1', 1000));
      const page = await openAt('ann', 'cased');
      await page.getByRole('textbox', { name: 'Regression cases' }).fill(CASES);
      await button(page, 'Run the cases').click();
      await expectText(page).toContain('The regression case passes.');
      await editor(page).fill(policyText('v2', 10));
      await button(page, 'Save the cases').click();
      await expectText(page).toContain('1 saved.');
      await button(page, 'Enforce…').click();
      await textOf(dialog(page)).toMatch(/It fails 1 of 1 regression case.\s+A small refund passes: expected allow/);
      expect(await button(dialog(page), 'Enforce').isDisabled()).toBe(true);
      expect(await axeViolations(page)).toEqual([]);
      await page.getByLabel('despite the failing cases').check();
      await button(dialog(page), 'Enforce').click();
      await textOf(card(page, 'In force')).toContain('v2');
    });

    test('a trial counts its would-blocks and is enforced, and the history leads back', async () => {
      await team.enforce('tried', policyText('v1', 1000));
      await team.enforce('tried', policyText('v2', 900));
      const page = await openAt('ann', 'tried');
      await editor(page).fill(policyText('v3', 100));
      await confirmed(page, 'Trial…', 'Start the trial');
      const turn = newTurn({ agent: 'tried' });
      const ofTrial = { 'decision.verdict.policy_version': 'v3', 'decision.verdict.enforced': false };
      await team.collector.send([turn.verdict('deny', { tool: 'refund' }, ofTrial), turn.root('Refund it all')]);
      await page.getByRole('link', { name: 'Would have blocked something in 1 session' }).click();
      await expectText(page).toContain('Refund it all');
      await page.goBack();
      await textOf(card(page, 'In force')).toContain('v2');
      await expectText(page).not.toContain('has changed since');
      expect(await axeViolations(page)).toEqual([]);

      await confirmed(page, 'Enforce it…', 'Enforce');
      await card(page, 'On trial').waitFor({ state: 'detached' });
      await button(page, 'Roll back to this…').last().click();
      await textOf(dialog(page)).toMatch(/Roll back to v1\?.*Removed:\s+when: args.amount > 100\s+Added:/s);
      await button(dialog(page), 'Roll back').click();
      await holds(page).toBe(policyText('v1', 1000));
      await editor(page).fill(policyText('v4', 5));
      await confirmed(page, 'Trial…', 'Start the trial');
      await team.enforce('tried', policyText('v5', 50));
      await textOf(card(page, 'In force')).toContain('v5');
      await button(page, 'Enforce it…').click();
      await textOf(dialog(page)).toContain('root put v5 in force after this trial began');
      await button(page, 'Cancel').click();
      await confirmed(page, 'End the trial…', 'End the trial');
      await textOf(card(page, 'History')).toMatch(
        /Ended the trial of v4.*Rolled back to v1.*Enforced v3.*Put v3 on trial/s,
      );
    });

    test('a policy that calls functions is warned of where a gateway follows, and a mistake names its line', async () => {
      await team.enforce('gated', policyText('v1', 1000));
      await team.follow('gated', { kind: 'gateway', version: 'v1' });
      const page = await openAt('ann', 'gated');
      await editor(page).fill(policyText('v2', 1).replace('args.amount > 1', 'isFraud(args.order)'));
      await button(page, 'Enforce…').click();
      await textOf(dialog(page)).toMatch(/functions \(isFraud\), and a gateway follows it/);
      await button(page, 'Cancel').click();
      await editor(page).fill(policyText('v2', 1).replace('outcome: deny', 'outcome: maybe'));
      await button(page, 'Enforce…').click();
      await textOf(dialog(page)).toContain('In the policy, line 10:');
    });

    test('a back-tested candidate is published with its real values, and one from an old version says what it would undo', async () => {
      const source = policyText('v1', 1000, WITH_PHONE);
      await team.enforce('fixed', source);
      await team.load('fixed', 'v1', source);
      const { id } = (await team.collector.get('policies')).versions.find(({ uses }) => uses[0].agent === 'fixed');
      async function bring(limit: string) {
        const page = await team.open('ann', `/policies/backtest?version=${id}`);
        await holds(page).toContain('[phone:');
        await editor(page).fill((await editor(page).inputValue()).replace('1000', limit));
        await confirmed(page, 'Publish…', 'Continue');
        return page;
      }
      const page = await bring('300');
      await holds(page).toBe(source.replace('1000', '300'));
      expect(
        await page.evaluate('JSON.stringify([location.href, history.state, localStorage, sessionStorage])'),
      ).not.toContain(PHONE);
      await confirmed(page, 'Enforce…', 'Enforce');
      await expectText(await bring('800')).toMatch(/has changed since.*Enforced v1\+2 ann/s);
    });

    test('a person who may not publish sees markers, no cases and no buttons', async () => {
      await team.enforce('private', policyText('v1', 1000, WITH_PHONE), { cases: CASES });
      const page = await openAt('vic', 'private');
      await holds(page).toContain('[phone:');
      await expectText(page).toMatch(/show as markers.*but not publish it.*1 saved.*only those who may publish/s);
      expect(await page.getByRole('button', { name: /Enforce|Trial|Pause|cases/ }).count()).toBe(0);
    });
  });

  describe('with a second person', () => {
    const team = useTeam(
      { ann: '--role admin', bob: '--role publisher' },
      { config: { policies: { second_person: true } } },
    );

    test('a proposal waits until another confirms it with its text in sight, or it is withdrawn', async () => {
      const ann = await team.open('ann', at('shop'));
      await editor(ann).fill(policyText('v1', 100));
      await confirmed(ann, 'Propose…', 'Propose', 'As agreed');
      await expectText(ann).toContain('You proposed this');
      expect([await button(ann, 'Confirm…').count(), (await team.read('shop')).enforced]).toEqual([0, null]);

      const bob = await team.open('bob', '/policies');
      await textOf(card(bob, 'Managed policies')).toMatch(/Waits for a second person\s+v1\s+ann/);
      await bob.getByRole('link', { name: 'shop' }).click();
      await textOf(card(bob, 'Waits for a second person')).toMatch(/As agreed.*args.amount > 100/s);
      expect(await axeViolations(bob)).toEqual([]);
      await confirmed(bob, 'Confirm…', 'Confirm and enforce');
      await textOf(card(ann, 'History')).toMatch(/Enforced v1\s+bob.*Proposed by ann/s);
      await expectText(ann).not.toContain('has changed since');

      await editor(ann).fill(policyText('v2', 200));
      await confirmed(ann, 'Propose…', 'Propose');
      await button(bob, 'Confirm…').click();
      await team.enforce('shop', policyText('v3', 9000));
      await textOf(dialog(bob)).toMatch(/Confirm v2\?.*changed since you chose this.*Proposed v3/s);
      expect(await button(dialog(bob), 'Confirm and enforce').isDisabled()).toBe(true);
      await button(bob, 'Cancel').click();
      await confirmed(bob, 'Withdraw…', 'Withdraw');
      expect(await team.read('shop')).toMatchObject({ enforced: { version: 'v1' }, proposal: null });
    });
  });

  describe('on an open collector', () => {
    const team = useTeam({});
    async function signIn(page): Promise<void> {
      await page.locator('input[name=token]').fill(team.collector.signInLink());
      await page.keyboard.press('Enter');
    }

    test('a change asks for the sign-in link, and then goes through', async () => {
      const page = await team.open(undefined, at('plain'));
      await editor(page).fill(policyText('v1', 100));
      await button(page, 'Enforce…').click();
      await button(dialog(page), 'Enforce').click();
      await page.locator('input[name=token]').waitFor();
      expect((await team.read('plain')).revision).toBe(0);
      await signIn(page);
      await textOf(card(page, 'In force')).toMatch(/v1\s+local/);
    });

    test('signing in brings the exact text and the cases, under an edit of the redacted text', async () => {
      const source = policyText('v1', 1000, WITH_PHONE);
      await team.enforce('sealed', source, { cases: CASES });
      const page = await team.open(undefined, at('sealed'));
      await holds(page).toContain('[phone:');
      await editor(page).fill((await editor(page).inputValue()).replace('1000', '300'));
      await button(page, 'Enforce…').click();
      await signIn(page);
      await textOf(dialog(page).filter({ hasText: 'Enforce your text' })).toContain('The regression case passes.');
      await button(dialog(page), 'Enforce').click();
      await textOf(card(page, 'In force')).toContain('v1+2');
      const { enforced } = await team.read('sealed');
      expect((await team.collector.get(`managed-policy/texts/${enforced.id}`)).source).toBe(
        source.replace('1000', '300'),
      );
    });
  });
});
