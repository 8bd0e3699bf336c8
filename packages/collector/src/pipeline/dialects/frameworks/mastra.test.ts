import { expect, test } from 'vitest';
import { say, trace } from '../../../../../../test/support/trace-records.ts';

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
