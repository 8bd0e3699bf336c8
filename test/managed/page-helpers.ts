import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { newPage, openBrowser } from '../support/browser.ts';
import { type CollectorOptions, startCollector, type TestCollector } from '../support/collector.ts';

/** A policy that refuses a refund over the limit. */
export const policyText = (version: string, limit: number, more = ''): string => `version: ${version}
tools:
  lookup_order: { risk: read }
  refund: { risk: write }
risk: { write: allow }
rules:
  - id: too-much
    tool: refund
    when: args.amount > ${limit}
    outcome: deny
    message: That is too much.
${more}`;

export const editor = (page: Page): Locator => page.getByRole('textbox', { name: 'Candidate policy' });
export const dialog = (page: Page): Locator => page.getByRole('dialog');
export const banner = (page: Page): Locator => page.getByRole('region', { name: 'Pauses that are on' });
export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });
export const textOf = (part: Locator) => expect.poll(() => part.innerText());

export const card = (page: Page, name: string): Locator =>
  page.locator('.card', { has: page.getByRole('heading', { name, exact: true }) });

/** Opens a dialog with one button, and answers it with another. */
export async function confirmed(page: Page, opener: string, answer: string, note?: string): Promise<void> {
  await button(page, opener).click();
  if (note) await dialog(page).getByLabel('Note').fill(note);
  await button(dialog(page), answer).click();
  await dialog(page).waitFor({ state: 'detached' });
}

/** One collector and one browser for a suite. `people` gives each token's flags by its name, and with none it is open. */
export function useTeam(people: Record<string, string>, options: CollectorOptions = {}) {
  let browser: Browser;
  const team = {
    collector: undefined as TestCollector,
    tokens: {} as Record<string, string>,

    /** A page that closes with its test. With no name, nobody is signed in. */
    async open(name: string | undefined, path: string, pageOptions = {}): Promise<Page> {
      const { page, problems } = await newPage(browser, team.collector.url, pageOptions);
      onTestFinished(async () => {
        await page.context().close();
        expect(problems).toEqual([]);
      });
      if (name) await page.request.post('/api/v1/sign-in', { data: { token: team.tokens[name] } });
      await page.goto(path);
      return page;
    },

    read: (agent: string, place = {}) => team.collector.get('managed-policy', { agent, ...place }),

    /** As the first of the people, on top of whatever revision is there. */
    async change(agent: string, request: object, place = {}) {
      const { revision: baseRevision } = await team.read(agent, place);
      return team.collector.post('managed-policy', { agent, ...place, baseRevision, ...request });
    },

    enforce: (agent: string, source: string, more = {}) => team.change(agent, { action: 'enforce', source, ...more }),

    /** Stands in for a running process, for some 45 seconds. */
    follow(agent: string, report = {}) {
      const blank = { kind: 'sdk', environment: null, tag: null, version: null, trialVersion: null, problem: null };
      return team.collector.post('agent/managed-policy', {
        ...blank,
        followerId: crypto.randomUUID(),
        agent,
        ...report,
      });
    },

    /** Says that a guard has loaded a text. */
    load: (agent: string, version: string, source: string) =>
      team.collector.post('agent/policies', {
        agent,
        environment: null,
        version,
        source,
        loadedAt: new Date().toISOString(),
      }),
  };
  beforeAll(async () => {
    [team.collector, browser] = await Promise.all([startCollector(options), openBrowser()]);
    const { collector, tokens } = team;
    for (const [name, flags] of Object.entries(people))
      tokens[name] = (await collector.navlog(['token', 'create', name, ...flags.split(' ')])).stdout.trim();
    for (const token of Object.values(tokens)) {
      const headers = { authorization: `Bearer ${token}` };
      await vi.waitUntil(async () => (await collector.fetch('/api/v1/me', { headers })).ok, {
        timeout: 15_000,
        interval: 500,
      });
    }
    [collector.token] = Object.values(tokens);
  });
  afterAll(() => Promise.all([browser?.close(), team.collector?.stop()]));
  return team;
}
