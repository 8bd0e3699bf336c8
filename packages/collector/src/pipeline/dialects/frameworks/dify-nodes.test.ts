// Spans as the observability layer of Dify's workflow engine writes them.
import { describe, expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const SAID = /B12|明天|账单/;
const CONVERSATION = '5c1f0a52-7d0e-4b57-9a43-0f6f2f6f1b11';
const start = { 'sys.query': '订单 B12 到哪了？', 'sys.conversation_id': CONVERSATION };

function workflow(...nodes: [type: string, inputs?: object, outputs?: object][]) {
  const built = trace();
  for (const [type, inputs, outputs] of nodes) {
    built.span(type, {
      scope: 'core.app.workflow.layers.observability',
      'gen_ai.framework': 'dify',
      'gen_ai.span.kind': type === 'llm' || type === 'tool' ? type.toUpperCase() : 'TASK',
      'node.type': type,
      'node.execution_id': `run-of-${type}`,
      'input.value': JSON.stringify(inputs),
      'output.value': JSON.stringify(outputs),
    });
  }
  return built.span('AdvancedChatAppRunner.run', { id: 'root', parent: null, at: 0, ms: 200, 'dify.app_id': 'a-1' });
}

describe("the nodes of Dify's workflows", () => {
  test("an agent's tools come from its log, and the session from the start", () => {
    const called = (name, id, response) => ({
      label: `CALL ${name}`,
      data: {
        output: { tool_call_id: id, tool_call_name: name, tool_call_input: { order: 'B12' }, tool_response: response },
      },
    });
    const json = [
      { label: 'ROUND 1', data: { output: { llm_response: '' } } },
      called('track', 'c1', '明天'),
      called('invoice', 'c2', 'tool invoke error: 账单服务不可用'),
      { label: 'CALL points', data: { tool_name: 'points', tool_call_args: { order: 'B12' }, output: '90' } },
    ];
    const outputs = { text: '明天送到。', usage: { prompt_tokens: 700, completion_tokens: 40 }, json };
    const turn = turnAtEveryLevel(
      workflow(['start', start, start], ['agent', {}, outputs], ['answer', {}, { answer: '明天送到。' }]),
      SAID,
    );
    expect(kindsOf(turn)).toBe('input model ~tool ~tool ~tool answer');
    expect(turn).toMatchObject({ sessionId: CONVERSATION, usage: { inputTokens: 700, outputTokens: 40 } });
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { name: 'track', callId: 'c1', arguments: '{"order":"B12"}', result: '明天', error: null },
      { name: 'invoice', result: null, error: 'tool invoke error: 账单服务不可用' },
      { name: 'points', arguments: '{"order":"B12"}', result: '90' },
    ]);
  });

  test('a node with no outputs has failed, unless no node has any', () => {
    const turn = turnAtEveryLevel(workflow(['start', start, start], ['tool', { order: 'B12' }], ['llm']), SAID);
    expect(turn.status).toBe('failed');
    expect(stepsOf(turn, 'tool')).toMatchObject([{ error: 'The node failed' }]);
    expect(
      workflow(['start'], ['tool'], ['llm'])
        .turn()
        .steps.filter(({ error }) => error),
    ).toEqual([]);
  });

  test.each([
    ['approve', 'approved'],
    ['reject', 'rejected'],
    ['action_2', 'unknown'],
    ['', 'expired'],
  ])('a form waits until the run that resumes with the button "%s" gives it as %s', (action, outcome) => {
    const asking = workflow(['start', start, start], ['llm', {}, { text: '明天送到。' }], ['human-input']);
    const resumed = workflow(['human-input', {}, { __action_id: action, __rendered_content: '明天送到。' }]);
    expect(turnAtEveryLevel(asking, SAID)).toMatchObject({ status: 'waiting', answer: null });
    expect(stepsOf(turnAtEveryLevel(resumed, SAID), 'approval')).toMatchObject([{ outcome }]);
    expect(asking.project().waits).toMatchObject([{ call: 'run-of-human-input', outcome: null }]);
    expect(resumed.project().waits).toMatchObject([{ call: 'run-of-human-input', outcome }]);
    expect(asking.turn().sessionId).toBe(resumed.turn().sessionId);
  });
});
