// Spans as Pydantic AI's instrumentation writes them, in each version of its format.
import { describe, expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const json = JSON.stringify;
const scope = 'pydantic-ai';
const SAID = /parcel\?|B-12|Thursday|billing/;
const order = { order: 'B-12' };

/** A message in format 1, which is OpenAI's, or in the later ones, where results are the user's until format 6. */
function message(version, { role, text, calls = [], result }) {
  if (version === 1) {
    const listed = calls.map(([id, name]) => ({ id, type: 'function', function: { name, arguments: order } }));
    return {
      role,
      content: text ?? result?.[1],
      id: result?.[0],
      ...(calls.length > 0 && { tool_calls: listed }),
      'event.name': `gen_ai.${role}.message`,
    };
  }
  const parts = calls.map(([id, name]) => ({ type: 'tool_call', id, name, arguments: order }));
  if (text) parts.push({ type: 'text', content: text });
  if (result) parts.push({ type: 'tool_call_response', id: result[0], result: result[1] });
  return { role: result && version < 6 ? 'user' : role, parts };
}

function run(version, ending, finalResult) {
  const chat = (history, reply, more) => {
    const [input, output] = [history.map((each) => message(version, each)), message(version, reply)];
    const content =
      version === 1
        ? { attributes: { events: json([...input, { index: 0, message: output, 'event.name': 'gen_ai.choice' }]) } }
        : { 'gen_ai.input.messages': json(input), 'gen_ai.output.messages': json([output]) };
    return { scope, 'operation.cost': 0.001, ...content, ...more };
  };
  const tool = (id, name, result, more) => [
    version < 3 ? 'running tool' : `execute_tool ${name}`,
    {
      ...{ scope, parent: 'tools', 'gen_ai.tool.name': name, 'gen_ai.tool.call.id': id, ...more },
      [version < 3 ? 'tool_arguments' : 'gen_ai.tool.call.arguments']: json(order),
      [version < 3 ? 'tool_response' : 'gen_ai.tool.call.result']: result,
    },
  ];
  const question = { role: 'user', text: 'Where is my parcel?' };
  const asked = {
    role: 'assistant',
    calls: [
      ['c1', 'track'],
      ['c2', 'invoice'],
    ],
  };
  const results = [
    ['c1', 'Thursday'],
    ['c2', 'billing is down'],
  ].map((result) => ({ role: 'tool', result }));
  const built = trace()
    .chat(chat([question], asked))
    .span('running tools', { scope, id: 'tools', ms: 30 })
    .span(...tool('c1', 'track', 'Thursday'))
    .span(...tool('c2', 'invoice', undefined, { error: 'ToolRetryError: billing is down' }))
    .chat(
      chat(
        [question, asked, ...results],
        { role: 'assistant', ...ending },
        { 'gen_ai.usage.details.cache_read_tokens': 64 },
      ),
    )
    .span(version < 3 ? 'agent run' : 'invoke_agent desk', {
      ...{ scope, id: 'root', parent: null, at: 0, ms: 90, model_name: 'gpt-4o-mini', agent_name: 'desk' },
      'gen_ai.agent.name': version > 1 ? 'desk' : undefined,
      [`gen_ai.${version < 5 ? 'usage' : 'aggregated_usage'}.input_tokens`]: 200,
      [`gen_ai.${version < 5 ? 'usage' : 'aggregated_usage'}.output_tokens`]: 20,
      ...finalResult,
    });
  return turnAtEveryLevel(built, SAID);
}

describe.each([1, 2, 3, 5, 6])('Pydantic AI, format %i', (version) => {
  test("gives text and tools, and does not add the run's tokens to those of its calls", () => {
    const turn = run(version, { text: 'On Thursday.' }, { final_result: 'On Thursday.' });
    expect(kindsOf(turn)).toBe('~input model ~plan tool tool model answer');
    expect(turn).toMatchObject({
      agent: 'desk',
      input: 'Where is my parcel?',
      answer: 'On Thursday.',
      cost: { USD: 0.002 },
    });
    expect(turn.usage).toEqual({ modelCalls: 2, inputTokens: 200, outputTokens: 20, cachedInputTokens: 64 });
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { name: 'track', callId: 'c1', arguments: json(order), result: 'Thursday', error: null },
      { name: 'invoice', callId: 'c2', error: 'ToolRetryError: billing is down' },
    ]);
  });

  test('a structured result is the answer, and no tool that was never reached', () => {
    const turn = run(version, { calls: [['c3', 'final_result']] }, { final_result: json(order) });
    expect([turn.answer, stepsOf(turn, 'plan').length, turn.findings]).toEqual([json(order), 1, []]);
  });

  test('the calls that a run stopped at are no answer', () => {
    const deferred = { calls: [], approvals: [{ tool_name: 'refund', args: order, tool_call_id: 'c3' }] };
    expect(run(version, { calls: [['c3', 'refund']] }, { final_result: json(deferred) }).answer).toBeNull();
  });
});
