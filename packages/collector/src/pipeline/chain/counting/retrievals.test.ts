import { describe, expect, test } from 'vitest';
import { capturedTraces, withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { kindsOf, prices, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { readRetrieval } from '../../dialects/retrieval.ts';
import { spendOutsideTurns } from '../outside-turns.ts';
import { projectTrace } from '../project-trace.ts';

const json = JSON.stringify;
const kind = (name, attributes) => ({ 'openinference.span.kind': name, ...attributes });
const flattened = (key, documents) =>
  Object.fromEntries(
    documents.flatMap((document, index) =>
      Object.entries(document).map(([name, value]) => [`${key}.${index}.document.${name}`, value]),
    ),
  );
const PAGES = [
  { id: 'a', content: 'Shipping', score: 0.7, metadata: '{"file_name":"shipping.md"}' },
  { id: 'b', content: 'Refunds', score: 0.6, metadata: '{"file_name":"refunds.md"}' },
];
const retriever = (documents, options) =>
  kind('RETRIEVER', { 'input.value': 'refund', ...flattened('retrieval.documents', documents), ...options });
const embedding = (options) => kind('EMBEDDING', { 'embedding.model_name': 'text-embedding-3-small', ...options });

test.each([
  ['LangChain', { documents: [{ pageContent: 'Text', metadata: { source: 'a.md', relevance_score: 0.5 } }] }],
  ['LangChain’s pairs', [[{ lc: 1, kwargs: { page_content: 'Text', metadata: { source: 'a.md' } } }, 0.5]]],
  ['LlamaIndex', { nodes: [{ node: { text: 'Text', metadata: { file_name: 'a.md' } }, score: 0.5 }] }],
  ['MLflow', [{ page_content: 'Text', metadata: { doc_uri: 'a.md', score: '0.5' } }]],
  ['OpenAI', { data: [{ filename: 'a.md', score: 0.5, content: [{ type: 'text', text: 'Text' }] }] }],
  ['Bedrock', [{ content: { text: 'Text' }, location: { type: 'S3', s3Location: { uri: 'a.md' } }, score: 0.5 }]],
])('a document’s text, source and score are found in the form of %s', (_, documents) => {
  expect(readRetrieval('{"query":"refund"}', json(documents))).toMatchObject({
    query: 'refund',
    documents: [{ content: 'Text', source: 'a.md', score: 0.5 }],
  });
});

test('LlamaIndex’s bundle gives the query, and its blocks give a message', () => {
  const turn = trace()
    .span('retrieve', retriever(PAGES, { 'input.value': json({ query_bundle: { query_str: 'refund' } }) }))
    .chat({ output: { role: 'assistant', blocks: [{ block_type: 'text', text: 'Yes' }] } })
    .span(
      'query',
      kind('CHAIN', { id: 'root', parent: null, at: 0, 'input.value': '{"str_or_query_bundle":"Can I?"}' }),
    )
    .turn();
  expect([turn.input, stepsOf(turn, 'retrieval')[0].query, turn.answer]).toEqual(['Can I?', 'refund', 'Yes']);
});

describe('OpenInference', () => {
  test('a reranker shows its order and scores, which stay at the no-content level', () => {
    const builder = trace()
      .span('retrieve', retriever(PAGES))
      .span(
        'postprocess',
        kind('RERANKER', {
          'reranker.query': 'refund',
          'reranker.model_name': 'bge-reranker',
          ...flattened('reranker.input_documents', PAGES),
          ...flattened('reranker.output_documents', [{ content: 'Refunds', score: -1.5 }]),
        }),
      )
      .root();
    expect(stepsOf(builder.turn(), 'retrieval')).toMatchObject([
      { query: 'refund', documents: [{ id: 'a', source: 'shipping.md', score: 0.7 }, { id: 'b' }] },
      {
        rerank: { model: 'bge-reranker', candidates: 2 },
        documents: [{ id: 'b', source: 'refunds.md', score: -1.5, formerRank: 2 }],
      },
    ]);
    const bare = stepsOf(withoutContent(builder), 'retrieval');
    expect(bare.map(({ documents }) => documents.map(({ score }) => score))).toEqual([[0.7, 0.6], [-1.5]]);
    expect(json(bare)).not.toMatch(/refund|shipping|formerRank/i);
  });

  test('documents that were lost to the limit on attributes are taken from the whole output', () => {
    const turn = trace()
      .span('retrieve', retriever(PAGES.slice(0, 1), { 'output.value': json(PAGES) }))
      .root()
      .turn();
    expect(stepsOf(turn, 'retrieval')[0].documents).toHaveLength(2);
  });

  test.each([
    ['the same documents is one step', PAGES, 1],
    ['fewer documents is two', PAGES.slice(1), 2],
  ])('a retriever around another that returns %s', (_, outer, count) => {
    const turn = trace()
      .span('retrieve', retriever(outer, { id: 'outer' }))
      .span('_retrieve', retriever(PAGES, { parent: 'outer' }))
      .root()
      .turn();
    expect(stepsOf(turn, 'retrieval')).toHaveLength(count);
  });

  test('neither the documents nor a model inside a retriever give the turn’s text', () => {
    const turn = trace()
      .span('context', kind('CHAIN', { id: 'chain', parent: null, ms: 50, 'output.value': 'Shipping' }))
      .span('retrieve', retriever(PAGES, { id: 'search', parent: 'chain', ms: 30 }))
      .chat({ parent: 'search', input: [say('user', 'Reword this')], output: say('assistant', 'refund') })
      .span('embed', embedding({ parent: 'chain' }))
      .chat({ parent: null, at: 90, input: [say('user', 'Can I?')], output: say('assistant', 'Yes') })
      .turn();
    expect([kindsOf(turn), turn.input, turn.answer]).toEqual([
      '~input retrieval model model model ~answer',
      'Can I?',
      'Yes',
    ]);
  });

  test.each(['framework', 'root'])('an embedding counts once when the client’s span is under the %s', (parent) => {
    const text = { 'embedding.embeddings.0.embedding.text': 'refund' };
    const turn = trace()
      .span('retrieve', retriever(PAGES, { id: 'search', at: 5, ms: 50 }))
      .span('get_query_embedding', embedding({ id: 'framework', parent: 'search', at: 10, ms: 30, ...text }))
      .span(
        'CreateEmbeddings',
        embedding({ parent, at: 12, scope: 'client', 'llm.system': 'openai', 'llm.token_count.prompt': 1e6 }),
      )
      .root()
      .turn({ messages: true });
    expect(turn).toMatchObject({ usage: { modelCalls: 1 }, cost: { USD: 0.02 }, unpricedCalls: 0 });
    expect(stepsOf(turn, 'model')[0].messages.input[0].parts).toEqual([{ type: 'text', text: 'refund' }]);
  });
});

describe('a capture', () => {
  test('of LangChain shows its documents, and what its indexing cost outside any turn', () => {
    const [indexing, asking] = capturedTraces('openinference-langchain-retrieval');
    expect(projectTrace(indexing, { prices })).toBeNull();
    expect(spendOutsideTurns(indexing, { prices })).toMatchObject({
      usage: { inputTokens: 90 },
      cost: { USD: 0.0000018 },
    });
    expect(stepsOf(projectTrace(asking, { prices }).turn, 'retrieval')).toMatchObject([
      {
        query: '水壶坏了能退吗？运费谁出？',
        documents: [{ source: 'policies/shipping.md' }, { source: 'policies/returns.md' }],
      },
    ]);
  });

  test.each([
    ['standard', 'help/refunds'],
    ['no_content', null],
  ])('of the Vercel AI SDK shows one rerank at the level %s', (level, source) => {
    const { turn } = projectTrace(capturedTraces('vercel-ai7-provider-tool', level)[0], { prices });
    expect(stepsOf(turn, 'retrieval')).toMatchObject([
      {
        rerank: { model: 'rerank-v3.5', candidates: 3 },
        documents: [
          { source, score: 0.9731, formerRank: 3 },
          { score: 0.412, formerRank: 1 },
        ],
      },
    ]);
  });
});
