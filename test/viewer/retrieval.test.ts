import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { keyValues, newTurn } from '../support/otlp.ts';

const QUERY = 'Who pays for a return?';
const LONG_SOURCE = `https://help.example.com/${'shipping-and-delivery/'.repeat(6)}fees`;
const PAGES = [
  { id: 'p-7', content: 'Delivery is free over $50.', score: 0.81234, metadata: JSON.stringify({ url: LONG_SOURCE }) },
  { id: 'p-2', content: 'The shop pays for returns.', score: 0, metadata: '{"file_name":"returns.md"}' },
];

const flattened = (key, documents) =>
  Object.fromEntries(
    documents.flatMap((document, index) =>
      Object.entries(document).map(([name, value]) => [`${key}.${index}.document.${name}`, value]),
    ),
  );

function story() {
  const turn = newTurn();
  const kind = (name, attributes, fields = {}) =>
    turn.span(name, { 'openinference.span.kind': name, ...attributes }, fields);
  const standard = (name, attributes) => turn.span(name, { 'gen_ai.operation.name': name, ...attributes });
  const steps = {
    embedding: kind('EMBEDDING', {
      'embedding.model_name': 'text-embedding-3-small',
      'embedding.embeddings.0.embedding.text': QUERY,
      'llm.system': 'openai',
      'llm.token_count.prompt': 1_000_000,
    }),
    search: kind('RETRIEVER', { 'input.value': QUERY, ...flattened('retrieval.documents', PAGES) }),
    rerank: kind('RERANKER', {
      'reranker.query': QUERY,
      'reranker.model_name': 'bge-reranker',
      ...flattened('reranker.input_documents', PAGES),
      ...flattened('reranker.output_documents', [{ id: 'p-2', score: 0.97 }]),
    }),
    empty: standard('retrieval', { 'gen_ai.data_source.id': 'tickets', 'gen_ai.retrieval.documents': '[]' }),
    failed: kind('RETRIEVER', { 'input.value': QUERY }, { status: { code: 2, message: 'The index is offline' } }),
    memory: standard('search_memory', {
      'gen_ai.memory.query.text': 'past returns',
      'gen_ai.memory.records': '[{"content":"Returned a kettle"}]',
    }),
    planning: standard('plan', {}),
  };
  return { ...turn, steps, spans: [...Object.values(steps), turn.root(QUERY, 'The shop does.')] };
}

describeInBrowser('retrieval in the replay', () => {
  const { session, traceId, steps, spans } = story();
  const address = (name) => `/sessions/${session}?turn=${traceId}&step=${steps[name].spanId}`;
  let collector;
  let browser;
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    const graded = {
      traceId,
      spanId: steps.search.spanId,
      eventName: 'gen_ai.evaluation.result',
      attributes: keyValues({ 'gen_ai.evaluation.name': 'Relevance' }),
      body: { stringValue: 'One of two pages helps' },
    };
    await collector.fetch('/v1/logs', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [graded] }] }] }),
    });
    await collector.send(spans);
    await collector.settle();
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  test.each([
    [
      { locale: 'en-US' },
      {
        embedding: /Embeddings.*1,000,000.*\$0\.02.*list price.*Text embedded\s+Who pays/s,
        search:
          /Who pays.*2 documents.*0\.8123.*delivery\/fees.*Delivery is free.*Score\s+0\s.*returns\.md.*shop pays/s,
        rerank: /Rerank.*bge-reranker.*Candidates\s+2.*Place\s+1\s+Place before\s+2.*0\.97.*returns\.md.*shop pays/s,
        empty: /Searched in\s+tickets.*0 documents/s,
        failed: /The index is offline.*Who pays/s,
        memory: /Memory read.*past returns.*Returned a kettle/s,
        planning: /The agent planned here/,
      },
    ],
    [
      { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 380, height: 800 } },
      {
        embedding: /向量嵌入.*0\.02.*公开价/s,
        search: /查询.*2 篇文档.*得分\s+0\.8123.*来源/s,
        rerank: /重排模型.*候选数\s+2.*原排名\s+2/s,
      },
    ],
  ])('shows queries, documents, sources and scores with %j', async (options, expected) => {
    const { page, problems } = await newPage(browser, collector.url, options);
    const article = page.getByRole('article');
    for (const [name, pattern] of Object.entries(expected)) {
      await page.goto(address(name));
      await expect.poll(() => article.innerText()).toMatch(pattern);
      if (name !== 'search') continue;
      expect(await article.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
      expect(await axeViolations(page)).toEqual([]);
    }
    expect(problems).toEqual([]);
  });

  test('shows a span’s log records among its events, and leaves them out of the download', async () => {
    const { page } = await newPage(browser, collector.url);
    await page.goto(address('search'));
    await page.getByRole('tab', { name: 'Spans' }).click();
    await expect
      .poll(() => page.getByRole('main').innerText())
      .toMatch(/Event gen_ai\.evaluation\.result.*Relevance.*One of two pages helps/s);
    expect(JSON.stringify(await collector.get(`turns/${traceId}/spans`))).not.toContain('Relevance');
  });
});
