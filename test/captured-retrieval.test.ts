import { expect, test } from 'vitest';
import { CAPTURES } from './support/captures.ts';
import { startCollector } from './support/collector.ts';
import { stepsOf } from './support/trace-records.ts';

const query = 'How long is the kettle warranty?';
const RETURNS = { content: 'Returns are free within seven days.' };
const KETTLES = { content: 'A kettle has a two-year warranty.' };
const RERANK = {
  rerank: { model: 'rerank-v3.5', candidates: 3 },
  documents: [
    { ...KETTLES, score: 0.97, formerRank: 2 },
    { ...RETURNS, score: 0.31, formerRank: 1 },
  ],
};
const PINECONE = {
  store: 'Pinecone',
  documents: [
    { id: 'd1', ...RETURNS, score: 0.82, source: 'returns.md' },
    { id: 'd2', ...KETTLES, score: 0.79, source: 'kettles.md' },
    { id: 'd3', content: 'Delivery takes two days.', score: 0.4, source: 'delivery.md' },
  ],
};
const LANGFUSE = [
  { query, documents: [{ id: 'd2', ...KETTLES, score: 0.79, source: 'kettles.md' }] },
  { query, documents: [{ id: 'd1', ...RETURNS, score: null, source: 'returns.md' }] },
];
const CHAT_USD = (90 * 0.15 + 11 * 0.6) / 1e6;
const EMBEDDED_TOKEN_USD = 0.02 / 1e6;

test.each([
  ['vercel-ai7-retrieval', [RERANK], 36],
  ['vercel-ai7-legacy-retrieval', [RERANK], 36],
  ['langfuse-retrieval', LANGFUSE, 27],
  ['traceloop-retrieval', [PINECONE, { query, ...RERANK }], 0],
])('%s shows its documents and prices its embeddings', async (name, retrievals, embeddedTokens) => {
  const { requests, expected } = CAPTURES.find((capture) => capture.name === name);
  await using collector = await startCollector();
  const headers = { 'content-type': 'application/x-protobuf' };
  for (const { body } of requests) await collector.fetch('/v1/traces', { method: 'POST', body, headers });
  await collector.settle();
  const turn = await collector.get(`turns/${expected.traceIds[0]}`);
  expect(stepsOf(turn, 'retrieval')).toMatchObject(retrievals);
  expect(turn.cost.USD).toBeCloseTo(CHAT_USD + embeddedTokens * EMBEDDED_TOKEN_USD, 9);
});
