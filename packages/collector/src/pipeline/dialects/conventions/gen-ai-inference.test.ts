import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { nanos, START_MS, say, stepsOf, TRACE_ID, trace } from '../../../../../../test/support/trace-records.ts';

const ENDING = { 'gen_ai.usage.input_tokens': 120, 'gen_ai.usage.output_tokens': 8 };

function withEvent(built, spanId: string | null, more: object = ENDING) {
  built.logs.push({
    traceId: TRACE_ID,
    spanId,
    timeNs: nanos(START_MS + 12),
    eventName: 'gen_ai.client.inference.operation.details',
    body: null,
    attributes: {
      'gen_ai.provider.name': 'openai',
      'gen_ai.request.model': 'gpt-4o-mini',
      'gen_ai.input.messages': [say('user', 'Where is it?')],
      'gen_ai.output.messages': [say('assistant', 'In Leeds')],
      ...more,
    },
    origin: { resource: {}, scopeName: 'test', scopeVersion: '', scopeAttributes: {} },
  });
  return built;
}

describe('an inference event', () => {
  const request = () => trace().span('request', { id: 'root', parent: null });
  const usage = { modelCalls: 1, inputTokens: 120, outputTokens: 8 };

  test.each([
    ['a span of the application', () => withEvent(request(), 'root')],
    ['no span', () => withEvent(trace(), null)],
  ])('under %s is a model call', (_, build) => {
    const turn = build().turn();
    expect(turn).toMatchObject({ status: 'completed', input: 'Where is it?', answer: 'In Leeds', usage });
    expect(stepsOf(turn, 'model')).toMatchObject([{ inferred: true, cost: { currency: 'USD' } }]);
    expect(withoutContent(build()).usage).toMatchObject(usage);
  });

  test('adds no call to a model span, wherever it is filed', () => {
    for (const spanId of ['span0', 'root'])
      expect(withEvent(trace().chat().root(), spanId).turn().usage.modelCalls).toBe(1);
  });

  test('that holds only messages is no call of its own', () => {
    expect(withEvent(withEvent(request(), 'root', {}), 'root').turn().usage).toMatchObject(usage);
  });
});
