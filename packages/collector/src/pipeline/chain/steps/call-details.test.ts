import { describe, expect, test } from 'vitest';
import { testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';
import { ask, kindsOf, reply, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { chainLines } from '../../../cli/chain-lines.ts';
import { turnPreview } from '../../../features/sessions/turn-preview.ts';
import { decodeFacts, encodeFacts } from '../../../store/format/facts-codec.ts';
import { factsOf } from '../../facts/facts-of.ts';

const modelOf = (attributes, options) => stepsOf(trace().chat(attributes).root().turn(options), 'model')[0];
const embedding = { 'gen_ai.operation.name': 'embeddings', 'gen_ai.request.model': 'text-embedding-3-small' };
const EMAIL = 'lin.wei@shopmail.cn';

function redacted(builder, level) {
  builder.spans.forEach(testRedactor({ level }).span);
  return builder.turn({ messages: true });
}

describe('a model call', () => {
  const at = Date.UTC(2026, 11, 1) - Date.UTC(2026, 5, 1, 12);

  test.each(['decision.usage.service_tier', 'openai.response.service_tier'])('is priced by its %s', (key) => {
    const step = modelOf({ at, tokens: [1e6, 0], 'gen_ai.request.model': 'o3', [key]: 'flex' });
    expect(step).toMatchObject({ serviceTier: 'flex', cost: { amount: 1 } });
  });

  test.each(['127.0.0.1', '192.168.1.20'])('to an open model at %s is unpriced, redacted or not', (address) => {
    const call = { 'gen_ai.request.model': 'deepseek-r1', 'server.address': address };
    const priced = trace().chat({ ...call, 'server.address': 'api.deepseek.com' });
    expect(redacted(trace().chat(call).root()).unpricedCalls).toBe(1);
    expect(redacted(priced.root()).unpricedCalls).toBe(0);
  });

  test('with estimated usage is marked in the step, the totals, the stored facts and the terminal', () => {
    const turn = trace().chat({ 'decision.usage.estimated': true }).chat().root().turn();
    expect(stepsOf(turn, 'model').map(({ usage, cost }) => [usage.estimated, cost.estimated])).toEqual([
      [true, true],
      [undefined, undefined],
    ]);
    expect(turn).toMatchObject({ usage: { estimated: true }, estimatedCalls: 1 });
    expect(decodeFacts(encodeFacts(factsOf(turn))).calls.map(({ estimated }) => estimated)).toEqual([true, undefined]);
    expect(chainLines(turn, 'Turn', {})[0]).toMatch(/20 out \(estimated\) · [\d.]+ USD \(estimated\)/);
  });

  test('takes the provider’s counts over an estimate of the same call', () => {
    const outer = { id: 'outer', tokens: [900, 90], 'decision.usage.estimated': true };
    const { usage } = trace().chat(outer).chat({ parent: 'outer' }).root().turn();
    expect(usage).toEqual({ modelCalls: 1, inputTokens: 100, outputTokens: 10, cachedInputTokens: 0 });
  });

  test.each([
    {
      'gen_ai.request.temperature': 0,
      'decision.request.settings': '{"tool_choice":"auto"}',
      'gen_ai.tool.definitions': '[{"name":"refund"}]',
    },
    {
      'llm.invocation_parameters': '{"temperature":0,"tool_choice":"auto"}',
      'llm.tools.0.tool.json_schema': '{"name":"refund"}',
    },
  ])('gives its settings and tools with its messages', (attributes) => {
    expect(modelOf(attributes).request).toBeUndefined();
    expect(modelOf(attributes, { messages: true }).request).toEqual({
      settings: '{"temperature":0,"tool_choice":"auto"}',
      tools: '[{"name":"refund"}]',
    });
  });

  test.each([
    { role: 'assistant', parts: [{ type: 'reasoning', content: 'Hmm' }] },
    { role: 'assistant', reasoning_content: 'Hmm', content: '' },
    { role: 'assistant', content: [{ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hmm' }] }] },
  ])('shows its reasoning', (output) => {
    expect(modelOf({ output }, { messages: true }).messages.output[0].parts).toEqual([
      { type: 'reasoning', text: 'Hmm' },
    ]);
  });
});

test('embeddings are counted and priced, and are neither the input, the answer nor a plan', () => {
  const embed = { ...embedding, 'decision.segment': 'plan', tokens: [1e6, 0], input: [say('user', 'chunk')] };
  const builder = trace()
    .chat(embed)
    .chat({ input: [say('user', 'Find it')], output: ask(['c1', 'search']), tokens: [0, 0] });
  for (let count = 0; count < 4; count++) builder.chat(embed);
  const turn = builder
    .chat({ input: [reply('c1', 'found')], output: say('assistant', 'Here'), tokens: [0, 0] })
    .chat(embed)
    .root({ input: undefined, answer: undefined })
    .turn();
  expect(turn).toMatchObject({ input: 'Find it', answer: 'Here', cost: { USD: 0.12 } });
  expect(stepsOf(turn, 'tool')).toMatchObject([{ result: 'found' }]);
});

test('a provider’s tool follows the model call that ran it, whose text is still the answer', () => {
  const output = {
    role: 'assistant',
    parts: [{ type: 'server_tool_call', name: 'web_search' }, ...say('', 'Sunny').parts],
  };
  const turn = trace()
    .chat({ at: 10, output })
    .tool('web_search', { at: 10, ms: 0, 'gen_ai.tool.type': 'extension' })
    .root({ answer: undefined })
    .turn();
  expect([kindsOf(turn), turn.answer]).toEqual(['input model tool ~answer', 'Sunny']);
  expect(stepsOf(turn, 'tool')[0].providerRun).toBe(true);
});

test('a call that the policy missed is one finding', () => {
  const missed = { 'decision.unchecked': 'The stream was not readable' };
  const turn = trace()
    .chat(missed)
    .chat(missed)
    .tool('refund', { risk: 'write', ...missed })
    .root()
    .turn();
  expect(turn.findings.map(({ kind, facts }) => [kind, facts])).toEqual([
    ['unchecked_action', { model: 'gpt-4o-mini', cause: 'missed', times: 2 }],
    ['unchecked_action', { tool: 'refund', cause: 'missed', times: 1 }],
  ]);
});

test('an inferred plan lists a call after the result that led to it', () => {
  const turn = trace()
    .chat({ output: ask(['c1', 'lookup']) })
    .tool('lookup', { call: 'c1' })
    .chat({ output: ask(['c2', 'refund'], ['c3', 'notify']) })
    .tool('refund', { call: 'c2' })
    .root()
    .turn();
  expect(kindsOf(turn)).toBe('input model ~plan tool model ~plan tool answer');
  expect(stepsOf(turn, 'plan').map(({ items }) => items.map(({ id, tool }) => `${id} ${tool}`))).toEqual([
    ['1 lookup'],
    ['2 refund', '3 notify'],
  ]);
});

describe('a retrieval', () => {
  const found = (documents) => ({ 'gen_ai.operation.name': 'retrieval', 'gen_ai.retrieval.documents': documents });

  test('is no turn by itself', () => {
    expect(trace().span('retrieval', found('[]')).chat(embedding).project()).toBeNull();
  });

  test('keeps what can be read of a cut list, and is previewed in a session', () => {
    const turn = trace()
      .span('retrieval', found(`[{"id":"a","content":"${'x'.repeat(9000)}`))
      .root()
      .turn();
    expect(stepsOf(turn, 'retrieval')[0].documents[0].content).toHaveLength(9000);
    expect(stepsOf(turnPreview(turn), 'retrieval')).toMatchObject([{ preview: true, documents: [{ id: 'a' }] }]);
  });
});

test.each([undefined, 'no_content'])('at the level %s, new content is hidden and its structure stays', (level) => {
  const builder = trace()
    .chat({
      'gen_ai.request.model': 'claude-opus-5',
      'gen_ai.tool.definitions': JSON.stringify([{ name: 'mail', description: `Writes to ${EMAIL}` }]),
      'decision.request.settings': JSON.stringify({ user: EMAIL }),
      'gen_ai.response.time_to_first_chunk': 0.25,
      'decision.usage.estimated': true,
      'decision.usage.speed': 'fast',
      'decision.node': 'agent',
      'decision.unchecked': `Sent by ${EMAIL}`,
      output: { role: 'assistant', parts: [{ type: 'reasoning', content: EMAIL }] },
    })
    .span('retrieval', {
      'gen_ai.operation.name': 'retrieval',
      'gen_ai.retrieval.query.text': EMAIL,
      'gen_ai.retrieval.documents': JSON.stringify([{ content: EMAIL, source: EMAIL }]),
    })
    .tool('refund', { 'decision.paused': true })
    .root();
  const turn = redacted(builder, level);
  expect(JSON.stringify(turn)).not.toContain(EMAIL);
  expect(JSON.stringify(turn).includes('Writes to')).toBe(level === undefined);
  expect(turn.steps.slice(1, 4)).toMatchObject([
    { node: 'agent', firstTokenMs: 250, speed: 'fast', usage: { estimated: true } },
    { kind: 'retrieval' },
    { type: 'pause' },
  ]);
  expect(turn.findings).toMatchObject([{ kind: 'unchecked_action' }]);
});
