import { tool } from '@navlog/sdk';
import { expect, test } from 'vitest';
import { caught, useCollector } from '../guard/harness.ts';
import { axeViolations, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { DAILY, policyWith } from './refunds.ts';

describeInBrowser("a limit's use", () => {
  const harness = useCollector();
  const open = useSignedInPages();
  const refund = tool('refund', async (_: { amount: number }) => 'paid');

  test('is shown on the verdict and to the approver, in both languages', async () => {
    const limits = [
      { ...DAILY, outcome: 'escalate' },
      { id: 'refunds-in-a-session', tool: 'refund', per: 'session', max: 3 },
      { ...DAILY, id: 'like-a-phone', per: 'agent', window: '30d', max: 15_000_000_000 },
    ];
    await harness.guard(policyWith(limits), { onTicket() {} });
    await harness.play(() => refund({ amount: 400 }));
    const { result, recorded, verdicts } = await harness.play(() => caught(refund({ amount: 150 })));
    const replay = `/sessions/${recorded.sessionId}?turn=${recorded.traceId}&step=${verdicts[0].id}`;
    const wordings = {
      'en-US': [
        '50 over the limit',
        '400 of 500 used by this user in 24 h, and this call asks for 150',
        '0 of 3 used by this session,',
      ],
      'zh-CN': ['超出限额 50', '此用户在 24 小时内已用 400，限额 500，本次调用需要 150', '此会话已用 0，限额 3'],
    };
    for (const [locale, texts] of Object.entries(wordings)) {
      const page = await open(harness.collector, { locale });
      for (const path of [replay, `/approvals/${result.ticket.id}`]) {
        await page.goto(path);
        for (const text of texts) await expectText(page).toContain(text);
        // Redaction leaves alone a maximum that has the shape of a phone number.
        expect([await page.locator('.limit-use li').count(), await page.locator('.limit-use-bar').count()]).toEqual([
          3, 3,
        ]);
        expect(await axeViolations(page)).toEqual([]);
      }
    }
  });
});
