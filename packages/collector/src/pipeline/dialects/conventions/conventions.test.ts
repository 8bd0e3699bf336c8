import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import {
  ask,
  kindsOf,
  nanos,
  START_MS,
  say,
  stepsOf,
  TRACE_ID,
  trace,
} from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const llm = (attributes) => ({ 'openinference.span.kind': 'LLM', 'llm.model_name': 'gpt-4o-mini', ...attributes });
const operation = (name, attributes) => ({ 'gen_ai.operation.name': name, ...attributes });

function withLogs(builder, ...logs) {
  const { spanId, origin } = builder.spans[0];
  for (const [eventName, attributes, body = null] of logs) {
    const timeNs = nanos(START_MS + builder.logs.length);
    builder.logs.push({ traceId: TRACE_ID, spanId, timeNs, eventName, attributes, body, origin });
  }
  return builder;
}

describe('of several choices', () => {
  const wanted = { role: 'assistant', content: 'First' };
  const other = { role: 'assistant', content: 'Second', tool_calls: [{ id: 'c1', function: { name: 'refund' } }] };
  const choices = [other, wanted].map((message, at) => ({ index: 1 - at, finish_reason: 'stop', message }));
  const flat = {
    'llm.output_messages.0.message.role': 'assistant',
    'llm.output_messages.0.message.content': 'First',
    'llm.output_messages.1.message.role': 'assistant',
    'llm.output_messages.1.message.tool_calls.0.tool_call.function.name': 'refund',
  };
  const candidates = [{ text: 'First' }, { functionCall: { name: 'refund' } }].map((part) => ({
    content: { parts: [part] },
  }));

  test.each([
    [
      'messages',
      () => trace().chat({ 'gen_ai.output.messages': json([say('assistant', 'First'), ask(['c1', 'refund'])]) }),
    ],
    [
      'indexed attributes',
      () => trace().chat({ 'gen_ai.completion.0.content': 'First', 'gen_ai.completion.1.tool_calls.0.name': 'refund' }),
    ],
    ['choice events', () => withLogs(trace().chat(), ...choices.map((choice) => ['gen_ai.choice', {}, choice]))],
    [
      'the inference event',
      () =>
        withLogs(trace().chat(), [
          'gen_ai.client.inference.operation.details',
          { 'gen_ai.output.messages': [wanted, other] },
        ]),
    ],
    ['flattened messages', () => trace().span('llm', llm(flat))],
    [
      'flattened messages and a response',
      () => trace().span('llm', llm({ ...flat, 'output.value': json({ choices }) })),
    ],
    ['a bare list', () => trace().span('llm', llm({ 'output.value': json(choices) }))],
    ['Gemini’s candidates', () => trace().span('llm', llm({ 'output.value': json({ candidates }) }))],
    [
      'LangChain’s generations',
      () =>
        trace().span(
          'llm',
          llm({ 'output.value': json({ generations: [[{ message: wanted }, { message: other }]] }) }),
        ),
    ],
    [
      'completions',
      () =>
        trace().span(
          'llm',
          llm({ 'llm.choices.0.completion.text': 'First', 'llm.choices.1.completion.text': 'Second' }),
        ),
    ],
  ])('the first is the answer, and the others’ calls are no plan, in %s', (_, build) => {
    const builder = build().root({ answer: undefined });
    expect([kindsOf(builder.turn()), builder.turn().answer]).toEqual(['input model ~answer', 'First']);
    expect(stepsOf(withoutContent(builder), 'plan')).toEqual([]);
  });

  test.each([
    { 'gen_ai.response.id': 'resp_1' },
    { 'gen_ai.response.finish_reasons': ['tool_calls'] },
    { 'gen_ai.request.choice.count': 1 },
  ])('there are none when %j shows that the messages are one reply', (sign) => {
    const output = json([say('assistant', 'One moment'), ask(['c1', 'refund'])]);
    const turn = trace()
      .chat({ 'gen_ai.output.messages': output, ...sign })
      .root()
      .turn();
    expect(stepsOf(turn, 'plan')).toMatchObject([{ items: [{ tool: 'refund' }] }]);
  });

  test('there are none in an agent’s output, whose last message is the answer', () => {
    const output = json([say('assistant', 'One moment'), say('assistant', 'Done')]);
    expect(trace().root({ 'gen_ai.output.messages': output }).turn().answer).toBe('Done');
  });
});

describe('GenAI', () => {
  test('a plan span says what its model said, and the tools that are asked for still show', () => {
    const builder = trace()
      .span('plan support', operation('plan', { id: 'plan', ms: 18 }))
      .chat({ parent: 'plan', output: say('assistant', 'Look up, then refund') })
      .chat({ output: ask(['c1', 'lookup']) })
      .tool('lookup', { call: 'c1' })
      .root();
    expect(stepsOf(builder.turn(), 'plan')).toMatchObject([
      { summary: 'Look up, then refund' },
      { items: [{ tool: 'lookup', status: 'done' }] },
    ]);
    expect(kindsOf(withoutContent(builder))).toBe('input plan model model ~plan tool answer');
  });

  test('memory operations are steps, and a write is not blamed for the source that it cannot name', () => {
    const store = { 'gen_ai.memory.store.id': 'profiles' };
    const builder = trace()
      .span('search', operation('search_memory', { ...store, 'gen_ai.memory.query.text': 'diet' }))
      .chat({ output: say('assistant', 'Noted') })
      .span(
        'upsert',
        operation('upsert_memory', { ...store, id: 'save', 'gen_ai.memory.records': '[{"content":"Vegan"}]' }),
      )
      .chat({ parent: 'save', output: say('assistant', 'Facts: vegan') })
      .span('delete', operation('delete_memory', { 'gen_ai.memory.record.id': 'm1', error: 'Locked' }))
      .root({ answer: undefined });
    expect(builder.turn()).toMatchObject({ answer: 'Noted', findings: [] });
    expect(stepsOf(builder.turn(), 'memory')).toMatchObject([
      { operation: 'read', query: 'diet' },
      { operation: 'write', value: 'Vegan' },
      { operation: 'delete', error: 'Locked' },
    ]);
    expect(stepsOf(withoutContent(builder), 'memory').map(({ key }) => key)).toEqual(['profiles', 'profiles', 'm1']);
  });

  test('system instructions are read from the inference event, beside a system message of the history', () => {
    const details = {
      'gen_ai.system_instructions': [{ type: 'text', content: 'Be brief' }],
      'gen_ai.input.messages': [say('system', 'Speak French'), say('user', 'Hi')],
    };
    const turn = withLogs(trace().chat(), ['gen_ai.client.inference.operation.details', details])
      .root()
      .turn({ messages: true });
    expect(stepsOf(turn, 'model')[0].messages.input.map(({ parts }) => parts[0].text)).toEqual([
      'Be brief',
      'Speak French',
      'Hi',
    ]);
  });

  test('an exception’s message is read from a span event or a log record, which hides no other event', () => {
    const exception = ['gen_ai.client.operation.exception', { 'exception.message': 'Slow down' }];
    const asked = ['gen_ai.user.message', { content: 'Hi' }];
    const failing = (...events) => trace().chat({ parent: null, 'error.type': '429', events });
    const builders = [failing(asked, exception), withLogs(failing(asked), exception)];
    for (const builder of builders) {
      expect(builder.turn()).toMatchObject({ status: 'failed', error: 'Slow down', input: 'Hi' });
    }
    expect(builders.map((builder) => withoutContent(builder).error)).toEqual(['429', '429']);
  });

  test('an exception with no message gives its type', () => {
    const builder = trace().chat({ parent: null, fields: { statusCode: 2 } });
    withLogs(builder, ['gen_ai.client.operation.exception', { 'exception.type': 'TimeoutError' }]);
    expect(builder.turn().error).toBe('TimeoutError');
  });

  test('tool definitions are read from the inference event', () => {
    const tools = [{ type: 'function', name: 'refund' }];
    const details = ['gen_ai.client.inference.operation.details', { 'gen_ai.tool.definitions': tools }];
    const turn = withLogs(trace().chat(), details).root().turn({ messages: true });
    expect(stepsOf(turn, 'model')[0].request.tools).toBe(json(tools));
  });

  test('a response that is fetched again is no second call', () => {
    expect(trace().chat().chat(operation('fetch_response')).root().turn().usage.modelCalls).toBe(1);
  });

  test('MCP’s calls count once, its resources are retrievals, and its upkeep shows only when it fails', () => {
    const mcp = (method, options) => ({ 'mcp.method.name': method, ...options });
    const builder = trace()
      .span('initialize', mcp('initialize'))
      .span('tools/list', mcp('tools/list', { error: 'Closed' }))
      .span('resources/read', mcp('resources/read', { 'mcp.resource.uri': 'file:///faq.md' }))
      .span('tools/call refund', mcp('tools/call', { id: 'client' }))
      .span('tools/call refund', mcp('tools/call', { parent: 'client', 'error.type': 'tool_error' }))
      .root();
    expect(stepsOf(builder.turn(), 'retrieval')[0].query).toBe('file:///faq.md');
    for (const turn of [builder.turn(), withoutContent(builder)]) {
      expect(kindsOf(turn)).toBe('input other retrieval tool answer');
      expect(stepsOf(turn, 'tool')).toMatchObject([{ name: 'refund', error: 'tool_error' }]);
    }
  });
});

describe('OpenInference', () => {
  const tokens = { 'llm.token_count.prompt': 1e6, 'llm.token_count.completion': 1e6 };

  test.each([
    [{ total: 5, prompt: 1, completion: 2 }, 5, 'reported'],
    [{ prompt: 0.1, completion: 0.2, 'prompt_details.input': 0.1 }, 0.3, 'reported'],
    [
      {
        'prompt_details.input': 1,
        'prompt_details.cache_read': 2,
        'completion_details.output': 4,
        'completion_details.reasoning': 8,
      },
      15,
      'reported',
    ],
    [{ prompt: 9 }, 0.75, 'list'],
  ])('the cost %j comes to %d', (parts, amount, source) => {
    const cost = Object.fromEntries(Object.entries(parts).map(([name, value]) => [`llm.cost.${name}`, value]));
    const turn = withoutContent(
      trace()
        .span('llm', llm({ ...tokens, ...cost }))
        .root(),
    );
    expect(stepsOf(turn, 'model')[0].cost).toMatchObject({ amount, source });
  });

  test.each([{ 'llm.prompts': ['Once', 'Twice'] }, { 'llm.prompts.0.prompt.text': 'Once' }])(
    '%j is the input',
    (prompts) => {
      expect(
        trace()
          .span('llm', llm({ parent: null, ...prompts }))
          .turn().input,
      ).toBe('Once');
    },
  );

  test('what was spoken is read from its transcript', () => {
    const spoken = (side, role, transcript) => ({
      [`llm.${side}_messages.0.message.role`]: role,
      [`llm.${side}_messages.0.message.contents.0.message_content.type`]: 'audio',
      [`llm.${side}_messages.0.message.contents.0.message_content.audio.audio.transcript`]: transcript,
    });
    const said = { ...spoken('input', 'user', 'Are you open?'), ...spoken('output', 'assistant', 'Until six') };
    const builder = trace().span('llm', llm({ parent: null, ...said }));
    expect(builder.turn()).toMatchObject({ input: 'Are you open?', answer: 'Until six' });
    expect(json(withoutContent(builder))).not.toMatch(/you open|Until six/);
  });

  test('an evaluator’s judge does not give the answer', () => {
    const turn = trace()
      .chat({ output: say('assistant', 'Yes') })
      .span('judge', { id: 'judge', 'openinference.span.kind': 'EVALUATOR' })
      .chat({ parent: 'judge', output: say('assistant', 'Score: 4') })
      .root({ answer: undefined })
      .turn();
    expect(turn.answer).toBe('Yes');
  });

  test('a decision model’s call is counted', () => {
    const decision = {
      'openinference.span.kind': 'DECISION',
      'decision.model_name': 'router',
      'decision.token_count.input': 40,
    };
    const turn = withoutContent(trace().span('decide', decision).root());
    expect(stepsOf(turn, 'model')).toMatchObject([{ model: 'router', usage: { inputTokens: 40 } }]);
  });

  test.each([
    [
      'Gemini',
      {
        candidates: [
          { content: { role: 'model', parts: [{ functionCall: { name: 'refund', args: { a: 'said' } } }] } },
        ],
      },
      {
        config: { systemInstruction: { parts: [{ text: 'Be kind' }] } },
        contents: [{ role: 'user', parts: [{ functionResponse: { name: 'refund', response: { a: 'said' } } }] }],
      },
    ],
    [
      'Bedrock',
      {
        output: {
          message: {
            role: 'assistant',
            content: [{ toolUse: { toolUseId: 't1', name: 'refund', input: { a: 'said' } } }],
          },
        },
      },
      {
        system: [{ text: 'Be kind' }],
        messages: [
          { role: 'user', content: [{ toolResult: { toolUseId: 't1', content: [{ json: { a: 'said' } }] } }] },
        ],
      },
    ],
  ])('%s’s own forms give a tool call and its result', (_, response, request) => {
    const builder = trace()
      .span('llm', llm({ 'output.value': json(response) }))
      .chat({ input: request })
      .root();
    const turn = builder.turn({ messages: true });
    expect(stepsOf(turn, 'tool')).toMatchObject([{ name: 'refund', result: '{"a":"said"}' }]);
    expect(stepsOf(turn, 'model')[1].messages.input[0]).toEqual({
      role: 'system',
      parts: [{ type: 'text', text: 'Be kind' }],
    });
    expect(kindsOf(withoutContent(builder))).toBe(kindsOf(turn));
    expect(json(builder.spans.map(({ attributes }) => attributes))).not.toMatch(/said|Be kind/);
  });
});

test('a reading’s warning reaches the turn once', () => {
  const odd = { tokens: [100, 10], 'gen_ai.usage.total_tokens': 7 };
  expect(trace().chat(odd).chat(odd).root().turn().warnings).toEqual(['usage_mismatch']);
});
