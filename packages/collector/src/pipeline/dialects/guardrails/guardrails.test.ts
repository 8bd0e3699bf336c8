import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const verdicts = (turn) => stepsOf(turn, 'verdict');

describe('NeMo Guardrails', () => {
  const scope = 'nemo_guardrails';
  const rail = (id, type, more = {}) => ({ id, scope, 'rail.type': type, 'rail.name': `check ${type}`, ...more });
  const call = (parent, task, content) => ({
    parent,
    scope,
    'gen_ai.operation.name': task,
    events: [
      ['gen_ai.content.prompt', { content: 'A template around the question' }],
      ['gen_ai.content.completion', { content }],
    ],
  });
  const run = (stop, request) =>
    trace()
      .span('guardrails.request', { id: 'root', parent: null, at: 0, ms: 100, scope, ...request })
      .span('guardrails.rail', rail('in', 'input'))
      .chat(call('in', 'self_check_input', 'No'))
      .span('guardrails.rail', rail('make', 'generation'))
      .chat(call('make', 'general', 'Draft'))
      .span('guardrails.rail', rail('out', 'Output', { 'rail.stop': stop }))
      .chat(call('out', 'self_check_output', stop ? 'Yes' : 'No'));
  const user = (content) => ['guardrails.utterance.user.finished', { content }];
  const bot = (content) => ['guardrails.utterance.bot.started', { content }];

  test('gives a verdict for each rail that judges, with content and without', () => {
    for (const turn of [run(true).turn(), withoutContent(run(true))]) {
      expect(verdicts(turn)).toMatchObject([
        { outcome: 'allow', stage: 'input', rule: 'check input' },
        { outcome: 'deny', stage: 'output' },
      ]);
      expect(turn.usage.modelCalls).toBe(3);
    }
  });

  test.each([
    ['the last utterances', false, { events: [user('Earlier'), bot('Old'), user('Hi'), bot('Draft')] }, 'Draft'],
    ['the refusal', true, { events: [user('Hi'), bot('I cannot say')] }, 'I cannot say'],
    ['no answer from a stopped draft or a rail’s own call', true, { events: [user('Hi')] }, null],
    [
      'the attributes of its newer engine',
      true,
      { 'guardrails.request.input': '[{"role":"user","content":"Hi"}]', 'guardrails.request.output': 'I cannot say' },
      'I cannot say',
    ],
  ])('reads %s', (_, stop, request, answer) => {
    expect(run(stop, request).turn()).toMatchObject({ input: 'Hi', answer });
  });
});

test('OpenLIT for Python leaves Anthropic’s cache out of input', () => {
  const cache = { 'gen_ai.usage.cache_read.input_tokens': 40, 'gen_ai.usage.cache_creation.input_tokens': 10 };
  const inputOf = (scope, provider) =>
    trace()
      .chat({ scope, 'gen_ai.provider.name': provider, ...cache })
      .turn().usage.inputTokens;
  expect(inputOf('openlit.instrumentation.anthropic', 'anthropic')).toBe(150);
  expect(inputOf('openlit.otel.tracing', 'anthropic')).toBe(150);
  expect(inputOf('openlit.otel.tracing', 'openai')).toBe(100);
});

test.each([
  ['a block in its status alone', { error: 'blocked' }, 'deny'],
  ['masking', { metadata: '{"intervening_guardrails":[{"action":"ANONYMIZED"}]}' }, 'allow'],
  ['a block for want of grounding', { metadata: '{"intervening_guardrails":[{"action":"BLOCKED"}]}' }, 'deny'],
])('the Bedrock instrumentation for Python shows %s', (_, fields, outcome) => {
  const kind = { scope: 'openinference.instrumentation.bedrock', 'openinference.span.kind': 'GUARDRAIL' };
  const built = trace()
    .span('Guardrails', { ...kind, ...fields })
    .root();
  for (const turn of [built.turn(), withoutContent(built)]) expect(verdicts(turn)).toMatchObject([{ outcome }]);
});

test.each([
  ['pass', 'exception', [{ outcome: 'allow' }], 'Draft'],
  ['fail', 'exception', [{ outcome: 'deny', enforced: true, rule: 'toxic-language' }], null],
  ['fail', 'noop', [{ outcome: 'deny', enforced: false }], 'Draft'],
  ['fail', 'OnFailAction.FIX', [{ outcome: 'allow' }], 'Draft'],
  ['fail', 'custom', [], 'Draft'],
])('a validator of Guardrails AI that says %s, set to %s, gives %j', (result, onFail, wanted, answer) => {
  const built = trace()
    .chat({ output: say('assistant', 'Draft') })
    .span('toxic-language.validate', {
      scope: 'guardrails-ai',
      'validator.name': 'toxic-language',
      'validator.on_fail': onFail,
      'validator.validate.output.outcome': result,
    })
    .root({ answer: undefined });
  expect(built.turn().answer).toBe(answer);
  for (const turn of [built.turn(), withoutContent(built)]) expect(verdicts(turn)).toMatchObject(wanted);
});

test.each([
  ['denied', 'rejected', []],
  ['timeout', 'expired', []],
  ['unknown', 'unknown', []],
  ['perhaps', 'unknown', ['unknown_outcome']],
])('the agent-governance-toolkit’s approval %s is %s', (word, outcome, warnings) => {
  const turn = trace().span('agt.approval.request', { 'agt.approval.outcome': word }).root().turn();
  expect(turn).toMatchObject({ status: 'completed', warnings });
  expect(stepsOf(turn, 'approval')).toMatchObject([{ outcome }]);
});
