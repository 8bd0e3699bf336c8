import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';
import { AS_ROOT, HTTP, NO_TEXT, sendFrom } from './send.ts';

describeInBrowser('the Sources page', () => {
  test('is where an empty list leads once data arrives, and says what to set', async () => {
    await using collector = await startCollector();
    await using browser = await openBrowser();
    const { page, problems } = await newPage(browser, collector.url);
    await page.clock.install();
    await page.goto('/sessions');
    await page.getByText('Record your first session').waitFor();

    await sendFrom(collector, '<b>web</b>', { http: [newTurn().span('GET', HTTP, AS_ROOT)] });
    await page.clock.runFor(5000);
    await page.getByText('Data is arriving').waitFor();
    const turn = newTurn();
    await page.getByRole('link', { name: 'See the sources' }).click();
    const row = (scope: string) => page.getByRole('listitem').filter({ hasText: scope }).first();
    expect(await row('http').innerText()).toMatch(
      /Makes no turn.*Received since.*latest trace.*gen_ai\.operation\.name/s,
    );
    expect(await page.getByRole('heading', { level: 2 }).innerText()).toBe('<b>web</b>');

    const spans = [turn.chat(5, 5, { 'gen_ai.request.model': 'acme-7b' }), turn.root('', '', NO_TEXT)];
    await sendFrom(collector, 'shop', { '@opentelemetry/instrumentation-openai': spans });
    await sendFrom(collector, 'shop', { logger: [{ body: { stringValue: 'started' } }] }, 'logs');
    await page.reload();
    expect(await row('openai').innerText()).toMatch(
      /No text in 1 of 1.*CAPTURE_MESSAGE_CONTENT=true.*No price.*acme-7b/s,
    );
    expect(await row('logger').innerText()).toMatch(/1 record refused.*no trace id/s);
    expect(await axeViolations(page)).toEqual([]);

    const chinese = await newPage(browser, collector.url, { locale: 'zh-CN', viewport: { width: 360, height: 700 } });
    await chinese.page.goto('/sources');
    await chinese.page.getByText('并用 OTLP 日志导出器').waitFor();
    expect(await chinese.page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    expect([...problems, ...chinese.problems]).toEqual([]);
  });
});
