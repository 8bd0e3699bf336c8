import { Document } from '@langchain/core/documents';
import { retrieval, turn } from '@navlog/sdk';
import { beforeEach, expect, it } from 'vitest';
import { kindsOf, PHONE, stepsOf, useHarness } from './support/harness.ts';

const harness = useHarness();
beforeEach(() => harness.init());

it('records a retrieval as a step, redacted and searchable, with documents of every form', async () => {
  const page = new Document({ id: 'p1', pageContent: 'Sofas ship free', metadata: { source: 'faq.md', line: 3 } });
  const documents = [
    `Call ${PHONE}`,
    { id: 7, content: 'Within 30 days', score: 0, source: 'terms' },
    page,
    [page, 0.8],
  ];
  const [recorded] = await harness.record(() =>
    turn({ input: 'Returns?' }, () => {
      retrieval({ query: 'return policy', documents });
      retrieval({ query: 'warranty', documents: [] });
      return 'Within 30 days.';
    }),
  );
  expect(kindsOf(recorded)).toEqual(['input', 'retrieval', 'retrieval', 'answer']);
  const fromPage = { id: 'p1', content: 'Sofas ship free', source: 'faq.md' };
  expect(stepsOf(recorded, 'retrieval')).toMatchObject([
    {
      query: 'return policy',
      documents: [
        { id: null, content: expect.stringMatching(/^Call \[phone:/) },
        { id: '7', content: 'Within 30 days', score: 0, source: 'terms' },
        { ...fromPage, score: null },
        { ...fromPage, score: 0.8 },
      ],
    },
    { query: 'warranty', documents: [] },
  ]);
  expect((await harness.collector.get('sessions', { q: 'sofas' })).sessions).toMatchObject([
    { id: recorded.sessionId },
  ]);
});
