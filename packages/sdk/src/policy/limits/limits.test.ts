import { describe, expect, test } from 'vitest';
import { judge } from '../../guard/judge.ts';
import {
  applyLimits,
  claimsOf,
  enforceLimits,
  evaluate,
  Ledger,
  parsePolicy,
  replayVerdict,
  usesOf,
} from '../index.ts';

const HOUR = 3_600_000;
const CONTEXT = { time: '2027-01-01T00:00:00Z', user: { id: 'u-1' }, session: 's-1', agent: 'shop' };
const DAILY = { id: 'daily', tool: 'refund', sum: 'args.amount', per: 'user', window: '24h', max: 500 };
const MARKER = '[phone:abcde12345]';

const policyWith = (limit, rest = {}) =>
  parsePolicy({ tools: { '*': { risk: 'read' } }, limits: [{ ...DAILY, ...limit }], ...rest });
const call = (args, context = {}, tool = 'refund') => ({
  stage: 'tool',
  tool,
  args,
  context: { ...CONTEXT, ...context },
});

/** Judges calls in turn, counting those that are allowed or may have been. */
function runner(policy, options = {}) {
  const ledger = new Ledger();
  return (facts, atMs = 0) => {
    const claimed = claimsOf(policy, facts, options);
    const decision = applyLimits(evaluate(policy, facts, options), claimed, ledger.used(claimed, atMs));
    if (['allow', 'undetermined'].includes(decision.outcome))
      ledger.add(claimed, atMs, { maybe: decision.outcome === 'undetermined' });
    return decision;
  };
}

function outcomes(limit, amounts, options) {
  const run = runner(policyWith(limit), options);
  return amounts.map((amount) => run(call({ amount })).outcome);
}

describe('amounts', () => {
  test('a total may reach its limit exactly, and a refused call takes nothing', () => {
    expect(outcomes({ max: 0.3 }, [0.1, 0.3, '0.2', 0, 1e-30])).toEqual(['allow', 'deny', 'allow', 'allow', 'deny']);
  });

  test.each([
    ['args.a', { a: '1,200.50' }, '1200.5'],
    ['args.a', { a: ' １２ ' }, '12'],
    ['args.a', { a: '.5' }, '0.5'],
    ['args.a', { a: '123456789012.123456789' }, '123456789012.123456789'],
    ['args.a', { a: 0.1 + 0.2 }, '0.3'],
    ['args.a', { a: 1e-7 }, '0.0000001'],
    ['args.a', { a: -0 }, '0'],
    ['args.a * 3', { a: 19.9 }, '59.7'],
    ['args.a + args.b', { a: '1', b: '2' }, '3'],
    ['args.a - args.b', { a: 1000000.1, b: 1000000 }, '0.1'],
    ['int(args.a) / 100', { a: 250 }, '2.5'],
    ['size(args.a)', { a: [1, 2] }, '2'],
    ['has(args.a) ? args.a : 0', {}, '0'],
  ])('%s of %j is %s', (sum, args, amount) => {
    expect(claimsOf(policyWith({ sum }), call(args)).claims).toMatchObject([{ amount, holder: 'u-1', max: '500' }]);
  });

  test.each([
    [{ amount: -1 }, 'the amount is negative'],
    [{ amount: '-0.01' }, 'the amount is negative'],
    [{}, 'args.amount is missing'],
    [{ amount: 4111111111111111n }, 'the amount is a trillion or more'],
    [{ amount: 1e308 }, 'the amount is a trillion or more'],
    ...[Number.NaN, Infinity, null, true, '', ' ', '.', '+', 'NaN', '0x10', '1,5', '九百', [1], { n: 1 }].map(
      (amount) => [{ amount }, 'the amount is not a number'],
    ),
  ])('%o denies, though the limit only escalates', (args, why) => {
    expect(runner(policyWith({ outcome: 'escalate', message: 'Wait' }))(call(args))).toMatchObject({
      outcome: 'deny',
      rule: 'daily',
      category: 'policy-error',
      reason: `The limit daily could not be evaluated: ${why}`,
      message: undefined,
    });
  });
});

describe('totals', () => {
  test.each([[{}], [{ id: '' }], [{ id: null }], [undefined]])('the user %j denies', (user) => {
    expect(runner(policyWith({}))(call({ amount: 1 }, { user })).reason).toMatch(/the turn has no user$/);
  });

  test.each([
    ['user', { session: 's-2', agent: 'other' }, { user: { id: 'u-2' } }],
    ['session', { user: { id: 'u-2' }, agent: 'other' }, { session: 's-2' }],
    ['agent', { user: { id: 'u-2' }, session: 's-2' }, { agent: 'other' }],
    ['user', {}, { environment: 'staging' }],
  ])('a limit per %s is shared with %j and not with %j', (per, same, other) => {
    const run = runner(policyWith({ per }));
    const seen = [{}, same, other].map((context) => run(call({ amount: 300 }, context)).outcome);
    expect(seen).toEqual(['allow', 'deny', 'allow']);
  });

  test('the window slides, and a session with none keeps its total', () => {
    const at = (limit, hours) => {
      const run = runner(policyWith(limit));
      return hours.map((hour) => run(call({ amount: 250 }), hour * HOUR).outcome).join(' ');
    };
    expect(at({}, [0, 12, 23.9, 24, 30, 36])).toBe('allow allow deny allow deny allow');
    expect(at({ per: 'session', window: undefined }, [0, 12, 1000])).toBe('allow allow deny');
  });

  test('among many users who come and go, each total is the sum of its window', () => {
    const run = runner(policyWith({}));
    const taken = [];
    for (let n = 0; n < 2000; n++) {
      const [id, amount, atMs] = [`u-${(n >> 5) + ((n * n) % 7)}`, (n * 37) % 300, (n * HOUR) / 2];
      const own = taken.filter((each) => each.id === id && each.atMs > atMs - 24 * HOUR);
      const fits = own.reduce((sum, each) => sum + each.amount, amount) <= 500;
      expect(run(call({ amount }, { user: { id } }), atMs).outcome).toBe(fits ? 'allow' : 'deny');
      if (fits) taken.push({ id, amount, atMs });
    }
  });

  test('with no sum, the calls of every covered tool are counted together', () => {
    const run = runner(policyWith({ tool: ['send_*', 'post'], sum: undefined, max: 2, when: '!has(args.draft)' }));
    const calls = [['send_mail'], ['refund'], ['post', { draft: true }], ['post'], ['send_sms']];
    const decisions = calls.map(([tool, args = {}]) => run(call(args, {}, tool)));
    expect(decisions.map(({ outcome }) => outcome)).toEqual(['allow', 'allow', 'allow', 'allow', 'deny']);
    expect(decisions[4].reason).toBe(
      'This call would go over the limit of 2 calls per user in 24h, with 2 already used',
    );
  });

  test("an environment's limit replaces one with its id, and adds others", () => {
    const limits = [
      { ...DAILY, max: 50 },
      { id: 'few', per: 'session', max: 3 },
    ];
    const policy = policyWith({}, { environments: { trial: { limits } } });
    const maxes = (environment) => claimsOf(policy, call({ amount: 1 }, { environment })).claims.map(({ max }) => max);
    expect([maxes('trial'), maxes('production')]).toEqual([['50', '3'], ['500']]);
  });
});

describe('the decision', () => {
  test.each([
    ['allow', 'escalate', 'escalate', 'daily'],
    ['escalate', 'escalate', 'escalate', 'r'],
    ['escalate', 'deny', 'deny', 'daily'],
    ['deny', 'escalate', 'deny', 'r'],
  ])('a rule that says %s and a limit that says %s give %s', (byRule, byLimit, outcome, rule) => {
    const run = runner(policyWith({ outcome: byLimit }, { rules: [{ id: 'r', outcome: byRule }] }));
    expect(run(call({ amount: 501 }))).toMatchObject({ outcome, rule });
    expect(run(call({ amount: 1 }))).toMatchObject({ outcome: byRule, rule: 'r' });
  });

  test("a limit's own words stand in for the default of a risk", () => {
    const words = { reason: 'Too much', category: 'money', message: 'Ask a person' };
    const run = runner(policyWith({ outcome: 'escalate', ...words }, { risk: { read: 'escalate' } }));
    expect(run(call({ amount: 501 }))).toMatchObject({ outcome: 'escalate', rule: 'daily', risk: 'read', ...words });
  });

  test("a limit's condition may call the application, and denies if that was not asked", async () => {
    const policy = policyWith({ when: '!isVip(user.id)' });
    const facts = call({ amount: 501 });
    expect(enforceLimits(evaluate(policy, facts), claimsOf(policy, facts), []).outcome).toBe('deny');
    const decision = await judge({ policy, halts: [], options: { functions: { isVip: async () => true } } }, facts);
    expect(enforceLimits(decision, claimsOf(policy, facts), []).outcome).toBe('allow');
  });
});

describe('in a replay', () => {
  const replay = { replay: true };

  test('a hidden amount leaves its call open, and later ones that the known total does not settle', () => {
    expect(outcomes({}, [400, MARKER, 50, 200], replay)).toEqual(['allow', 'undetermined', 'undetermined', 'deny']);
    expect(runner(policyWith({}), replay)(call(undefined)).reason).toBe(
      'The limit daily is undetermined: it needs a value that was not recorded',
    );
  });

  test('a limit that may not cover a call matters only once the call would not fit', () => {
    const run = runner(policyWith({ when: "!args.to.endsWith('00')", outcome: 'escalate' }), replay);
    const judged = [200, 300, 1].map((amount) => run(call({ to: MARKER, amount })));
    expect(judged.map(({ outcome, possible }) => possible ?? outcome)).toEqual([
      'allow',
      'allow',
      ['allow', 'escalate'],
    ]);
  });

  test('a bad amount denies if the limit covers it, and so takes no share', () => {
    const run = runner(policyWith({ when: "!args.to.endsWith('00')", outcome: 'escalate' }), replay);
    expect(run(call({ to: MARKER })).possible).toEqual(['allow', 'deny']);
    expect(run(call({ to: 'A1', amount: 500 })).outcome).toBe('allow');
  });

  test('the doubt ends with the window, and touches no other user', () => {
    const run = runner(policyWith({}), replay);
    run(call({ amount: MARKER }));
    expect(run(call({ amount: 1 }, { user: { id: MARKER } })).outcome).toBe('allow');
    expect(run(call({ amount: 1 }), 24 * HOUR).outcome).toBe('allow');
  });

  test("a withheld user's share may be anyone's", () => {
    const run = runner(policyWith({}), replay);
    expect(run(call({ amount: 300 }, { user: { id: '[withheld]' } })).outcome).toBe('undetermined');
    expect([200, 1].map((amount) => run(call({ amount })).outcome)).toEqual(['allow', 'undetermined']);
  });

  test('a stored verdict is judged by the total that it recorded', () => {
    const { claims } = claimsOf(policyWith({}), call({ amount: 100 }));
    const limits = usesOf(claims, ['450.5']);
    expect(limits).toEqual([{ id: 'daily', per: 'user', windowMs: 24 * HOUR, max: 500, used: 450.5, amount: 100 }]);
    const context = JSON.stringify({ ...CONTEXT, limits });
    const record = { stage: 'tool', tool: 'refund', arguments: '{"amount":100}', context, fallback: CONTEXT };
    const seen = [{}, { max: 550.5 }, { window: '1h' }].map(
      (limit) => replayVerdict(policyWith(limit), record).outcome,
    );
    expect(seen).toEqual(['deny', 'allow', 'undetermined']);
  });
});
