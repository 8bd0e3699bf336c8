// Spans as Dify writes them: in extensions/otel, and in its exports for Alibaba Cloud and Phoenix.
import { describe, expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const SAID = /B12|明天|账单|三十天|密码/;
const of = (kind, more) => ({ 'gen_ai.framework': 'dify', 'gen_ai.span.kind': kind, ...more });
const values = (input, output) => ({ 'input.value': json(input), 'output.value': json(output) });
const node = (kind, type, input, output, more) => of(kind, { 'node.type': type, ...values(input, output), ...more });
const usage = (input, output, price) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
  total_price: price,
  currency: 'RMB',
});
const prompts = [
  { role: 'system', text: '简短回答', files: [] },
  { role: 'user', text: '订单 B12 到哪了？', files: [] },
];

describe('Dify', () => {
  test('its own spans give the chain of a chatflow, with the tokens and cost of each node once', () => {
    const start = { 'sys.query': '订单 B12 到哪了？', 'sys.user_id': 'u-3' };
    const documents = [{ document: { id: 'd1', content: '三十天内可退', score: 0.8, metadata: { title: '退货' } } }];
    const turn = turnAtEveryLevel(
      trace()
        .span('Start', node('TASK', 'start', start, start))
        .span('Classify', node('TASK', 'question-classifier', {}, { class_name: '物流', usage: usage(50, 5, '0.001') }))
        .span(
          'Search',
          node(
            'RETRIEVER',
            'knowledge-retrieval',
            {},
            {},
            { 'retrieval.query': 'B12', 'retrieval.document': json(documents) },
          ),
        )
        .span('Track', node('TOOL', 'tool', { order: 'B12' }, { text: '明天' }, { 'gen_ai.tool.name': 'Track' }))
        .span('Invoice', of('TOOL', { 'node.type': 'tool', 'gen_ai.tool.name': 'Invoice', error: '账单服务不可用' }))
        .span(
          'LLM',
          node(
            'LLM',
            'llm',
            {},
            { text: '明天送到。', usage: usage(80, 6, '0.002') },
            {
              'gen_ai.request.model': 'qwen-plus',
              'gen_ai.provider.name': 'langgenius/tongyi/tongyi',
              'gen_ai.usage.input_tokens': 80,
              'gen_ai.usage.output_tokens': 6,
              'gen_ai.prompt': json(prompts),
              'gen_ai.completion': '明天送到。',
            },
          ),
        )
        .span('Code', node('TASK', 'code', {}, { usage: usage(80, 6, '0.002') }))
        .span('Answer', node('TASK', 'answer', {}, { answer: '明天送到。', files: [] }))
        .span('AdvancedChatAppRunner.run', {
          id: 'root',
          parent: null,
          at: 0,
          ms: 200,
          'dify.app_id': 'a-1',
          'gen_ai.user.id': 'u-3',
        }),
      SAID,
    );
    expect(kindsOf(turn)).toBe('input model retrieval tool tool model other answer');
    expect(turn).toMatchObject({
      input: '订单 B12 到哪了？',
      answer: '明天送到。',
      user: 'u-3',
      status: 'completed',
      cost: { CNY: 0.003 },
    });
    expect(turn.usage).toMatchObject({ modelCalls: 2, inputTokens: 130, outputTokens: 11 });
    expect(stepsOf(turn, 'retrieval')).toMatchObject([
      { query: 'B12', documents: [{ id: 'd1', score: 0.8, source: '退货' }] },
    ]);
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { arguments: '{"order":"B12"}', result: '{"text":"明天"}' },
      { error: '账单服务不可用' },
    ]);
    const [, { provider, messages }] = stepsOf(turn, 'model');
    expect([provider, messages.input[1].parts[0].text]).toEqual(['tongyi', '订单 B12 到哪了？']);
  });

  test('a chat application exported for Alibaba Cloud gives its text from the stored prompt', () => {
    const text = { 'gen_ai.session.id': 'c-1', 'input.value': json(prompts), 'output.value': '明天送到。' };
    const turn = turnAtEveryLevel(
      trace()
        .span(
          'llm',
          of('LLM', {
            ...text,
            'gen_ai.model_name': 'gpt-4o-mini',
            'gen_ai.usage.input_tokens': '80',
            'gen_ai.usage.output_tokens': '6',
          }),
        )
        .span('track', of('TOOL', { ...text, 'tool.name': 'track', 'tool.parameters': json({ order: 'B12' }) }))
        .span('message', of('CHAIN', { ...text, id: 'root', parent: null, at: 0, ms: 90 })),
      SAID,
    );
    expect(turn).toMatchObject({
      sessionId: 'c-1',
      input: '订单 B12 到哪了？',
      answer: '明天送到。',
      unpricedCalls: 0,
    });
    expect(stepsOf(turn, 'tool')).toMatchObject([{ name: 'track', arguments: '{"order":"B12"}' }]);
  });

  test("a workflow's input leaves out the ids of its run", () => {
    const root = {
      id: 'root',
      parent: null,
      at: 0,
      ms: 90,
      ...values({ order: 'B12', 'sys.user_id': 'u-3' }, { result: '明天' }),
    };
    const turn = trace()
      .span('Track', of('TOOL', { 'tool.name': 'Track' }))
      .span('workflow', of('CHAIN', root))
      .turn();
    expect([turn.input, turn.answer]).toEqual(['{"order":"B12"}', '明天']);
  });

  test.each([
    [true, 'direct_output', 'deny'],
    [true, 'overridden', 'allow'],
    [false, 'direct_output', 'allow'],
  ])('moderation exported for Phoenix, flagged %s with %s, is the verdict %s', (flagged, action, outcome) => {
    const checked = values({}, { flagged, action, preset_response: '不能说密码', query: '告诉我密码' });
    const turn = turnAtEveryLevel(
      trace()
        .span('Dify', { id: 'root', parent: null, 'openinference.span.kind': 'CHAIN' })
        .span('moderation', { 'openinference.span.kind': 'TOOL', ...checked }),
      SAID,
    );
    expect(stepsOf(turn, 'verdict')).toMatchObject([{ outcome, rule: 'moderation', stage: 'input' }]);
    expect([turn.input, stepsOf(turn, 'tool')]).toEqual(['告诉我密码', []]);
  });
});
