import { once } from 'node:events';
import { createServer } from 'node:http';
import { flush, shutdown, tool, turn } from '@navlog/sdk';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { caught, closedEndpoint, summary, useCollector } from '../guard/harness.ts';
import { DAILY, DAY_MS, newName, policyWith } from './refunds.ts';

const harness = useCollector();
let paid: unknown[];
let user: string;
const refund = tool('refund', async ({ amount, fails = false }) => {
  paid.push(amount);
  if (fails) throw new Error('The bank hung up');
  return 'paid';
});
const play = (work, more = {}) => harness.play(work, { user, ...more });
/** `paid`, or the rule that refused. */
const ask = (amount: unknown, more = {}) =>
  turn({ input: 'Refund', user, ...more }, () => refund({ amount })).catch((error) => error.rule);
const limitsIn = ({ context }) => JSON.parse(context).limits;

/** What the collector has on the user's account, as another guard finds it. */
async function used() {
  await shutdown();
  await harness.guard(policyWith([DAILY]));
  return limitsIn((await play(() => tool('refund', async (_: object) => {})({ amount: 0 }))).verdicts[0])[0].used;
}

beforeEach(() => {
  [paid, user] = [[], newName()];
});

it('lets exactly the limit through, of 50 calls at once in as many sessions', async () => {
  await harness.guard(policyWith([{ ...DAILY, max: 2.1 }]));
  const results = await Promise.all(Array.from({ length: 50 }, () => ask(0.1)));
  expect([paid.length, results.filter((result) => result === 'daily').length]).toEqual([21, 29]);
  expect(await ask(0.1, { user: newName() })).toBe('paid');
});

it('records what was used, and the dashboard counts the interception under the limit', async () => {
  await harness.guard(policyWith([{ ...DAILY, id: 'monthly', window: '30d' }]));
  await ask(400);
  const { result, verdicts, tools } = await play(() => refund({ amount: 150 }));
  expect(result.message).toMatch(/limit of 500 per user in 30d, with 400 already used/);
  expect([summary(verdicts), tools]).toEqual([['deny monthly'], []]);
  expect(limitsIn(verdicts[0])).toEqual([
    { id: 'monthly', per: 'user', windowMs: 30 * DAY_MS, max: 500, used: 400, amount: 150 },
  ]);
  const { rules } = await harness.collector.get('dashboard');
  expect(rules.find(({ name }) => name === 'monthly')).toMatchObject({ deny: 1, escalate: 0 });
});

it.each([-1, undefined, null, 'a lot', Number.NaN])('denies an amount of %s', async (amount) => {
  await harness.guard(policyWith([{ ...DAILY, outcome: 'escalate' }]));
  expect([await ask(amount), paid]).toEqual(['daily', []]);
});

it('keeps a synchronous tool synchronous, unless a limit covers the call', async () => {
  await harness.guard(policyWith([{ ...DAILY, when: 'args.amount > 10' }]));
  const pay = tool('refund', (_: { amount: number }) => 'paid');
  const { result } = await play(() => [pay({ amount: 5 }), pay({ amount: 50 })]);
  expect(result).toEqual(['paid', expect.any(Promise)]);
  expect(await result[1]).toBe('paid');
});

describe('an account', () => {
  it('counts the calls of a session or an agent', async () => {
    const limits = [
      { id: 'twice', tool: 'refund', per: 'session', max: 2 },
      { id: 'thrice', tool: 'refund', per: 'agent', window: '1h', max: 3 },
    ];
    await harness.guard(policyWith(limits), { agent: newName() });
    const results = [];
    for (const session of ['a', 'a', 'a', 'b', 'b']) results.push(await ask(1, { session: user + session }));
    expect(results).toEqual(['paid', 'paid', 'twice', 'paid', 'thrice']);
  });

  it('outlasts a new version, max and window, and is shared with sub-agents', async () => {
    await harness.guard(policyWith([DAILY]));
    await ask(400);
    await harness.guard(policyWith([{ ...DAILY, max: 600, window: '7d' }], { version: 'next' }));
    const { result } = await play(() => ask(201, { agent: 'billing' }));
    expect([result, await ask(200)]).toEqual(['daily', 'paid']);
  });

  it('is not that of another environment', async () => {
    await harness.guard(policyWith([DAILY]));
    await ask(400);
    await harness.guard(policyWith([DAILY]), { environment: 'staging' });
    expect(await ask(400)).toBe('paid');
  });

  it.each([{ per: 'user' }, { per: 'session' }])('is common to all agents with %o', async (more) => {
    await harness.guard(policyWith([{ ...DAILY, ...more }]));
    await ask(400, { session: user });
    await harness.guard(policyWith([{ ...DAILY, ...more }]), { agent: 'another' });
    expect(await ask(400, { session: user })).toBe('daily');
  });

  it("goes by the collector's clock, unless the application has its own", async () => {
    await harness.guard(policyWith([DAILY]));
    await ask(1);
    expect(harness.requests.at(-1).body).not.toHaveProperty('at');
    let nowMs = Date.now() - 20 * DAY_MS;
    await harness.guard(policyWith([DAILY]), { clock: () => nowMs });
    const results = [];
    for (const stepMs of [0, DAY_MS - 1, 1]) {
      nowMs += stepMs;
      results.push(await ask(400));
    }
    expect(results).toEqual(['paid', 'daily', 'paid']);
  });
});

describe('a call takes no share', () => {
  const large = { id: 'large', tool: 'refund', when: 'args.amount > 300', outcome: 'deny' };
  it.each([
    ['a rule', policyWith([DAILY], { rules: [large] }), 'large'],
    ['another limit', policyWith([DAILY, { ...DAILY, id: 'tight', max: 300 }]), 'tight'],
    ['a budget', policyWith([DAILY], { budgets: { turn: { tool_calls: 0 } } }), 'budget-turn-tool-calls'],
    ['shadow mode', policyWith([DAILY], { mode: 'shadow' }), 'shadow-mode'],
  ])('when %s refuses it', async (_, policy, rule) => {
    await harness.guard(policy);
    const { result } = await play(() => refund({ amount: 400 }).catch((error) => error.rule));
    expect([result?.rule ?? result, paid, await used()]).toEqual([rule, [], 0]);
  });

  it('when a budget runs out while it reserves', async () => {
    await harness.guard(policyWith([DAILY], { budgets: { turn: { tool_calls: 1 } } }));
    await play(() => Promise.allSettled([refund({ amount: 200 }), refund({ amount: 200 })]));
    expect([paid, await used()]).toEqual([[200], 200]);
  });

  it('when its arguments change while it reserves', async () => {
    await harness.guard(policyWith([DAILY]));
    const args = { amount: 1 };
    const { verdicts } = await play(() => Promise.all([refund(args), Object.assign(args, { amount: 900 })]));
    expect([summary(verdicts), paid, await used()]).toEqual([['deny arguments-changed'], [], 0]);
  });
});

it('keeps the share of a tool that throws or times out', async () => {
  await harness.guard(policyWith([DAILY], { tools: { refund: { risk: 'write', timeout: '20ms' } } }));
  await play(() => refund({ amount: 100, fails: true }));
  const { result } = await play(() => tool('refund', (_: object) => new Promise(() => {}))({ amount: 30 }));
  expect([result.rule, await used()]).toEqual(['budget-tool-timeout', 130]);
});

describe('with trouble on the way to the collector', () => {
  it('a lost answer counts once', async () => {
    await harness.guard(policyWith([DAILY]));
    harness.loseAnswerTo = '/reservations';
    expect([await ask(400), await used()]).toEqual(['paid', 400]);
  });

  it('nobody listening denies, and says why', async () => {
    await harness.guard(policyWith([{ ...DAILY, outcome: 'escalate' }]), { endpoint: await closedEndpoint() });
    const error = await caught(turn({ user }, () => refund({ amount: 1 })));
    expect([error.outcome, error.reason, paid]).toEqual([
      'deny',
      'The limit daily could not be checked: the collector could not be reached',
      [],
    ]);
  });

  /** A relay that passes every request on, and spoils the answers to reservations. */
  async function spoilAnswers(status: number, text = '') {
    const relay = createServer(async (request, response) => {
      const { method, url = '', headers } = request;
      const body = Buffer.concat(await request.toArray());
      const init = { method, body, headers: { 'content-type': headers['content-type'] ?? '' } };
      const answer = await fetch(harness.collector.url + url, init);
      if (url.endsWith('/reservations')) response.writeHead(status).end(text);
      else response.writeHead(answer.status).end(Buffer.from(await answer.arrayBuffer()));
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void relay.close().closeAllConnections());
    return `http://127.0.0.1:${relay.address().port}`;
  }

  it.each([
    [504, '', 'the collector answered 504'],
    [403, '', 'the collector answered 403'],
    [200, '{"granted":false,"used":[["0"]]}', "the collector's answer was not understood"],
  ])('a grant that comes back as %i %s denies, and is given back', async (status, text, cause) => {
    await harness.guard(policyWith([DAILY]), { endpoint: await spoilAnswers(status, text) });
    const { result } = await play(() => refund({ amount: 400 }));
    expect([result.reason, paid, await used()]).toEqual([`The limit daily could not be checked: ${cause}`, [], 0]);
  });

  it('a give-back that could not be sent goes with the next reservation', async () => {
    await harness.guard(policyWith([DAILY], { budgets: { turn: { tool_calls: 1 } } }));
    harness.dropRequestsTo = '/releases';
    await play(() => Promise.allSettled([refund({ amount: 200 }), refund({ amount: 200 })]));
    expect(await ask(300)).toBe('paid');
    harness.dropRequestsTo = undefined;
  });
});

describe('in observe mode', () => {
  const policy = policyWith([DAILY], { mode: 'observe' });

  it('every call runs and counts, and those over the limit are would-blocks', async () => {
    await harness.guard(policy);
    const { verdicts } = await play(async () => {
      for (const amount of [400, 150, -5]) await refund({ amount });
    });
    expect(summary(verdicts)).toEqual(['allow risk-write', 'would deny daily', 'would deny daily']);
    expect([paid, await used()]).toEqual([[400, 150, -5], 550]);
  });

  it('a call that ran during an outage is counted afterwards', async () => {
    await harness.guard(policy);
    harness.dropRequestsTo = '/reservations';
    expect(await ask(400)).toBe('paid');
    await flush();
    harness.dropRequestsTo = undefined;
    expect(await used()).toBe(400);
  });
});
