import { readFileSync } from 'node:fs';
import { parsePolicy } from '@navlog/sdk/policy';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { parseCases } from '../../packages/collector/src/features/backtest/cases/case-file.ts';
import { checkCase } from '../../packages/collector/src/features/backtest/cases/check-case.ts';
import { POLICY_URL, PREVIOUS_POLICY_URL, STORIES, WRONGFUL_REFUND } from '../../packages/demo/src/index.ts';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import type { TestCollector } from '../support/collector.ts';
import { startDemoCollector, useDemoClock } from '../support/demo.ts';
import { backtest, changesOf, suggest } from './scan.ts';

const [current, previous] = [POLICY_URL, PREVIOUS_POLICY_URL].map((url) => readFileSync(url, 'utf8'));

let collector: TestCollector;
useDemoClock();
beforeAll(async () => {
  collector = await startDemoCollector();
});
afterAll(() => collector?.stop());

test.each([
  ['current', current],
  ['previous', previous],
])('back-testing the %s policy on its own verdicts changes none', async (_, source) => {
  const report = await backtest(collector, source, { policyVersion: parsePolicy(source).version });
  expect(changesOf(report)).toEqual([]);
  expect(report.calls).toBeGreaterThan(50);
  expect(report.autonomy.after).toBe(report.autonomy.before);
  expect(report.autonomy.after).toBeLessThan(1);
});

test('the unedited policy changes nothing, though the previous one judged some of the traffic', async () => {
  const { baseline, changes, drift } = await backtest(collector, current);
  expect([baseline.version, changes]).toEqual([parsePolicy(current).version, []]);
  expect(drift.changes.length).toBeGreaterThan(0);
});

test('a suggested policy blocks no call that went ahead, and lets none past that went to a person', async () => {
  const { changes, counts, autonomy } = await backtest(collector, await suggest(collector), { baseline: 'recorded' });
  expect(counts).toMatchObject({ blocked: 0, undetermined: 0 });
  expect(changes.filter(({ stage, before }) => stage === 'tool' && before === 'escalate')).toEqual([]);
  expect(autonomy.after).toBeGreaterThan(autonomy.before - 0.02);
});

test('every step that the replay offers to save makes a case with the outcome that it had', async () => {
  const failures = [];
  for (const session of [STORIES.largeRefund, STORIES.anothersOrder, STORIES.injection, STORIES.budgetReached]) {
    for (const { traceId, steps } of (await collector.get(`sessions/${session}`)).turns) {
      for (const step of steps.filter(({ kind }) =>
        ['input', 'answer', 'verdict', 'approval', 'tool'].includes(kind),
      )) {
        if (step.stage === 'budget') continue;
        const verdict = step.kind === 'verdict' ? step : steps.find(({ id }) => id === step.verdictStepId);
        const asked = { traceId, stepId: step.id, expect: verdict?.outcome ?? 'allow' };
        const { yaml, incomplete } = await collector.post('policies/case', asked);
        const [saved] = parseCases(yaml, 'case.yaml');
        const policy = parsePolicy(verdict?.policyVersion === parsePolicy(current).version ? current : previous);
        if (verdict && !incomplete) failures.push(checkCase(policy, saved, 0));
      }
    }
  }
  expect(failures.length).toBeGreaterThan(10);
  expect(failures.filter(Boolean)).toEqual([]);
});

describeInBrowser('the policy pages', () => {
  let browser: Browser;
  let page: Page;
  let problems: string[];
  const text = () => expect.poll(() => page.getByRole('main').innerText(), { timeout: 40_000 });
  const editor = () => page.getByRole('textbox', { name: 'Candidate policy' });
  const run = () => page.getByRole('button', { name: 'Run the back-test' }).click();
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
    return readFileSync(await file.path(), 'utf8');
  };

  beforeAll(async () => (browser = await openBrowser()));
  afterAll(() => browser?.close());
  beforeEach(async () => ({ page, problems } = await newPage(browser, collector.url)));
  afterEach(async () => {
    await page.context().close();
    expect(problems).toEqual([]);
  });

  test('an incident leads to a new rule, whose back-test blocks it, and to a case that holds the rule', async () => {
    await page.goto(`/sessions/${WRONGFUL_REFUND.session}`);
    await page.getByRole('button', { name: 'Open an incident' }).click();
    await page.getByRole('link', { name: /Back-?test/ }).click();
    expect(await editor().inputValue()).toBe(current);
    await run();
    await text().toContain('would have stopped nothing more in this session');

    await page.getByRole('button', { name: 'to: "other_account"' }).click();
    await text().toContain('has changed since this run');
    await run();
    await text().toMatch(
      /would have blocked 1 step of this session.*Newly blocked\s+refund\s+no-refund-to\s+was allowed/s,
    );
    expect(await axeViolations(page)).toEqual([]);
    const candidate = await download('Download the policy');

    await page
      .getByRole('link', { name: /other_account/ })
      .first()
      .click();
    await expect.poll(() => page.getByRole('article').innerText()).toMatch(/Allowed.*other_account/s);
    await page.getByRole('button', { name: 'Save as a policy case' }).click();
    await page.getByRole('dialog').getByText('Fill in made-up ones').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    const [saved] = parseCases(await download('Download'), 'case.yaml');
    expect(checkCase(parsePolicy(current), saved, 0)).toContain('expected deny, got allow');
    expect(checkCase(parsePolicy(candidate), saved, 0)).toBeUndefined();

    await page.goBack();
    await text().toContain('would have blocked 1 step');
    expect(await editor().inputValue()).toBe(candidate);
  });

  test('a mistake in the candidate leads to its line, and a draft can replace it', async () => {
    await page.goto('/policies/backtest');
    await editor().fill('mode: observe\nrules:\n  - id: x\n    outcome: maybe\n');
    await run();
    await page.getByRole('button', { name: 'Go to line 4' }).click();
    const selected = await editor().evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd));
    expect(selected).toBe('    outcome: maybe');
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByLabel('Start from').selectOption({ label: 'A draft from recorded traffic' });
    await expect.poll(() => editor().inputValue(), { timeout: 40_000 }).toContain('usual-issue_coupon');
  });

  test('versions show their difference, and a grant that is about to end stands out', async () => {
    const expires = new Date(Date.now() + 3.5 * 86_400_000).toISOString();
    const source = JSON.stringify({ roles: { sales: {} }, grants: [{ role: 'sales', tool: 'discount', expires }] });
    const loadedAt = '2001-01-01T00:00:00Z';
    await collector.post('agent/policies', { version: 'sales-1', source, agent: 'sales', environment: null, loadedAt });
    await page.goto('/policies');
    await text().toMatch(
      /discount\s+sales.*Ends in 3 days.*Removed:\s+when: args.amount <= 1500\s+Added:\s+when: args.amount <= 300/s,
    );
    expect(await axeViolations(page)).toEqual([]);
  });
});
