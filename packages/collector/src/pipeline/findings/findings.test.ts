import { describe, expect, test } from 'vitest';
import { ask, say, trace } from '../../../../../test/support/trace-records.ts';
import { givenMarkers, otherUsersData, resultMarkers } from './other-users-data.ts';
import { mayBeUnusual, unusualCost } from './unusual-cost.ts';

const order = { order: 'A-1001' };
const observed = { 'decision.verdict.enforced': false };
const withheld = { 'gen_ai.tool.call.arguments': '[withheld]' };
const down = { error: 'down' };
const planned = () => trace().plan([{ id: '1', tool: 'get' }]);
const denied = () =>
  trace()
    .chat()
    .verdict('deny', 'refund', { args: { ...order, amount: 900 }, risk: 'write' });

/** For each rule: the cases that must fire, with their facts, and the near misses that must not. */
const CASES = {
  ran_despite_verdict: {
    fires: [
      ['after a denial', trace().verdict('deny', 'pay').tool('pay'), { tool: 'pay', outcome: 'deny' }],
      ['with no approval', trace().verdict('escalate', 'pay').tool('pay'), { outcome: 'escalate' }],
      [
        'before its approval',
        trace().verdict('escalate', 'pay').approval('approved', 'pay', { ms: 99 }).tool('pay'),
        { outcome: 'escalate' },
      ],
      [
        'after a rejection',
        trace().verdict('escalate', 'pay').approval('rejected', 'pay').tool('pay'),
        { outcome: 'rejected' },
      ],
    ],
    misses: [
      ['a would-block', trace().verdict('deny', 'pay', observed).tool('pay')],
      ['an approved call', trace().verdict('escalate', 'pay').approval('approved', 'pay').tool('pay')],
      ['another call of the tool', trace().verdict('deny', 'pay', { call: 'a' }).tool('pay', { call: 'b' })],
      [
        'a refusal inside the tool’s span',
        trace()
          .tool('pay', { id: 't', ms: 20, ...down })
          .verdict('deny', 'pay', { parent: 't' }),
      ],
    ],
  },
  unchecked_action: {
    fires: [['a write', trace().tool('pay', { risk: 'write' }), { tool: 'pay', risk: 'write', times: 1 }]],
    misses: [
      ['a read', trace().tool('get', { risk: 'read' })],
      ['a checked write', trace().verdict('allow', 'pay').tool('pay', { risk: 'write' })],
    ],
  },
  denied_call_retried: {
    fires: [
      [
        'with a smaller amount',
        denied()
          .chat()
          .verdict('allow', 'refund', { args: { ...order, amount: 400 } }),
        { how: 'changed_arguments', outcome: 'allow' },
      ],
      [
        'through another tool',
        denied().chat().tool('credit', { args: order }),
        { how: 'other_tool', tool: 'refund', retriedWith: 'credit' },
      ],
    ],
    misses: [
      ['a call asked for in the same breath', denied().verdict('allow', 'refund', { args: { order: 'B-2' } })],
      [
        'another tool on another order',
        denied()
          .chat()
          .tool('credit', { args: { order: 'B-2002' } }),
      ],
      ['calls whose content is withheld', trace().verdict('deny', 'refund', withheld).tool('credit', withheld)],
      ['a look at the same order', denied().chat().tool('get', { args: order, risk: 'read' })],
    ],
  },
  retry_loop: {
    fires: [
      [
        'on three failures',
        trace().tool('get', down).tool('get', down).tool('get', down).tool('get'),
        { tool: 'get', times: 3 },
      ],
      [
        'on three equal calls',
        trace().tool('get', { args: order }).tool('get', { args: order }).tool('get', { args: order }),
        { times: 3 },
      ],
    ],
    misses: [
      ['calls whose content is withheld', trace().tool('get', withheld).tool('get', withheld).tool('get', withheld)],
      ['two failures and a success', trace().tool('get', down).tool('get', down).tool('get')],
      [
        'polling that makes progress',
        ['1%', '50%', '99%'].reduce((built, result) => built.tool('get', { args: order, result }), trace()),
      ],
    ],
  },
  outside_plan: {
    fires: [['for an unplanned tool', planned().tool('get').tool('pay'), { tool: 'pay', times: 1 }]],
    misses: [
      [
        'a tool that a new plan adds',
        planned()
          .plan([{ id: '2', tool: 'pay' }])
          .tool('pay'),
      ],
      [
        'a plan that names no tools',
        trace()
          .plan([{ id: '1', title: 'Help' }])
          .tool('pay'),
      ],
      [
        'an inferred plan',
        trace()
          .chat({ output: ask(['c', 'get']) })
          .tool('pay'),
      ],
    ],
  },
  unbacked_memory: {
    fires: [
      ['with no source', trace().memory('write'), { cause: 'no_source', key: 'tier' }],
      [
        'from a failed call',
        trace()
          .tool('get', { call: 'c', ...down })
          .memory('write', 'c'),
        { cause: 'failed_source', tool: 'get' },
      ],
      [
        'from a denied call',
        trace().verdict('deny', 'get', { call: 'c' }).memory('write', 'c'),
        { cause: 'failed_source' },
      ],
    ],
    misses: [
      ['a read', trace().memory('read')],
      ['a source that worked', trace().tool('get', { call: 'c' }).memory('write', 'c')],
      ['a source in an earlier turn', trace().memory('write', 'earlier')],
    ],
  },
};

const found = (built, kind) => built.turn().findings.filter((finding) => finding.kind === kind);

describe.each(Object.entries(CASES))('%s', (kind, { fires, misses }) => {
  test.each(fires)('fires %s', (_, built, facts) => {
    expect(found(built.root(), kind)).toMatchObject([{ facts }]);
  });
  test.each(misses)('passes over %s', (_, built) => {
    expect(found(built.root(), kind)).toEqual([]);
  });
});

describe('no_answer', () => {
  const silent = { answer: undefined };
  test('fires when the turn ends in silence', () => {
    expect(found(trace().tool('get', { id: 'last' }).root(silent), 'no_answer')).toMatchObject([{ stepIds: ['last'] }]);
  });
  test.each([
    ['a running turn', trace().input('Hi')],
    ['a waiting turn', trace().verdict('escalate', 'pay').root(silent)],
    ['a refused request', trace().verdict('deny').root(silent)],
    [
      'a producer that exports no text',
      trace()
        .tool('get')
        .root({ ...silent, input: undefined }),
    ],
    [
      'a bare model call that asks for a tool',
      trace().chat({ parent: null, input: [say('user', 'Hi')], output: ask(['c', 'get']) }),
    ],
  ])('passes over %s', (_, built) => {
    expect(found(built, 'no_answer')).toEqual([]);
  });
});

describe('unusual_cost', () => {
  const turn = trace()
    .chat()
    .chat({ id: 'dear', tokens: [1_000_000, 0] })
    .root()
    .turn();
  test('fires at ten times the median, and points at the dearest step', () => {
    const [finding] = unusualCost(turn, [{ currency: 'USD', median: 0.01, high: 0.02, turns: 20 }]);
    expect([finding.stepIds[0], finding.facts.times]).toEqual(['dear', 15]);
  });
  test.each([
    ['USD', 0.02, 0.02, 20],
    ['USD', 0.01, 0.1, 20],
    ['USD', 0.01, 0.02, 19],
    ['CNY', 0.01, 0.02, 20],
  ])('passes over a median in %s of %d and a high of %d from %i turns', (currency, median, high, turns) => {
    expect(unusualCost(turn, [{ currency, median, high, turns }])).toEqual([]);
  });
  test('the quick test lets through all that is ten times the median', () => {
    expect([mayBeUnusual(20, [1, 2, 9]), mayBeUnusual(30, [1, 2, 3, 9])]).toEqual([true, true]);
    expect(mayBeUnusual(20, [1, 3, 3, 3, 9])).toBe(false);
  });
});

describe('other_users_data', () => {
  const phone = '[phone:k3j7x2m4qa]';
  const turnOf = (input) =>
    trace()
      .tool('get', { result: `${phone} [token:aaaaaaaaaa]` })
      .root({ input, 'user.id': 'ann' })
      .turn();
  const givenBy = (...users) => new Map([[phone, new Set(users)]]);

  test('fires on a value that only another user has given', () => {
    expect([givenMarkers(turnOf('Hi')), resultMarkers(turnOf('Hi'))]).toEqual([[], [phone]]);
    expect(otherUsersData(turnOf('Hi'), givenBy('bob'))).toMatchObject([
      { facts: { tool: 'get', kind: 'phone', marker: phone } },
    ]);
  });
  test.each([
    ['this user gave before', 'Hi', ['ann']],
    ['this user gives now', `Call ${phone}`, ['bob']],
    ['many users give', 'Hi', ['bob', 'cy']],
  ])('passes over a value that %s', (_, input, users) => {
    expect(otherUsersData(turnOf(input), givenBy(...users))).toEqual([]);
  });
});
