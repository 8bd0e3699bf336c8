import { expect, test } from 'vitest';
import { capturedTraces } from '../../../../../../test/support/captured-traces.ts';
import { prices, stepsOf } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../../chain/project-trace.ts';

const reasoningOf = (record) =>
  stepsOf(projectTrace(record, { prices }).turn, 'model').map(({ usage }) => usage.reasoningTokens);

test.each(['standard', 'no_content'])("a LangChain model's reasoning is counted at the %s level", (level) => {
  const [whole, streamed] = capturedTraces('mlflow-limits', level);
  expect([whole, streamed].map(reasoningOf)).toEqual([[30, 30], [30]]);
  const alone = whole.spans.filter(({ name }) => name === 'ChatOpenAI');
  expect(reasoningOf({ ...whole, spans: alone })).toEqual([30, 30]);
});
