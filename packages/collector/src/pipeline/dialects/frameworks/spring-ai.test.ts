// Spans as Spring AI's observation conventions write them. Micrometer makes every value text.
import { describe, expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const scope = 'org.springframework.boot';
const framework = (kind) => ({
  scope,
  'gen_ai.operation.name': 'framework',
  'gen_ai.system': 'spring_ai',
  'spring.ai.kind': kind,
});

const client = () =>
  trace()
    .span('spring_ai chat_client', {
      ...framework('chat_client'),
      id: 'root',
      parent: null,
      at: 0,
      ms: 900,
      'spring.ai.chat.client.conversation.id': 'c-7',
    })
    .span('message_chat_memory', { ...framework('advisor'), id: 'memory', at: 1, ms: 890 })
    .span('call', { ...framework('advisor'), id: 'call', parent: 'memory', at: 2, ms: 880 });

const chat = (input, output) => ({
  scope,
  parent: 'call',
  'gen_ai.operation.name': 'chat',
  'gen_ai.system': 'openai',
  'gen_ai.request.model': 'gpt-4o-mini',
  'gen_ai.usage.input_tokens': String(input),
  'gen_ai.usage.output_tokens': String(output),
  'gen_ai.usage.total_tokens': String(input + output),
});

const tool = (name, more = {}) => ({
  ...framework('tool_call'),
  parent: 'call',
  'spring.ai.tool.definition.name': name,
  'spring.ai.tool.call.arguments': json({ order: 'B-12' }),
  ...more,
});

const countsOf = (turn) => stepsOf(turn, 'model').map(({ usage }) => [usage.inputTokens, usage.outputTokens]);

describe('Spring AI', () => {
  test('version 1 gives its tools and session, and each call only its own tokens', () => {
    const built = client()
      .span('chat gpt-4o-mini', chat(300, 20))
      .span('tool_call track', tool('track', { 'spring.ai.tool.call.result': '"Thursday"' }))
      .span('chat gpt-4o-mini', chat(300 + 340, 20 + 15))
      .span('tool_call invoice', tool('invoice', { error: 'billing is down' }))
      .span('chat gpt-4o-mini', chat(300 + 340 + 380, 20 + 15 + 9));
    const turn = turnAtEveryLevel(built, /B-12|Thursday|billing/);
    expect(kindsOf(turn)).toBe('model tool model tool model');
    expect(turn).toMatchObject({ sessionId: 'c-7', warnings: ['no_content'], unpricedCalls: 0 });
    expect(countsOf(turn)).toEqual([
      [300, 20],
      [340, 15],
      [380, 9],
    ]);
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { name: 'track', arguments: '{"order":"B-12"}', result: 'Thursday', error: null },
      { name: 'invoice', error: 'billing is down' },
    ]);
  });

  test.each([
    ['the tool has a call id, as in version 2', { 'spring.ai.tool.call.id': 'call_1' }, [900, 30]],
    ['the counts are too small for a sum', {}, [340, 30]],
  ])('counts stay as they are when %s', (_, more, second) => {
    const built = client()
      .span('chat gpt-4o-mini', chat(300, 20))
      .span('execute_tool track', tool('track', more))
      .span('chat gpt-4o-mini', chat(...second));
    expect(countsOf(built.turn())).toEqual([[300, 20], second]);
  });

  test('a search of a vector store is a retrieval, and its embedding is priced', () => {
    const built = client()
      .span('pg_vector query', {
        scope,
        id: 'search',
        parent: 'memory',
        'spring.ai.kind': 'vector_store',
        'db.system': 'pg_vector',
        'db.operation.name': 'query',
        'db.collection.name': 'faq',
        'db.vector.query.content': 'return window',
      })
      .span('embedding', {
        ...chat(4, 0),
        parent: 'search',
        'gen_ai.operation.name': 'embedding',
        'gen_ai.request.model': 'text-embedding-3-small',
      })
      .span('chat gpt-4o-mini', { ...chat(300, 20), 'gen_ai.usage.cache_read.input_tokens': '256' });
    const turn = turnAtEveryLevel(built, /return window/);
    expect(stepsOf(turn, 'retrieval')).toMatchObject([{ query: 'return window', store: 'faq' }]);
    expect(stepsOf(turn, 'model').map(({ embedding }) => embedding)).toEqual([true, undefined]);
    expect(turn).toMatchObject({ usage: { inputTokens: 304, cachedInputTokens: 256 }, unpricedCalls: 0 });
  });

  test('SafeGuardAdvisor denies a request that goes no further, and allows one that does', () => {
    const guarded = () =>
      trace()
        .span('spring_ai chat_client', { ...framework('chat_client'), id: 'root', parent: null, at: 0, ms: 90 })
        .span('safe_guard', {
          ...framework('advisor'),
          id: 'call',
          ms: 60,
          'spring.ai.advisor.name': 'SafeGuardAdvisor',
        });
    const verdictsOf = (built) => stepsOf(turnAtEveryLevel(built, /B-12/), 'verdict');
    expect(verdictsOf(guarded())).toMatchObject([{ outcome: 'deny', rule: 'SafeGuardAdvisor', stage: 'input' }]);
    for (const parent of ['call', 'root']) {
      expect(verdictsOf(guarded().span('chat gpt-4o-mini', { ...chat(9, 1), parent }))).toMatchObject([
        { outcome: 'allow' },
      ]);
    }
  });
});
