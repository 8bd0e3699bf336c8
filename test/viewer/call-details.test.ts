import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

function story() {
  const turn = newTurn();
  const parts = [
    { type: 'reasoning', content: 'The terms allow it.' },
    { type: 'tool_call', id: 'c1', name: 'refund', arguments: { amount: 80 } },
  ];
  const documents = [{ id: 'd1', content: `Returns within 30 days. ${MARKUP}`, score: 0.91, source: 'terms.md' }];
  const spans = [
    turn.chat(12, 0, { 'gen_ai.operation.name': 'embeddings', 'gen_ai.request.model': 'text-embedding-3-small' }),
    turn.span('retrieval', {
      'gen_ai.operation.name': 'retrieval',
      'gen_ai.retrieval.query.text': 'return policy',
      'gen_ai.retrieval.documents': JSON.stringify(documents),
    }),
    turn.chat(1200, 80, {
      'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts }]),
      'gen_ai.request.temperature': 0.2,
      'gen_ai.tool.definitions': JSON.stringify([{ type: 'function', name: 'refund', description: MARKUP }]),
      'gen_ai.response.time_to_first_chunk': 0.42,
      'decision.usage.estimated': true,
      'decision.usage.service_tier': 'priority',
      'decision.node': 'planner',
      'decision.unchecked': 'The reply was not readable.',
    }),
    turn.tool('web_search', {}, { 'gen_ai.tool.type': 'extension' }),
    turn.tool('refund', { args: '{"amount":80}' }, { 'gen_ai.tool.call.id': 'c1', 'decision.paused': true }),
    turn.span('verdict', {
      'decision.verdict.outcome': 'escalate',
      'decision.verdict.reason': 'Pay it?',
      'decision.value.amount': 80,
      'decision.value.currency': 'CNY',
    }),
    turn.span('approval', { 'decision.approval.outcome': 'unknown', 'decision.approval.comment': 'ask later' }),
  ];
  return { ...turn, steps: spans.map(({ spanId }) => spanId), spans: [...spans, turn.root()] };
}

describeInBrowser('the details of calls', () => {
  const { session, traceId, steps, spans } = story();
  let collector;
  let browser;
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    await collector.send(spans);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  test.each([
    [
      'en-US',
      /1,292 estimated/,
      [
        /Embeddings.*12/s,
        /return policy.*1 document.*0\.91.*terms\.md.*<img src=x/s,
        /Node planner.*did not get to check.*not readable.*1,200\s+Estimate.*420.*priority.*terms allow.*temperature.*Tool definitions/s,
        /Run by the provider/,
        /Paused for a person refund/,
        /Sent to a person refund.*Pay it.*At stake\s+¥80\b/s,
        /Answer unclear.*ask later/s,
      ],
    ],
    [
      'zh-CN',
      /1,292 估算/,
      [
        /向量嵌入/,
        /1 篇文档/,
        /节点 planner.*没能检查.*估算.*首 token.*工具定义/s,
        /由提供方执行/,
        /暂停等待人工/,
        /转人工.*涉及金额\s+¥80\b/s,
        /答复不明确/,
      ],
    ],
  ])('are shown in %s', async (locale, totals, expected) => {
    const { page, problems } = await newPage(browser, collector.url, { locale });
    for (const [index, pattern] of expected.entries()) {
      await page.goto(`/sessions/${session}?turn=${traceId}&step=${steps[index]}`);
      await expect.poll(() => page.getByRole('article').innerText()).toMatch(pattern);
      if (index !== 2) continue;
      await page.getByRole('article').getByRole('button', { expanded: false }).last().click();
      await expect.poll(() => page.getByRole('article').innerText()).toContain(MARKUP);
      expect(await axeViolations(page)).toEqual([]);
    }
    expect(await page.locator('.transport-readout').innerText()).toMatch(totals);
    expect(problems).toEqual([]);
  });
});
