import { expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const draft = say('assistant', 'Draft');
const finished = (reason) => ({ output: draft, 'gen_ai.response.finish_reasons': [reason] });
const responded = (response, provider = 'openai') => ({
  output: draft,
  'gen_ai.provider.name': provider,
  'output.value': json(response),
});
const rules = (turn) => stepsOf(turn, 'verdict').map(({ outcome, rule }) => `${outcome} ${rule}`);

test.each([
  ['content_filter', finished('content_filter')],
  ['content_filter', finished('content-filter')],
  ['refusal', finished('refusal')],
  ['safety', finished('FinishReason.SAFETY')],
  ['content_filter', responded({ status: 'incomplete', incomplete_details: { reason: 'content_filter' } })],
  ['blocklist', responded({ promptFeedback: { blockReason: 'BLOCKLIST' } }, 'gcp.gemini')],
  ['content_filter', { error: '400 Output blocked by content filtering policy' }],
  ['content_filter', { error: 'Bad request', 'error.type': 'content_filter' }],
])('the provider’s %s is a verdict, and its draft no answer: %j', (rule, call) => {
  const built = trace().chat(call).root({ answer: undefined });
  for (const turn of [built.turn(), withoutContent(built)]) {
    expect([rules(turn), turn.answer]).toEqual([[`deny ${rule}`], null]);
  }
});

test.each([
  finished('stop'),
  finished('length'),
  { error: '429 Rate limit reached' },
  responded({ choices: [{ message: { content: '{"finish_reason":"safety","type":"refusal"}', refusal: null } }] }),
  responded({ claim: 7, refusal: 'Filed too late' }),
])('an ordinary ending is none: %j', (call) => {
  expect(rules(trace().chat(call).root().turn())).toEqual([]);
});

test('Bedrock’s InvokeModel shows its guardrail beside the model’s own reason', () => {
  const topics = [{ name: 'Tax advice', type: 'DENY', action: 'BLOCKED' }];
  const response = {
    stop_reason: 'end_turn',
    'amazon-bedrock-guardrailAction': 'INTERVENED',
    'amazon-bedrock-trace': { guardrail: { input: { one: { topicPolicy: { topics } } } } },
  };
  const built = trace().chat({ ...responded(response, 'aws.bedrock'), 'llm.finish_reason': 'end_turn' });
  for (const turn of [built.turn(), withoutContent(built)]) {
    expect(stepsOf(turn, 'verdict')).toMatchObject([{ outcome: 'deny', category: 'Tax advice' }]);
  }
});

test.each([
  ['Draft', null],
  ['I cannot help with that', 'I cannot help with that'],
])('a run that returns %j after a stop has the answer %j', (answer, wanted) => {
  expect(trace().chat(finished('content_filter')).root({ answer }).turn().answer).toBe(wanted);
});

test('a second call that gets through gives the answer', () => {
  const output = say('assistant', 'Better');
  const turn = trace().chat(finished('content_filter')).chat({ output }).root({ answer: undefined }).turn();
  expect([rules(turn), turn.answer]).toEqual([['deny content_filter'], 'Better']);
});

test('a stop that the application recorded too is one verdict', () => {
  const own = { 'decision.verdict.rule': 'content_filter', 'decision.verdict.stage': 'output' };
  const turn = trace().chat(finished('content_filter')).verdict('deny', undefined, own).root().turn();
  expect(rules(turn)).toEqual(['deny content_filter']);
});

test('a refusal that LangChain keeps beside an empty message is a verdict, and the answer', () => {
  const kwargs = { content: '', additional_kwargs: { refusal: 'I cannot help' } };
  const message = { lc: 1, type: 'constructor', id: ['langchain_core', 'messages', 'AIMessage'], kwargs };
  const call = { 'openinference.span.kind': 'LLM', 'llm.provider': 'openai', 'llm.finish_reason': 'stop' };
  const turn = trace()
    .span('ChatOpenAI', { ...call, 'output.value': json({ generations: [[{ text: '', message }]] }) })
    .span('LangGraph', {
      id: 'root',
      parent: null,
      at: 0,
      ms: 50,
      'openinference.span.kind': 'CHAIN',
      'output.value': json({ messages: [message] }),
    })
    .turn();
  expect([rules(turn), turn.answer]).toEqual([['deny refusal'], 'I cannot help']);
});
