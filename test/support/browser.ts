import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { CHROMIUM, openBrowser } from './chromium.ts';
import type { TestCollector } from './collector.ts';
import { describeWith } from './describe-with.ts';
import { askedShiftMs, shiftClock } from './shift-clock.ts';

export { openBrowser };

export const describeInBrowser = describeWith(CHROMIUM, 'Chromium', 'sudo apt-get install chromium fonts-noto-cjk');

/** A page in a context of its own. `problems` gathers script errors, CSP violations and requests to other origins. */
export async function newPage(browser, baseURL: string, options = {}) {
  const defaults = { baseURL, locale: 'en-US', timezoneId: 'UTC', viewport: { width: 1360, height: 860 } };
  const context = await browser.newContext({ ...defaults, ...options });
  if (askedShiftMs()) await context.addInitScript(shiftClock, askedShiftMs());
  const page = await context.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
  page.on('request', (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith('http') && url.origin !== new URL(baseURL).origin) problems.push(`request to ${url}`);
  });
  return { page, problems };
}

/** The same, signed in to an open collector, so that it may decide, write up and erase. */
export async function signedInPage(browser, collector: TestCollector, options = {}) {
  const { pass } = await collector.post('sign-in', { token: collector.secret });
  const origins = [{ origin: new URL(collector.url).origin, localStorage: [{ name: 'navlog.pass', value: pass }] }];
  return newPage(browser, collector.url, { storageState: { cookies: [], origins }, ...options });
}

/** One browser for a suite. The function opens a signed-in page, which closes with its test and must have had no problems. */
export function useSignedInPages() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());
  return async (collector: TestCollector, options = {}): Promise<Page> => {
    const { page, problems } = await signedInPage(browser, collector, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(problems).toEqual([]);
    });
    return page;
  };
}

/** What the page says, polled until the matcher that follows holds. */
export const expectText = (page: Page) => expect.poll(() => page.getByRole('main').innerText());

export const buttonOf = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** What axe finds wrong with the page as it stands. */
export async function axeViolations(page): Promise<string[]> {
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(readFileSync(AXE, 'utf8'));
  // Naming every element that passes, and sending it here, takes longer than the checks.
  const violations = await page.evaluate(
    `axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)`,
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`);
}
