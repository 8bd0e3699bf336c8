import { describe, expect, test } from 'vitest';
import { ask, reply, trace } from '../../../../../test/support/trace-records.ts';
import { decodeFacts, encodeFacts } from '../../store/format/facts-codec.ts';
import { factsOf } from './facts-of.ts';

/** The turn's response time, and the times of each model and tool, as they are read back from a store. */
function timesOf(builder) {
  const { responseMs, calls } = decodeFacts(encodeFacts(factsOf(builder.turn())));
  const byName = calls.map(({ kind, name, timesMs = [] }) => [kind === 'model' ? 'model' : name, timesMs]);
  return { turn: responseMs, ...Object.fromEntries(byName) };
}

const RUNNING = { 'decision.in_progress': true };
const call = 'call-1';
const asked = () => trace().chat({ at: 0, ms: 1000 }).verdict('escalate', 'pay', { call, at: 1000, ms: 0 });
const approved = () => asked().approval('approved', 'pay', { call, at: 1000, ms: 60_000 });

describe('what is measured', () => {
  test.each([
    [
      'each call, failed ones too',
      trace()
        .chat({ at: 0, ms: 700 })
        .tool('get', { at: 700, ms: 30, error: 'down' })
        .chat({ at: 730, ms: 250 })
        .root({ ms: 1000 }),
      { turn: 1000, model: [700, 250], get: [30] },
    ],
    ['a failed turn', trace().root({ ms: 30_000, error: 'timeout' }), { turn: 30_000 }],
    [
      'a tool that ran despite its verdict',
      trace().verdict('deny', 'pay').tool('pay', { ms: 40 }).root({ ms: 90 }),
      { turn: 90, pay: [40] },
    ],
  ])('%s', (_, builder, times) => expect(timesOf(builder)).toEqual(times));
});

describe('waiting for a person', () => {
  test.each([
    [
      'is left out of the turn',
      approved().tool('pay', { call, at: 61_000, ms: 500 }).root({ ms: 61_500 }),
      { turn: 1500, model: [1000], pay: [500] },
    ],
    [
      'is left out of the tool that it held up',
      approved().tool('pay', { call, at: 990, ms: 60_510 }).root({ ms: 61_500 }),
      { turn: 1500, model: [1000], pay: [510] },
    ],
    [
      'is timed from the question when only the answer was recorded',
      asked().approval('approved', 'pay', { call, at: 61_000, ms: 0 }).root({ ms: 61_500 }),
      { turn: 1500, model: [1000] },
    ],
    [
      'counts once when two people are asked together',
      approved()
        .verdict('escalate', 'ship', { call: 'call-2', at: 1000, ms: 0 })
        .approval('rejected', 'ship', { call: 'call-2', at: 1000, ms: 20_000 })
        .root({ ms: 61_500 }),
      { turn: 1500, model: [1000] },
    ],
    [
      'takes nothing from work that goes on meanwhile',
      approved().tool('build', { call: 'call-2', at: 900, ms: 70_000 }).root({ ms: 71_000 }),
      { turn: 71_000, model: [1000], build: [70_000] },
    ],
    [
      'is left out of a tool whose sub-agent asks',
      trace()
        .tool('delegate', { id: 'outer', call: 'call-0', at: 0, ms: 62_000 })
        .agent('billing', { id: 'sub', parent: 'outer', at: 10, ms: 61_900 })
        .verdict('escalate', 'pay', { parent: 'sub', call, at: 1000, ms: 0 })
        .approval('rejected', 'pay', { parent: 'sub', call, at: 1000, ms: 60_000 })
        .root({ ms: 62_000 }),
      { turn: 2000, delegate: [2000] },
    ],
    [
      'that ended before the turn began takes nothing',
      trace().approval('approved', 'pay', { call, at: 0, ms: 0 }).tool('pay', { call, ms: 500 }).root({ ms: 600 }),
      { turn: 600, pay: [500] },
    ],
  ])('%s', (_, builder, times) => expect(timesOf(builder)).toEqual(times));
});

describe('what is not known is not zero', () => {
  test.each([
    ['a running turn and call', trace().chat().tool('get', RUNNING).root(RUNNING), { model: [5], get: [] }],
    ['a waiting turn', asked().root({ ms: 2000 }), { model: [1000] }],
    ['a turn with missing spans', trace().tool('get'), { get: [5] }],
    ['a wrong clock', trace().tool('get', { ms: -5 }).root(), { get: [] }],
    [
      'a wait that was written down afterwards',
      trace()
        .verdict('escalate', 'pay', { call, at: 60_000, ms: 0 })
        .approval('approved', 'pay', { call, at: 60_000, ms: 0 })
        .tool('pay', { call, at: 0, ms: 61_000 })
        .root({ ms: 61_000 }),
      { pay: [] },
    ],
  ])('%s', (_, builder, times) => expect(timesOf(builder)).toEqual({ turn: null, ...times }));

  test.each([
    ['a span of no length', trace().tool('pay', { ms: 0 })],
    ['a call stopped inside its span', trace().tool('pay', { call, ms: 30 }).verdict('deny', 'pay', { call })],
    [
      'a call that failed on its denial',
      trace().verdict('deny', 'pay', { call }).tool('pay', { call, error: 'denied' }),
    ],
    [
      'a call that only messages show',
      trace()
        .chat({ output: ask([call, 'pay']) })
        .chat({ input: [ask([call, 'pay']), reply(call, 'ok')] }),
    ],
  ])('%s', (_, builder) => expect(timesOf(builder.root({ ms: 90 }))).toMatchObject({ turn: 90, pay: [] }));

  test('a model call that was refused at the door', () => {
    const refused = trace()
      .chat({ at: 0, ms: 20, tokens: [], error: '403' })
      .verdict('deny', undefined, { at: 5, 'decision.verdict.stage': 'input' });
    expect(timesOf(refused.root({ ms: 90 }))).toEqual({ turn: 90, model: [] });
  });
});

test.each([
  [300, 1100],
  [1100, null],
])('%d calls that all wait at once give their turn the time %s', (count, turn) => {
  const builder = trace();
  for (let n = 0; n < count; n++)
    builder
      .tool('pay', { call: `call-${n}`, at: 0, ms: 61_000 })
      .approval('approved', 'pay', { call: `call-${n}`, at: 100, ms: 60_000, 'decision.approval.id': `${n}` });
  const times = timesOf(builder.root({ ms: 61_100 }));
  expect(times).toEqual({ turn, pay: turn === null ? [] : Array(count).fill(1000) });
});

test('facts stored with no times give the duration of a turn that asked nobody, and nothing else', () => {
  const stored = (checks: string) =>
    decodeFacts(`["support",null,null,"completed",900,1,1,"ia",[],${checks},[["model","m",2,"USD",0.1]]]`);
  expect(stored('[["deny",1]]')).toMatchObject({ responseMs: 900, checks: [{ stake: null }] });
  expect(stored('[]').calls[0]).not.toHaveProperty('timesMs');
  expect(stored('[["escalate",1,null,null,null,null,null,null,"approved",800]]').responseMs).toBeNull();
});
