import { expect, test } from 'vitest';
import { capturedTraces } from '../../../../../../test/support/captured-traces.ts';
import { ask, prices, reply, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../../chain/project-trace.ts';

const REFUSAL = 'Tool call limit exceeded. Do not make additional tool calls.';

test.each(['mlflow', 'langsmith', 'openinference-langchain', 'langfuse', 'traceloop'])(
  'under %s a limit denies the second call, which is no failed tool',
  (tracer) => {
    for (const level of ['standard', 'no_content']) {
      const { turn } = projectTrace(capturedTraces(`${tracer}-limits`, level)[0], { prices });
      expect(stepsOf(turn, 'verdict')).toMatchObject([{ outcome: 'deny', callId: expect.stringMatching(/_1$/) }]);
      expect(stepsOf(turn, 'tool')).toMatchObject([{ error: null, callId: expect.stringMatching(/_0$/) }]);
    }
  },
);

test('with only the model calls traced, the refusal is read from what the model is told', () => {
  const asked = ask(['c1', 'refund']);
  const turn = trace()
    .chat({ output: asked })
    .chat({ input: [asked, reply('c1', REFUSAL)], output: say('assistant', 'Sorry') })
    .root()
    .turn();
  expect(stepsOf(turn, 'verdict')).toMatchObject([{ outcome: 'deny', tool: 'refund', reason: REFUSAL }]);
  expect(stepsOf(turn, 'tool')).toEqual([]);
});

test('a user who quotes the refusal is no verdict', () => {
  const state = JSON.stringify({ messages: [{ role: 'user', content: REFUSAL }] });
  const turn = trace().span('workflow RunnableSequence', { 'traceloop.entity.output': state }).root().turn();
  expect(stepsOf(turn, 'verdict')).toEqual([]);
});
