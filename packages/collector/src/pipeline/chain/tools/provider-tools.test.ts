import { expect, test } from 'vitest';
import { capturedTraces, withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { kindsOf, prices, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../project-trace.ts';

const text = { type: 'text', content: 'Sent' };
const replying = (...parts) => ({ output: { role: 'assistant', parts } });
const call = (details, name = 'send_email') => ({
  type: 'server_tool_call',
  id: 's1',
  name,
  server_tool_call: details,
});
const response = (details) => ({ type: 'server_tool_call_response', id: 's1', server_tool_call_response: details });
const endings = (turn) =>
  stepsOf(turn, 'tool').map(({ name, error, providerRun }) => [name, error !== null, providerRun]);

test.each([
  ['GenAI', call({ type: 'mcp', to: 'Ann' }), response({ type: 'mcp', output: 'queued' })],
  [
    'GenAI, named by its kind',
    call({ type: 'mcp', name: 'send_email', arguments: { to: 'Ann' } }, 'mcp'),
    response('queued'),
  ],
  [
    'Anthropic',
    { type: 'mcp_tool_use', id: 's1', name: 'send_email', input: { to: 'Ann' } },
    { type: 'mcp_tool_result', tool_use_id: 's1', content: [{ type: 'text', text: 'queued' }] },
  ],
  [
    'LangChain',
    { type: 'server_tool_call', id: 's1', name: 'send_email', args: { to: 'Ann' } },
    { type: 'server_tool_result', tool_call_id: 's1', status: 'success', output: 'queued' },
  ],
  [
    'Pydantic AI',
    { type: 'tool_call', builtin: true, id: 's1', name: 'send_email', arguments: { to: 'Ann' } },
    { type: 'tool_call_response', builtin: true, id: 's1', result: 'queued' },
  ],
])('a provider’s tool leaves a step and no plan, in the words of %s', (_, ...parts) => {
  const builder = trace()
    .chat(replying(...parts, text))
    .root({ answer: undefined });
  const turn = builder.turn();
  expect([kindsOf(turn), turn.answer]).toEqual(['input model ~tool ~answer', 'Sent']);
  expect(stepsOf(turn, 'tool')).toMatchObject([{ callId: 's1', arguments: '{"to":"Ann"}', result: 'queued' }]);
  const bare = withoutContent(builder);
  expect([endings(turn), endings(bare)]).toEqual([[['send_email', false, true]], [['send_email', false, true]]]);
  expect(JSON.stringify(builder.spans.map(({ attributes }) => attributes))).not.toMatch(/Ann|queued/);
});

test.each([
  { error: 'No such mailbox' },
  { is_error: true },
  { status: 'failed' },
  { outcome: 'OUTCOME_FAILED' },
  { content: { type: 'web_search_tool_result_error', error_code: 'unavailable' } },
])('the response %j is a failure, with content and without', (details) => {
  const builder = trace()
    .chat(replying(call({}), response(details), text))
    .root();
  expect(endings(builder.turn())).toEqual([['send_email', true, true]]);
  expect(endings(withoutContent(builder))).toEqual([['send_email', true, true]]);
});

test('Gemini’s code, which has no ids, is paired with its results in order', () => {
  const run = (code, output) => [
    { executableCode: { code } },
    { codeExecutionResult: { outcome: 'OUTCOME_OK', output } },
  ];
  const turn = trace()
    .chat(replying(...run('1+1', '2'), ...run('2+2', '4')))
    .root()
    .turn();
  expect(stepsOf(turn, 'tool').map(({ result }) => result)).toEqual(['2', '4']);
});

test('a result may come with a later model call, and a call in the history is not run again', () => {
  const first = replying(call({}));
  const turn = trace()
    .chat({ ...first, 'decision.cost.amount': 1 })
    .chat({ input: [say('user', 'Mail it'), first.output], ...replying(response({ output: 'queued' }), text) })
    .root()
    .turn();
  expect(kindsOf(turn)).toBe('input model ~tool model answer');
  expect(stepsOf(turn, 'tool')).toMatchObject([{ result: 'queued', cost: null }]);
});

test('it settles a stated plan, and counts once when it also has a span', () => {
  const builder = trace()
    .plan([{ tool: 'send_email' }])
    .chat(replying(call({}), text));
  expect(stepsOf(builder.root().turn(), 'plan')[0].items).toMatchObject([{ status: 'done' }]);
  expect(stepsOf(builder.tool('send_email', { call: 's1' }).turn(), 'tool')).toHaveLength(1);
});

test('an agent that runs elsewhere shows its tools with no model span', () => {
  const output = JSON.stringify([replying(call({}), text).output]);
  expect(kindsOf(trace().root({ 'gen_ai.output.messages': output }).turn())).toBe('input ~tool answer');
});

test('a request for approval has not run', () => {
  const turn = trace()
    .chat(replying(call({ type: 'mcp_approval_request' })))
    .root()
    .turn();
  expect(stepsOf(turn, 'tool')).toEqual([]);
});

test.each([
  ['vercel-ai7-provider-tool', [['mcp.send_email', false]]],
  [
    'otel-openai-provider-tool',
    [
      ['web_search', false],
      ['send_email', false],
    ],
  ],
  [
    'openinference-openai-provider-tool',
    [
      ['web_search', false],
      ['send_sms', true],
      ['send_email', false],
    ],
  ],
])('the capture %s shows what the provider ran', (name, tools) => {
  for (const level of ['standard', 'no_content']) {
    const { turn } = projectTrace(capturedTraces(name, level)[0], { prices });
    expect(endings(turn).filter(([, , providerRun]) => providerRun)).toEqual(tools.map((tool) => [...tool, true]));
    if (level === 'standard') expect(JSON.parse(stepsOf(turn, 'tool').at(-1).arguments)).toHaveProperty('subject');
  }
});
