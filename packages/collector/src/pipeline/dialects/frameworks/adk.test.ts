// Spans as the Python edition's telemetry/tracing.py writes them. The JavaScript edition has captures.
import { describe, expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const scope = 'gcp.vertex.agent';
const SAID = /parcel\?|B-12|Thursday|billing|brief/;
const question = { role: 'user', parts: [{ text: 'Where is my parcel?' }] };
const ask = (...names) => names.map((name) => ({ function_call: { name, args: { order: 'B-12' } } }));

function build(steps) {
  const built = trace()
    .span('invocation', { scope, id: 'root', parent: null, at: 0, ms: 900 })
    .agent('desk', { scope, id: 'desk', at: 1, ms: 890, 'gen_ai.conversation.id': 's-1' });
  const call = (id, at, ms, contents, response) => {
    const { prompt_token_count: input, candidates_token_count: output } = response.usage_metadata ?? {};
    const shared = {
      'gen_ai.request.model': 'gemini-2.5-flash',
      'gen_ai.usage.input_tokens': input,
      'gen_ai.usage.output_tokens': output,
    };
    built.span('call_llm', {
      ...{ scope, id, parent: 'desk', at, ms, ...shared, 'gen_ai.system': scope },
      'gcp.vertex.agent.llm_request': json({ config: { system_instruction: 'Be brief.' }, contents }),
      'gcp.vertex.agent.llm_response': json(response),
    });
    built.span('generate_content gemini-2.5-flash', {
      ...{ scope, id: `${id}-inner`, parent: id, at: at + 1, ms: ms - 2, ...shared, 'gen_ai.system': 'gemini' },
      'gen_ai.operation.name': 'generate_content',
      'user.id': 'u-1',
    });
  };
  const tool = (name, at, response, more = {}) =>
    built.span(`execute_tool ${name}`, {
      ...{ scope, parent: 'first-inner', at, 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name },
      'gen_ai.tool.call.id': `adk-${at}`,
      'gcp.vertex.agent.llm_request': '{}',
      'gcp.vertex.agent.llm_response': '{}',
      'gcp.vertex.agent.tool_call_args': json({ order: 'B-12' }),
      'gcp.vertex.agent.tool_response': json(response),
      ...more,
    });
  steps({ call, tool });
  return built;
}

const run = (steps) => turnAtEveryLevel(build(steps), SAID);

const reply = (parts, more = {}) => ({
  content: { role: 'model', parts },
  usage_metadata: { prompt_token_count: 300, candidates_token_count: 20, total_token_count: 320, ...more },
});

describe("Google's ADK for Python", () => {
  test('gives text, tools and whole counts, with each call once and ended before its tools', () => {
    const turn = run(({ call, tool }) => {
      call(
        'first',
        10,
        400,
        [question],
        reply(ask('track', 'invoice', 'points'), { thoughts_token_count: 50, total_token_count: 370 }),
      );
      tool('track', 100, { result: 'Thursday' });
      tool(
        'invoice',
        200,
        { result: '<not specified>' },
        { 'gen_ai.tool.call.id': '<not specified>', error: 'RuntimeError: billing is down' },
      );
      tool('points', 300, { status: 'error', error_message: 'billing has no such card' });
      tool('(merged)', 350, {}, { 'gen_ai.tool.name': '(merged tools)' });
      const parts = [{ text: 'Thursday, then.', thought: true }, { text: 'On Thursday.' }];
      call('second', 500, 100, [question], reply(parts, { cached_content_token_count: 256 }));
    });
    expect(kindsOf(turn)).toBe('~input model ~plan tool tool tool model ~answer');
    expect(turn).toMatchObject({
      input: 'Where is my parcel?',
      answer: 'On Thursday.',
      sessionId: 's-1',
      user: 'u-1',
      unpricedCalls: 0,
    });
    expect(turn.usage).toEqual({ modelCalls: 2, inputTokens: 600, outputTokens: 90, cachedInputTokens: 256 });
    expect(stepsOf(turn, 'model')[0].durationMs).toBe(90);
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { name: 'track', result: 'Thursday', error: null },
      { name: 'invoice', callId: null, result: null, error: 'RuntimeError: billing is down' },
      { name: 'points', result: null, error: 'billing has no such card' },
    ]);
  });

  test('a call that needs confirmation waits, though its span has an error type', () => {
    const turn = run(({ call, tool }) => {
      call('first', 10, 400, [question], reply(ask('refund')));
      tool(
        'refund',
        100,
        { error: 'This tool call requires confirmation, please approve or reject.' },
        { 'error.type': 'TOOL_ERROR' },
      );
    });
    expect(turn.status).toBe('waiting');
    expect(stepsOf(turn, 'tool')).toEqual([]);
    expect(turn.steps.filter(({ error }) => error)).toEqual([]);
  });

  test('a structured answer is no tool call', () => {
    const turn = run(({ call }) => call('first', 10, 400, [question], reply(ask('set_model_response'))));
    expect(turn).toMatchObject({ status: 'completed', answer: '{"order":"B-12"}' });
  });

  test('an error that the model answers with fails the turn, and a blocked prompt is a verdict', () => {
    const answered = (response) => run(({ call }) => call('first', 10, 400, [question], response));
    expect(answered({ error_code: 'UNKNOWN_ERROR', error_message: 'Unknown error.' })).toMatchObject({
      status: 'failed',
      error: 'Unknown error.',
    });
    for (const response of [{ error_code: 'PROHIBITED_CONTENT' }, { errorCode: 'PROHIBITED_CONTENT' }]) {
      expect(stepsOf(answered(response), 'verdict')).toMatchObject([{ outcome: 'deny', rule: 'prohibited_content' }]);
    }
  });

  test('a call that a plugin holds has no span, and the run that makes it answers it', () => {
    const asking = build(({ call }) => call('first', 10, 400, [question], reply(ask('refund')))).project();
    expect(asking.turn.status).toBe('waiting');
    const history = [
      question,
      { role: 'model', parts: ask('refund') },
      { role: 'user', parts: [{ function_response: { name: 'refund', response: { result: 'paid' } } }] },
    ];
    const resumed = build(({ call, tool }) => {
      tool('refund', 10, { result: 'paid' }, { parent: 'desk' });
      call('first', 100, 400, history, reply([{ text: 'Done.' }]));
    }).project();
    expect(asking.waits).toMatchObject([{ call: 'refund-1', outcome: null }]);
    expect(resumed.waits).toContainEqual(expect.objectContaining({ call: 'refund-1', outcome: 'approved' }));
  });

  test("a workflow's failure fails the turn, and a draft from before it is no answer", () => {
    const turn = build(({ call }) => call('first', 10, 400, [question], reply([{ text: 'A draft.' }])))
      .span('execute_node reply', { scope, at: 892, error: 'archive is down' })
      .turn();
    expect(turn).toMatchObject({ status: 'failed', error: 'archive is down', answer: null });
  });
});
