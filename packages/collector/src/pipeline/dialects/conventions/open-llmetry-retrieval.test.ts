import { expect, test } from 'vitest';
import { stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const QUERY = 'Is the kettle in stock?';
const KETTLE = 'Kettle: four left.';
const found = { id: 'd2', content: KETTLE, score: 0.9, source: 'kettles.md' };
const metadata = { source: 'kettles.md' };
const result = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [`db.query.result.${key}`, value]));
const rerank = { 'llm.request.type': 'rerank', 'gen_ai.request.model': 'rerank-v3.5', 'gen_ai.system': 'Cohere' };
const reranked = { query: QUERY, rerank: { model: 'rerank-v3.5', candidates: 2 } };

test.each([
  [
    'chroma.query',
    {
      'db.system': 'chroma',
      events: [['db.query.result', result({ id: 'd2', distance: 0.2, document: KETTLE, metadata: json(metadata) })]],
    },
    { store: 'chroma', query: null, documents: [{ ...found, score: null }] },
  ],
  [
    'pinecone.query',
    {
      'db.system': 'Pinecone',
      'db.vector.query.result.0.id': 'd2',
      'db.vector.query.result.0.score': 0.9,
      events: [['pinecone.query.result.0.metadata', { ...metadata, text: KETTLE }]],
    },
    { store: 'Pinecone', documents: [found] },
  ],
  ['qdrant.search', { 'db.system': 'qdrant' }, { documents: null }],
  [
    'VectorIndexRetriever.task',
    {
      'traceloop.span.kind': 'task',
      'traceloop.entity.input': json({ args: [], kwargs: { str_or_query_bundle: { query_str: QUERY } } }),
      'traceloop.entity.output': json([{ node: { id_: 'd2', text: KETTLE, metadata }, score: 0.9 }]),
    },
    { query: QUERY, documents: [found] },
  ],
  [
    'vector_db_retrieve Shelf',
    {
      'traceloop.span.kind': 'task',
      'gen_ai.operation.name': 'vector_db_retrieve',
      'gen_ai.task.input': json({ query: QUERY }),
      'gen_ai.task.output': json({ documents: [{ id: 'd2', page_content: KETTLE, metadata, score: 0.9 }] }),
    },
    { query: QUERY, documents: [found] },
  ],
  [
    'cohere.rerank',
    {
      ...rerank,
      'gen_ai.prompt.0.content': 'Teapot: none.',
      'gen_ai.prompt.1.content': KETTLE,
      'gen_ai.prompt.2.content': QUERY,
      'gen_ai.completion.0.content': 'Doc 1, Score: 0.9',
    },
    { ...reranked, documents: [{ content: KETTLE, score: 0.9, formerRank: 2 }] },
  ],
  [
    'cohere.rerank',
    {
      ...rerank,
      'gen_ai.prompt.0.user': QUERY,
      'documents.0.index': 'Teapot: none.',
      'documents.1.index': KETTLE,
      'gen_ai.completion.0.content': KETTLE,
      'gen_ai.completion.0.relevanceScore': 0.9,
    },
    { ...reranked, documents: [{ content: KETTLE, score: 0.9, formerRank: 2 }] },
  ],
])('%s is a retrieval, and no model call', (name, attributes, step) => {
  const turn = trace().span(name, attributes).root().turn();
  expect(stepsOf(turn, 'retrieval')).toMatchObject([step]);
  expect(turn.usage.modelCalls).toBe(0);
});

test('a write to a store is no retrieval', () => {
  expect(stepsOf(trace().span('chroma.add', { 'db.system': 'chroma' }).root().turn(), 'retrieval')).toEqual([]);
});

test.each([
  [
    'OpenLLMetry',
    {
      'llm.request.type': 'embedding',
      'gen_ai.request.model': 'text-embedding-3-small',
      'llm.usage.total_tokens': 1000,
    },
  ],
  [
    'Langfuse',
    {
      'langfuse.observation.type': 'generation',
      'langfuse.observation.model.name': 'text-embedding-3-small',
      'langfuse.observation.usage_details': json({ input: 1000 }),
    },
  ],
])('an embedding of %s is priced with no provider named', (_, attributes) => {
  const turn = trace().span('embed', attributes).root().turn();
  expect(stepsOf(turn, 'model')).toMatchObject([{ embedding: true, cost: { amount: 0.00002 } }]);
});

test('an embedding from Python is priced', () => {
  const built = trace().span('openai.embeddings', {
    'llm.request.type': 'embedding',
    'gen_ai.system': 'OpenAI',
    'gen_ai.request.model': 'text-embedding-3-small',
    'gen_ai.usage.prompt_tokens': 1_000_000,
    'llm.usage.total_tokens': 1_000_000,
  });
  expect(built.root().turn()).toMatchObject({ cost: { USD: 0.02 }, warnings: [], answer: 'Done' });
});
