import { describe, expect, test } from 'vitest';
import { capturedTraces } from '../../../../../../test/support/captured-traces.ts';
import { kindsOf, prices, trace } from '../../../../../../test/support/trace-records.ts';
import { projectTrace } from '../project-trace.ts';

const REQUEST = { 'http.request.method': 'POST', fields: { kind: 3 } };

describe('a framework’s own workings', () => {
  test.each([
    ['traceloop-mcp', 'model tool tool model'],
    ['openinference-agents-mcp', 'model tool tool model'],
    ['openinference-langgraph-paused', 'model'],
    ['traceloop-langgraph-paused', 'model'],
  ])('are no steps in %s', (name, kinds) => {
    for (const level of ['standard', 'no_content']) {
      const { steps } = projectTrace(capturedTraces(name, level)[0], { prices }).turn;
      const work = steps.filter(({ kind }) => ['model', 'tool', 'other'].includes(kind));
      expect(work.map(({ kind }) => kind).join(' ')).toBe(kinds);
    }
  });

  test('include the request by which a model is called, but not the application’s own', () => {
    const called = trace()
      .chat({ at: 10, ms: 50 })
      .span('POST', { ...REQUEST, at: 20 });
    expect(
      kindsOf(
        called
          .span('POST', { ...REQUEST, at: 90 })
          .root({ ms: 100 })
          .turn(),
      ),
    ).toBe('input model other answer');
  });

  test('are shown when they fail', () => {
    const greeted = (error?: string) =>
      trace().span('initialize', { 'mcp.method.name': 'initialize', error }).root().turn();
    expect([kindsOf(greeted()), kindsOf(greeted('Connection closed'))]).toEqual(['input answer', 'input other answer']);
  });
});
