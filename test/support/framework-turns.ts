import { expect } from 'vitest';
import { testRedactor } from '../fixtures/redaction/testing.ts';
import { type TraceBuilder, trace } from './trace-records.ts';

const shapeOf = ({ sessionId, user, status, usage, cost, steps }) => ({
  sessionId,
  user,
  status,
  usage,
  cost,
  steps: steps
    .filter(({ kind }) => kind !== 'input' && kind !== 'answer')
    .map(({ kind, name, outcome, callId, error }) => [kind, name, outcome, callId, Boolean(error)]),
});

/** The turn of some built spans, which must keep its shape at the no-content level and lose there all that was `said`. */
export function turnAtEveryLevel(built: TraceBuilder, said: RegExp) {
  const turn = built.turn({ messages: true });
  const stored = trace();
  stored.spans = structuredClone(built.spans).map(testRedactor({ level: 'no_content' }).span);
  expect(shapeOf(stored.turn())).toEqual(shapeOf(turn));
  expect(JSON.stringify(stored.spans.map(({ attributes, statusMessage }) => [attributes, statusMessage]))).not.toMatch(
    said,
  );
  return turn;
}
