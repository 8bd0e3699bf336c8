import { describe, expect, test } from 'vitest';
import { ask, kindsOf, nanos, START_MS, stepsOf, TRACE_ID, trace } from '../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const verdicts = (built) => stepsOf(built.turn(), 'verdict');
const usageOf = (attributes) => stepsOf(trace().span('call', attributes).turn(), 'model')[0].usage;

describe('older forms of GenAI content', () => {
  const tool_calls = [{ id: 'c1', type: 'function', function: { name: 'get', arguments: '{"id":1}' } }];

  test.each([
    [
      'one event a message',
      {
        events: [
          ['gen_ai.user.message', { content: 'Hi' }],
          ['gen_ai.choice', { message: json({ content: 'Hello' }) }],
        ],
      },
    ],
    [
      'events with lists of parts',
      {
        events: [
          ['gen_ai.user.message', { content: json([{ text: 'Hi' }]) }],
          ['gen_ai.choice', { message: json([{ text: 'Hello' }]) }],
        ],
      },
    ],
    [
      'events with a JSON body',
      {
        events: [
          ['gen_ai.user.message', { 'gen_ai.event.content': json({ content: 'Hi' }) }],
          ['gen_ai.choice', { 'gen_ai.event.content': json({ message: { content: 'Hello' } }) }],
        ],
      },
    ],
    [
      'prompt and completion events',
      {
        events: [
          ['gen_ai.content.prompt', { 'gen_ai.prompt': json([{ role: 'user', content: 'Hi' }]) }],
          ['gen_ai.content.completion', { 'gen_ai.completion': 'Hello' }],
        ],
      },
    ],
    [
      'indexed attributes',
      {
        'gen_ai.prompt.10.role': 'user',
        'gen_ai.prompt.10.content': 'Hi',
        'gen_ai.prompt.2.role': 'user',
        'gen_ai.prompt.2.content': 'Old',
        'gen_ai.completion.0.content': 'Hello',
      },
    ],
  ])('are read from %s', (_, options) => {
    expect(trace().chat(options).turn()).toMatchObject({ input: 'Hi', answer: 'Hello' });
  });

  test('give tool calls from indexed attributes and from logs', () => {
    const built = trace()
      .span('openai.chat', {
        'llm.request.type': 'chat',
        'gen_ai.completion.0.tool_calls.0.id': 'c1',
        'gen_ai.completion.0.tool_calls.0.name': 'get',
      })
      .chat({ id: 'second' });
    const log = (eventName, body) => ({
      ...built.spans[1],
      traceId: TRACE_ID,
      timeNs: nanos(START_MS),
      eventName,
      body,
      attributes: {},
    });
    built.logs.push(
      log('gen_ai.assistant.message', { tool_calls }),
      log('gen_ai.tool.message', { id: 'c1', content: 'found' }),
    );
    expect(stepsOf(built.turn(), 'tool')).toMatchObject([{ name: 'get', result: 'found', inferred: true }]);
  });
});

test('an unknown producer is read by its standard attributes', () => {
  const turn = trace()
    .span('llm', {
      'gen_ai.request.model': 'gpt-4o',
      'gen_ai.usage.prompt_tokens': 5,
      'gen_ai.output.messages': json([ask(['c', 'get'])]),
    })
    .span('run', { 'gen_ai.tool.name': 'get' })
    .span('cache')
    .turn();
  expect(kindsOf(turn)).toBe('model ~plan tool other');
});

describe('usage includes the cache and reasoning', () => {
  const genAi = (input, output, more) => ({
    'gen_ai.usage.input_tokens': input,
    'gen_ai.usage.output_tokens': output,
    'gen_ai.operation.name': 'chat',
    'gen_ai.usage.cache_read.input_tokens': 40,
    ...more,
  });
  const langfuse = (details) => ({
    'langfuse.observation.type': 'generation',
    'langfuse.observation.usage_details': json(details),
  });

  test.each([
    ['it already does', genAi(100, 30, { 'gen_ai.usage.total_tokens': 130 })],
    ['the cache exceeds the input', genAi(10, 30, { 'gen_ai.usage.cache_creation.input_tokens': 50 })],
    ['the total shows the cache left out', genAi(60, 30, { 'gen_ai.usage.total_tokens': 130 })],
    [
      'the total shows reasoning left out',
      genAi(100, 20, { 'gen_ai.usage.reasoning_tokens': 10, 'gen_ai.usage.total_tokens': 130 }),
    ],
    ['OpenLIT passes on Anthropic’s count', genAi(60, 30, { scope: '@openlit/instrumentation-anthropic' })],
    [
      'Langfuse lists types apart',
      langfuse({ input: 60, input_cached_tokens: 40, output: 20, output_reasoning_tokens: 10 }),
    ],
    ['Langfuse has Anthropic’s names', langfuse({ input: 60, cache_read_input_tokens: 40, output: 30, total: 90 })],
    ['Langfuse has overlapping types', langfuse({ input: 100, input_cache_read: 40, output: 30, total: 130 })],
    [
      'Langfuse has OpenAI’s object',
      langfuse({ prompt_tokens: 100, completion_tokens: 30, prompt_tokens_details: { cached_tokens: 40 } }),
    ],
    [
      'only the response in OpenInference shows the cache',
      {
        'openinference.span.kind': 'LLM',
        'llm.token_count.prompt': 60,
        'llm.token_count.completion': 30,
        'output.value': json({ usage: { input_tokens: 60, output_tokens: 30, cache_read_input_tokens: 40 } }),
      },
    ],
  ])('when %s', (_, attributes) => {
    expect(usageOf(attributes)).toMatchObject({ inputTokens: 100, outputTokens: 30, cachedInputTokens: 40 });
  });
});

test('a decorator’s parameter is the input only if the model was asked it', () => {
  const inputOf = (...args) =>
    trace()
      .span('chat.workflow', {
        id: 'root',
        parent: null,
        'traceloop.span.kind': 'workflow',
        'traceloop.entity.input': json({ args, kwargs: {} }),
      })
      .chat({ input: [{ role: 'user', content: 'Question: Where is it?' }] })
      .turn().input;
  expect([inputOf('Where is it?'), inputOf('user-7')]).toEqual(['Where is it?', 'Question: Where is it?']);
});

describe('verdicts', () => {
  test('come from OpenLIT’s events, where a warning is a would-block', () => {
    const guard = (action, phase) => [
      'guard.evaluation',
      { 'guard.name': 'pii', 'guard.action': action, 'guard.phase': phase },
    ];
    const events = [guard('redact', 'preflight'), guard('warn', 'preflight'), guard('deny', 'postflight')];
    expect(verdicts(trace().chat({ events }).root())).toMatchObject([
      { outcome: 'allow', stage: 'input', rule: 'pii' },
      { outcome: 'deny', enforced: false },
      { outcome: 'deny', enforced: true, stage: 'output' },
    ]);
  });

  test('come from the agent-governance-toolkit, with its approvals', () => {
    const decided = (decision) => ({ 'agt.policy.decision': decision });
    const turn = trace()
      .span('agt.policy.evaluate', {
        'agt.policy.action': 'require_approval',
        'agt.policy.rule': 'large',
        'agt.policy.stage': 'pre_tool',
      })
      .span('agt.approval.request', { id: 'asked', 'agt.approval.outcome': 'approved', 'agt.approval.approver': 'ops' })
      .tool('read', decided('allow'))
      .tool('mail', { ...decided('deny'), error: 'denied' })
      .root()
      .turn();
    expect(kindsOf(turn)).toBe('input verdict approval verdict tool verdict answer');
    expect(stepsOf(turn, 'verdict')).toMatchObject([
      { outcome: 'escalate', rule: 'large', stage: 'tool', approvalStepId: 'asked' },
      { outcome: 'allow', tool: 'read', toolStepId: expect.any(String) },
      { outcome: 'deny', tool: 'mail', toolStepId: null },
    ]);
  });

  test.each([
    ['BLOCKED', ['deny']],
    ['{"passed":true}', ['allow']],
    ['{"flagged":true,"status":"ok"}', ['deny']],
    ['{"allowed":false,"action":"require_approval"}', ['escalate']],
    ['{"score":0.4}', []],
    ['constructor', []],
  ])('are read, never guessed, from the guardrail output %s', (output, outcomes) => {
    const built = trace().span('check', { 'openinference.span.kind': 'GUARDRAIL', 'output.value': output }).root();
    expect(verdicts(built).map(({ outcome }) => outcome)).toEqual(outcomes);
  });

  test('may ride on a tool’s own span', () => {
    expect(kindsOf(trace().tool('get', { 'decision.verdict.outcome': 'allow' }).turn())).toBe('verdict tool');
  });
});
