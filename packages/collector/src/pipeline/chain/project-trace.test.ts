import { describe, expect, test } from 'vitest';
import {
  ask,
  kindsOf,
  nanos,
  reply,
  START_MS,
  say,
  stepsOf,
  TRACE_ID,
  trace,
} from '../../../../../test/support/trace-records.ts';

const statuses = (turn, index = 0) => stepsOf(turn, 'plan')[index].items.map(({ status }) => status);

describe('a turn', () => {
  test('is not made of spans that hold no step of an agent', () => {
    expect(trace().span('GET /health', { parent: null }).project()).toBeNull();
    expect(trace().chat({ parent: null, 'gen_ai.operation.name': 'embeddings' }).project()).toBeNull();
  });

  test('takes its identity from the outermost span, and is its own session when it names none', () => {
    const named = trace()
      .chat({ 'gen_ai.conversation.id': 'inner' })
      .root({ 'gen_ai.conversation.id': 's-1', 'user.id': 7, 'decision.task_type': 'refund' });
    expect(named.turn()).toMatchObject({ sessionId: 's-1', user: '7', agent: 'support', taskType: 'refund' });
    expect(trace().root().turn().sessionId).toBe(TRACE_ID);
  });

  test('has its own text, and not the history or what was said before a tool call', () => {
    const history = [say('user', 'Old'), say('assistant', 'Older'), say('user', 'New')];
    const output = {
      role: 'assistant',
      parts: [{ type: 'text', content: 'Let me look' }, ...ask(['c1', 'find']).parts],
    };
    expect(trace().chat({ input: history, output, parent: null }).turn()).toMatchObject({ input: 'New', answer: null });
  });

  test('does not show as its answer a reply that a guardrail held back', () => {
    const built = trace()
      .chat({ output: say('assistant', 'Triple refund!') })
      .verdict('deny');
    expect(built.root({ answer: undefined }).turn().answer).toBeNull();
  });

  test('says when its text was withheld', () => {
    expect(trace().root({ input: '[withheld]' }).turn().warnings).toEqual(['no_content']);
  });

  test('keeps foreign spans as other steps, and reads its budget', () => {
    const budget = [{ scope: 'turn', name: 'cost', used: 1, limit: 2, currency: 'CNY' }];
    const turn = trace()
      .span('SELECT orders', { error: 'locked' })
      .root({ 'decision.budget': JSON.stringify([...budget, {}]) })
      .turn();
    expect(stepsOf(turn, 'other')).toMatchObject([{ name: 'SELECT orders', error: 'locked' }]);
    expect(turn.budget).toEqual(budget);
  });

  test.each([
    [
      'running',
      'only its input has come',
      trace()
        .input('Hi')
        .chat({ output: say('assistant', 'Hm') }),
    ],
    ['running', 'its root is a snapshot', trace().root({ 'decision.in_progress': true })],
    ['waiting', 'an approval is pending', trace().input('Hi').verdict('escalate', 'pay').approval(undefined, 'pay')],
    ['waiting', 'nobody has answered an escalation', trace().verdict('escalate', 'pay').root()],
    [
      'completed',
      'the escalation was not enforced',
      trace().verdict('escalate', 'pay', { 'decision.verdict.enforced': false }).root(),
    ],
    [
      'completed',
      'the request was handed over',
      trace().verdict('escalate', undefined, { 'decision.verdict.stage': 'input' }).root(),
    ],
    ['completed', 'the approval expired', trace().verdict('escalate', 'pay').approval('expired', 'pay').root()],
    ['completed', 'only a tool failed', trace().tool('pay', { error: 'down' }).root()],
    ['completed', 'its parent is in another service', trace().root({ parent: 'elsewhere' })],
    ['failed', 'its root failed', trace().root({ error: 'boom' })],
    ['failed', 'its only model call failed', trace().chat({ parent: null, error: '429' })],
    ['incomplete', 'a middle span is missing', trace().tool('pay', { parent: 'lost' }).root()],
    ['incomplete', 'a sub-agent never ended', trace().input('Look', { parent: 'lost' }).root()],
  ])('is %s when %s', (status, _, built) => {
    expect(built.turn().status).toBe(status);
  });
});

describe('a model call counts once', () => {
  const id = { 'gen_ai.response.id': 'r1' };
  test.each([
    ['repeated on the root', 1, trace().chat().root({ 'gen_ai.usage.input_tokens': 100 })],
    ['known only from the root', 1, trace().root({ 'gen_ai.usage.input_tokens': 100 })],
    ['nested three deep', 1, trace().chat({ id: 'a' }).chat({ id: 'b', parent: 'a' }).chat({ parent: 'b' }).root()],
    ['with usage on the inner span only', 1, trace().chat({ id: 'a', tokens: [] }).chat({ parent: 'a' }).root()],
    [
      'retried inside one span',
      1,
      trace().chat({ id: 'a' }).chat({ parent: 'a', tokens: [], error: '429' }).chat({ parent: 'a' }).root(),
    ],
    [
      'summed by a span around two',
      2,
      trace()
        .chat({ id: 'a', tokens: [200, 20] })
        .chat({ parent: 'a' })
        .chat({ parent: 'a' })
        .root(),
    ],
    [
      'reported by two libraries under one response id',
      1,
      trace()
        .chat(id)
        .chat({ ...id, scope: 'other' })
        .root(),
    ],
    [
      'reported at once by two libraries',
      1,
      trace()
        .chat({ at: 5 })
        .chat({ at: 6, scope: 'other', ...id })
        .root(),
    ],
    ['beside an equal call of the same library', 2, trace().chat({ at: 5 }).chat({ at: 6 }).root()],
    [
      'from a server that reuses one id',
      2,
      trace()
        .chat({ ...id, tokens: [50, 10] })
        .chat({ ...id, tokens: [150, 10] })
        .root(),
    ],
    [
      'made by a tool inside a streamed call',
      2,
      trace().chat({ id: 'a' }).tool('t', { id: 't', parent: 'a' }).chat({ parent: 't' }).root(),
    ],
  ])('when %s', (_, calls, built) => {
    expect(built.turn().usage).toMatchObject({ modelCalls: calls, inputTokens: calls * 100 });
  });
});

describe('cost', () => {
  test('keeps currencies apart, prefers a reported figure, and counts what is unpriced', () => {
    const turn = trace()
      .chat({ tokens: [1_000_000, 0] })
      .chat({ 'gen_ai.usage.cost': 2 })
      .chat({ 'gen_ai.request.model': 'our-own', 'gen_ai.usage.cost': 0 })
      .tool('sms', { 'decision.cost.amount': '0.5', 'decision.cost.currency': 'cny' })
      .root()
      .turn();
    expect(turn).toMatchObject({ cost: { USD: 2.15, CNY: 0.5 }, unpricedCalls: 1 });
    expect(stepsOf(turn, 'model').map(({ cost }) => cost?.source)).toEqual(['list', 'reported', undefined]);
  });

  test.each([
    [-5, 0],
    [12.4, 12],
    ['25', 25],
    [1e300, 0],
    ['[card:k3j9x2m4qa]', 0],
  ])('reads the token count %j as %i', (count, tokens) => {
    expect(
      trace()
        .chat({ tokens: [count, 1] })
        .root()
        .turn().usage.inputTokens,
    ).toBe(tokens);
  });
});

describe('tool attempts', () => {
  test('tie a verdict, its approval and the tool together, though the approval is reported twice', () => {
    const turn = trace()
      .verdict('escalate', 'pay', { id: 'v', call: 'c1', risk: 'write' })
      .approval(undefined, 'pay', { call: 'c1' })
      .approval('approved', 'pay', { id: 'a', call: 'c1' })
      .tool('pay', { id: 't', call: 'c1', args: { amount: 9 } })
      .memory('write', 'c1')
      .root()
      .turn();
    expect(turn.steps.slice(1, -1)).toMatchObject([
      { id: 'v', toolStepId: 't', approvalStepId: 'a', arguments: '{"amount":9}' },
      { id: 'a', verdictStepId: 'v' },
      { id: 't', verdictStepId: 'v', risk: 'write' },
      { sourceStepId: 't' },
    ]);
  });

  test('with no ids pair by name and arguments, and prefer the call that was let through', () => {
    const verdictsOf = (built) => stepsOf(built.root().turn(), 'tool').map(({ verdictStepId }) => verdictStepId);
    const crossed = trace()
      .verdict('allow', 'get', { id: 'one', args: [1] })
      .verdict('allow', 'get', { id: 'two', args: [2] });
    expect(verdictsOf(crossed.tool('get', { args: [2] }).tool('get', { args: [1] }))).toEqual(['two', 'one']);
    const mixed = trace().verdict('deny', 'get').verdict('allow', 'get', { id: 'yes' });
    expect(verdictsOf(mixed.tool('get', { call: 'own' }))).toEqual(['yes']);
  });

  test('stay apart when a provider gives every call the same id', () => {
    const built = trace()
      .chat({ output: ask(['0', 'get']) })
      .verdict('deny', 'get', { call: '0' });
    built
      .chat({ output: ask(['0', 'get']) })
      .verdict('allow', 'get', { call: '0' })
      .tool('get', { call: '0' });
    expect(stepsOf(built.root().turn(), 'plan').map(({ items }) => items[0].status)).toEqual(['blocked', 'done']);
  });

  test('count once when a framework and its client both report them', () => {
    const built = trace()
      .tool('get', { id: 'outer', call: 'c1' })
      .tool('get', { parent: 'outer', scope: 'mcp', risk: 'read' });
    expect(stepsOf(built.root().turn(), 'tool')).toMatchObject([{ id: 'outer', risk: 'read' }]);
  });

  test('are inferred from messages, keeping the digits of long integers', () => {
    const digits = (value) => JSON.stringify(value).replaceAll('"LONG"', '9223372036854775807');
    const request = ask(['c1', 'get', { id: 'LONG' }]);
    const turn = trace()
      .chat({ 'gen_ai.output.messages': digits([request]) })
      .chat({ 'gen_ai.input.messages': digits([request, reply('c1', ['LONG'])]) })
      .root()
      .turn();
    expect(stepsOf(turn, 'tool')).toMatchObject([
      { inferred: true, arguments: '{"id":9223372036854775807}', result: '[9223372036854775807]' },
    ]);
  });

  test('are inferred by position when messages have no ids, and never for a refused call', () => {
    const request = ask([undefined, 'get'], [undefined, 'pay']);
    const input = [request, reply(undefined, 'found'), reply(undefined, 'refused')];
    const turn = trace().chat({ output: request }).verdict('deny', 'pay').chat({ input }).root().turn();
    expect(kindsOf(turn)).toBe('input model ~plan ~tool verdict model answer');
    expect(stepsOf(turn, 'tool')).toMatchObject([{ name: 'get', result: 'found' }]);
  });
});

describe('a stated plan', () => {
  const items = (...tools) => tools.map((tool, index) => ({ id: `i${index}`, title: `Item ${index}`, tool }));

  test('gets each status from what follows', () => {
    const turn = trace()
      .plan(items('a', 'b', 'c', 'd', 'e', 'f', undefined, undefined))
      .tool('a')
      .tool('b', { error: 'down' })
      .verdict('deny', 'c')
      .verdict('escalate', 'd')
      .tool('e', { 'decision.in_progress': true })
      .tool('z', { 'decision.plan.step_id': 'i7' })
      .root()
      .turn();
    expect(statuses(turn)).toEqual([
      'done',
      'failed',
      'blocked',
      'waiting',
      'running',
      'never_reached',
      'untracked',
      'done',
    ]);
  });

  test('counts a retry, ignores earlier calls, and keeps what was done when it is replaced', () => {
    const built = trace().tool('b').plan(items('a', 'b')).tool('a', { error: 'down' }).tool('a');
    const turn = built.plan(items('a', 'c')).tool('c').root().turn();
    expect([statuses(turn, 0), statuses(turn, 1)]).toEqual([
      ['done', 'never_reached'],
      ['done', 'done'],
    ]);
  });
});

describe('sub-agents', () => {
  const delegating = () =>
    trace()
      .input('Outer question')
      .agent('research', { id: 'sub', parent: 'ask', answer: 'Inner answer', ms: 25 })
      .input('Inner question', { parent: 'sub' })
      .chat({ parent: 'sub', output: say('assistant', 'Inner answer') });

  test('nest, and their text is not the turn’s', () => {
    const turn = delegating().tool('ask', { id: 'ask', at: 15, ms: 40 }).root().turn();
    expect(turn).toMatchObject({ input: 'Outer question', answer: 'Done', agent: 'support' });
    expect(turn.steps.map(({ subAgent }) => subAgent?.name)).toEqual([
      undefined,
      undefined,
      'research',
      'research',
      'research',
      undefined,
    ]);
  });

  test('may be handed the turn, which does what the model asked for', () => {
    const built = trace()
      .chat({ output: ask(['c1', 'transfer_to_billing']) })
      .span('handoff', { 'decision.handoff.to': 'billing' });
    const turn = built.root().turn();
    expect([stepsOf(turn, 'other'), statuses(turn)]).toMatchObject([[{ type: 'handoff', name: 'billing' }], ['done']]);
  });

  test('nest before the spans around them have come', () => {
    const turn = delegating().turn();
    expect(turn).toMatchObject({ status: 'running', input: 'Outer question', answer: null });
    expect(stepsOf(turn, 'model')[0].subAgent).toEqual({ name: 'research', depth: 1 });
  });
});

describe('damaged traces', () => {
  test.each([
    ['1970', 0n, 5n],
    ['2200', nanos(Date.UTC(2200, 0)), nanos(Date.UTC(2200, 0) + 5)],
    ['its end', nanos(START_MS + 5), nanos(START_MS)],
    ['the end of time', nanos(START_MS + 5), 2n ** 64n - 1n],
  ])('a span timed at %s leaves the turn its sound times', (_, startNs, endNs) => {
    const fields = { startNs, endNs };
    const turn = trace().tool('get', { fields }).root().turn();
    expect(turn).toMatchObject({
      startedAt: new Date(START_MS).toISOString(),
      durationMs: 20,
      warnings: ['wrong_clock'],
    });
    expect(trace().root({ fields }).turn().warnings).toEqual(['wrong_clock']);
  });

  test('a cycle of parents loses no step', () => {
    const built = trace()
      .tool('a', { id: 'a', parent: 'b' })
      .tool('b', { id: 'b', parent: 'a' })
      .tool('c', { id: 'c', parent: 'c' });
    expect(kindsOf(built.turn())).toBe('tool tool tool');
  });

  test('a value nested 10,000 deep is survived', () => {
    const deep = `${'['.repeat(10_000)}12345678901234567890${']'.repeat(10_000)}`;
    const output = JSON.stringify([ask(['c1', 'get', 'DEEP'])]).replace('"DEEP"', deep.replace(/\d+/, '1'));
    const turn = trace()
      .chat({ 'gen_ai.input.messages': deep, 'gen_ai.output.messages': output })
      .root()
      .turn({ messages: true });
    expect(stepsOf(turn, 'plan')[0].items).toMatchObject([{ tool: 'get' }]);
  });

  test('spans nested 10,000 deep are all kept', () => {
    const built = trace();
    for (let index = 0; index < 10_000; index++)
      built.tool(`t${index % 2}`, { parent: index ? `span${index - 1}` : 'root' });
    expect(stepsOf(built.root().project().turn, 'tool')).toHaveLength(10_000);
  });
});
