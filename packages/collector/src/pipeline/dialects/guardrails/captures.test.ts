import { expect, test } from 'vitest';
import { capturedTraces } from '../../../../../../test/support/captured-traces.ts';
import { kindsOf, prices, stepsOf } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../../chain/project-trace.ts';

const turnsOf = (name, level?) => capturedTraces(name, level).map((record) => projectTrace(record, { prices }).turn);
const decisionsOf = (turn) => [
  turn.usage,
  stepsOf(turn, 'verdict').map(({ outcome, enforced, stage, rule, tool }) => [outcome, enforced, stage, rule, tool]),
];

test.each([
  'litellm-proxy',
  'litellm-proxy-request-span',
  'openinference-agents-tripwires',
  'openinference-bedrock-agent',
  'openinference-bedrock-converse',
  'openinference-langchain-guardrails',
  'openinference-openai-refusal',
  'openlit-guards',
])('%s keeps its verdicts at the no-content level, and none of its text', (name) => {
  expect(turnsOf(name, 'no_content').map(decisionsOf)).toEqual(turnsOf(name).map(decisionsOf));
  const spans = capturedTraces(name, 'no_content').flatMap((record) => record.spans);
  const kept = JSON.stringify(
    spans.map(({ attributes, events, statusMessage }) => [
      attributes,
      events.map((event) => event.attributes),
      statusMessage,
    ]),
  );
  expect(kept).not.toMatch(/courier|staffonly|A-1042|'password'|cannot|dollars|example\.com/i);
});

test.each([
  ['litellm-proxy', 0, 'input verdict model answer'],
  ['litellm-proxy', 2, 'input model verdict'],
  ['openlit-guards', 2, 'input other verdict verdict model verdict'],
  ['openinference-bedrock-agent', 2, 'input verdict model verdict answer'],
])('%s (trace %i) has each check on its side of the model call', (name, index, kinds) => {
  expect(kindsOf(turnsOf(name)[index]).replaceAll('~', '')).toBe(kinds);
});
