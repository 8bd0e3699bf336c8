import { GATEWAY_SCOPE } from '@navlog/sdk/conventions';
import { describe, expect, test } from 'vitest';
import { ask, kindsOf, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const REFUND = ask(['c1', 'refund', { amount: 200 }]);
const idOf = (id: string) => ({ 'gen_ai.response.id': id });
const relayed = (at: number, ms: number, parent = 'g') => ({ scope: GATEWAY_SCOPE, parent, at, ms });
const gatewayRoot = (at: number, ms: number, options = {}) => ({
  ...relayed(at, ms, 'root'),
  id: 'g',
  input: 'Refund me',
  'gen_ai.conversation.id': 'joined-by-history',
  ...options,
});

/** The gateway's account of a refund that a person approved, by a clock that is `skew` ahead. */
function approvedRefund({ skew = 0, root = {} } = {}) {
  const result = { call: 'c1', result: 'paid', risk: 'write', 'decision.inferred': true };
  return trace()
    .agent('gate', gatewayRoot(10 + skew, 580, root))
    .input('Refund me', relayed(10 + skew, 0))
    .chat({ ...relayed(11 + skew, 80), ...idOf('r1'), output: REFUND })
    .verdict('escalate', 'refund', { ...relayed(92 + skew, 0), call: 'c1' })
    .approval('approved', 'refund', { ...relayed(93 + skew, 300), call: 'c1' })
    .tool('refund', { ...relayed(394 + skew, 110), ...result })
    .chat({ ...relayed(505 + skew, 80), ...idOf('r2'), output: say('assistant', 'Paid'), tokens: [150, 5] });
}

const withAgent = (builder, call = 'c1') =>
  builder
    .chat({ at: 8, ms: 388, ...idOf('r1'), output: ask([call, 'refund', { amount: 200 }]) })
    .tool('refund', { at: 400, ms: 100, call, result: 'paid' })
    .chat({ at: 502, ms: 90, ...idOf('r2'), tokens: [150, 5] });

const MERGED = 'input model ~plan verdict approval tool model answer';

describe('a gateway’s turn inside an agent’s run', () => {
  test.each([-2000, 0, 2000])('is woven in by a clock that is %i ms ahead', (skew) => {
    const turn = withAgent(approvedRefund({ skew })).root({ ms: 600 }).turn();
    expect(kindsOf(turn)).toBe(MERGED);
    expect(turn).toMatchObject({ agent: 'support', durationMs: 600, findings: [], usage: { inputTokens: 250 } });
    expect(stepsOf(turn, 'model').map(({ durationMs }) => durationMs)).toEqual([80, 80]);
    expect(stepsOf(turn, 'tool')).toMatchObject([{ durationMs: 100, risk: 'write' }]);
  });

  test('ties a verdict to its call where each side made up an id', () => {
    const turn = withAgent(approvedRefund(), 'own-1').root({ ms: 600 }).turn();
    expect(kindsOf(turn)).toBe(MERGED);
    expect(stepsOf(turn, 'verdict')).toMatchObject([{ callId: 'own-1', toolStepId: stepsOf(turn, 'tool')[0].id }]);
  });

  test('gives the calls and the session that the agent does not report', () => {
    const turn = approvedRefund().root({ ms: 600 }).turn();
    expect(kindsOf(turn)).toBe(MERGED.replace('tool', '~tool'));
    expect(turn).toMatchObject({ sessionId: 'joined-by-history', usage: { modelCalls: 2 }, findings: [] });
    expect(stepsOf(turn, 'tool')).toMatchObject([{ result: 'paid', risk: 'write' }]);
  });

  test('takes the session from any depth of the agent’s spans', () => {
    const deep = { at: 450, 'session.id': 'own' };
    const turn = approvedRefund()
      .span('node', { id: 'n' })
      .span('inner', { parent: 'n', ...deep })
      .root({ ms: 600 });
    expect(turn.turn().sessionId).toBe('own');
  });

  test('is over when the run is, though the gateway still waits', () => {
    const builder = withAgent(approvedRefund({ root: { 'decision.in_progress': true } }));
    expect(builder.turn()).toMatchObject({ status: 'running', warnings: [] });
    expect(builder.root({ ms: 600 }).turn()).toMatchObject({ status: 'completed', warnings: [] });
  });

  test('makes no sub-agent of a classifier’s call', () => {
    const turn = withAgent(approvedRefund())
      .agent('gate', gatewayRoot(1, 5, { id: 'h', input: 'Classify this' }))
      .input('Classify this', relayed(1, 0, 'h'))
      .chat({ ...relayed(2, 3, 'h'), tokens: [7, 1] })
      .root({ ms: 600 })
      .turn();
    expect(kindsOf(turn)).toBe(MERGED.replace('model', 'model model'));
    expect(turn).toMatchObject({ input: 'Help me', answer: 'Done', usage: { inputTokens: 257 } });
    expect(turn.steps.filter(({ subAgent }) => subAgent)).toEqual([]);
  });

  test('shows what a refused call asked for, and answers with the rule’s message', () => {
    const told = say('assistant', 'No refunds.');
    const turn = trace()
      .agent('gate', gatewayRoot(10, 90, { parent: 'llm' }))
      .chat({ ...relayed(11, 80), output: REFUND })
      .verdict('deny', 'refund', { ...relayed(92, 0), call: 'c1' })
      .span('answer', {
        ...relayed(93, 0),
        'decision.segment': 'answer',
        'gen_ai.output.messages': JSON.stringify([told]),
      })
      .chat({ id: 'llm', at: 8, ms: 95, output: told, tokens: [0, 0] })
      .root({ ms: 110, answer: undefined })
      .turn({ messages: true });
    expect(turn).toMatchObject({ answer: 'No refunds.', findings: [], usage: { modelCalls: 1, inputTokens: 100 } });
    expect(stepsOf(turn, 'model')[0].messages.output[0].parts).toMatchObject([{ type: 'tool_call', name: 'refund' }]);
  });

  test('counts no model call for a request that was refused', () => {
    const turn = trace()
      .agent('gate', gatewayRoot(10, 3))
      .input('Refund me', relayed(10, 0))
      .verdict('deny', undefined, { ...relayed(11, 0), 'decision.verdict.stage': 'input' })
      .chat({ at: 8, ms: 10, error: '403', tokens: [] })
      .root({ input: undefined, answer: undefined })
      .turn();
    expect(turn).toMatchObject({ input: 'Refund me', findings: [], usage: { modelCalls: 0 } });
  });
});

describe('a gateway’s turn whose agent exports elsewhere', () => {
  test('is whole, with a conversation inside a tool call as a sub-agent', () => {
    const turn = approvedRefund()
      .agent('gate', gatewayRoot(400, 50, { id: 'h' }))
      .input('Check the account', relayed(400, 0, 'h'))
      .chat(relayed(401, 40, 'h'))
      .turn();
    expect(turn).toMatchObject({
      agent: 'gate',
      status: 'completed',
      input: 'Refund me',
      answer: 'Paid',
      warnings: [],
    });
    expect(stepsOf(turn, 'model').map(({ subAgent }) => subAgent?.depth)).toEqual([undefined, 1, undefined]);
  });

  test('is not found to lack an answer when the application says the last word', () => {
    const turn = trace()
      .agent('gate', gatewayRoot(10, 90))
      .input('Refund me', relayed(10, 0))
      .chat({ ...relayed(11, 80), output: REFUND })
      .verdict('allow', 'refund', { ...relayed(92, 0), call: 'c1' })
      .turn();
    expect(turn).toMatchObject({ status: 'completed', answer: null, findings: [] });
  });
});

describe('a gateway’s turn beside an agent’s run in another trace', () => {
  const keeper = { traceId: 'b'.repeat(32), sessionId: 'own', user: null };

  function leftBy(first: object, second: object) {
    const { responses } = trace()
      .chat({ at: 8, ms: 388, output: REFUND, ...first })
      .chat({ at: 502, ms: 90, output: say('assistant', 'Paid'), ...second })
      .root({ ms: 600 })
      .project();
    return approvedRefund().turn({ countedElsewhere: new Set(responses.map(({ key }) => key)), keeper });
  }

  test.each([
    ['no id', {}],
    ['an id of its own', idOf('lc_run--1')],
  ])('gives up its calls to a report with %s', (_, id) => {
    const turn = leftBy(id, { ...id, tokens: [150, 5] });
    expect(turn).toMatchObject({ countedIn: keeper.traceId, sessionId: 'own', usage: { modelCalls: 0 }, cost: {} });
  });

  test('keeps the tokens that the agent does not report, and gives up the tool call', () => {
    const turn = leftBy({ tokens: [] }, { ...idOf('r2'), tokens: [] });
    expect(turn.usage.inputTokens).toBe(250);
    expect(stepsOf(turn, 'tool')).toMatchObject([{ countedElsewhere: true }]);
  });
});
