import { expect, test } from 'vitest';
import { capturedTraces } from '../../../../../../test/support/captured-traces.ts';
import { ask, prices, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../../chain/project-trace.ts';

const of = (type, more) => ({ scope: '@mastra/otel-exporter', 'mastra.span.type': type, ...more });
const root = { id: 'root', parent: null, at: 0, ms: 90 };

test.each([
  ['["tool-calls"]', 'waiting'],
  ['["stop"]', 'completed'],
])("with its outputs hidden, a run of Mastra's whose last call finishes with %s is %s", (reasons, status) => {
  const built = trace()
    .chat(of('model_inference', { 'gen_ai.response.finish_reasons': reasons }))
    .agent('desk', of('agent_run', root));
  expect(built.turn().status).toBe(status);
});

test("what a scorer's judge is asked and says is counted, and is not the user's conversation", () => {
  const turn = trace()
    .chat(of('model_inference', { parent: 'judge', input: [say('user', 'Polite?')], output: say('assistant', 'Yes') }))
    .agent('judge', of('agent_run', { id: 'judge', at: 1, ms: 80, 'mastra.agent_run.input': 'Polite?' }))
    .span('scorer_run tone', of('scorer_run', { ...root, 'gen_ai.operation.name': 'scorer_run' }))
    .turn();
  expect(turn).toMatchObject({ input: null, answer: null, usage: { modelCalls: 1 }, findings: [] });
});

const captured = () => capturedTraces('mastra-refused').map((record) => projectTrace(record, { prices }).turn);

test('the wait for a person runs from the suspension to the resumed run, in a sub-agent too', () => {
  const waits = captured().flatMap((turn) => stepsOf(turn, 'approval').map(({ waitMs }) => waitMs));
  expect(waits).toEqual([890, 659, 514]);
});

test('a call of a tool that does not exist fails with what the model was told', () => {
  expect(stepsOf(captured()[3], 'tool')).toMatchObject([{ error: expect.stringContaining('"ghost" not found') }]);
});

test("the placeholder on a model's span is never a tool's result", () => {
  const turn = trace()
    .chat(of('model_inference', { output: ask(['c1', 'ping']) }))
    .tool('ping', of('tool_call', { call: 'c1', 'gen_ai.tool.call.result': undefined }))
    .chat(of('model_inference', { input: [say('assistant', '[tool: ping]'), say('tool', '[tool-result: ping]')] }))
    .agent('desk', of('agent_run', root))
    .turn();
  expect(stepsOf(turn, 'tool')).toMatchObject([{ result: null, error: null }]);
});
