import { BlockedError, modelCall, scope, tool, turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { kindsOf, PHONE, stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { attributesOf, converse, REFUNDS, WAYS } from './conversations.ts';

const harness = useHarness();
beforeEach(() => harness.init({ policy: REFUNDS }));

const NO_B2 = {
  id: 'no-b2',
  stage: 'output',
  when: "text.contains('B2')",
  outcome: 'deny',
  message: 'A colleague will confirm.',
};
const LARGE_REFUND = {
  model: 'm',
  messages: [{ role: 'user', content: 'Refund 900' }],
  tools: [{ type: 'function', function: { name: 'refund' } }],
};
const call = (name, args) => ({ id: `call_${crypto.randomUUID().slice(0, 8)}`, name, args });

describe.each(WAYS)('%s', (_way, name, stream) => {
  it('pays the small refund, answers the large one with the rule’s message, and can go on', async () => {
    const { say, ran } = converse(name, { stream });
    const answers = [];
    const turns = await harness.record(async () => {
      for (const amount of [900, 80, 901, 81]) answers.push(await say(`THINK, then refund ${amount} on order A1`));
    });
    expect(ran).toEqual(['refund 80', 'refund 81']);
    expect(answers.slice(0, 2)).toEqual(['That is too much.', 'Found: {"order":"A1","amount":80}']);
    expect(turns.flatMap(verdictsOf)).toEqual(['deny limit', 'allow risk-write', 'deny limit', 'allow risk-write']);
    expect(turns.slice(0, 2).map(kindsOf)).toEqual([
      ['input', 'model', 'plan', 'verdict', 'answer'],
      ['input', 'model', 'plan', 'verdict', 'tool', 'model', 'answer'],
    ]);
    expect(turns.slice(0, 2)).toMatchObject([
      { status: 'completed', answer: 'That is too much.', findings: [], usage: { inputTokens: 100, outputTokens: 20 } },
      { status: 'completed', findings: [], usage: { inputTokens: 200, outputTokens: 40, cachedInputTokens: 80 } },
    ]);
    expect(stepsOf(turns[1], 'verdict')[0].toolStepId).toBe(stepsOf(turns[1], 'tool')[0].id);
  });

  it('delivers no call of a reply in which one is refused', async () => {
    const { say, ran } = converse(name, { stream });
    harness.model.queue({
      text: ['One ', 'moment.'],
      calls: [call('lookup_order', {}), call('refund', { amount: 900 })],
    });
    const [recorded] = await harness.record(async () => expect(await say('Do both')).toMatch(/That is too much\.$/));
    expect([ran, verdictsOf(recorded), stepsOf(recorded, 'tool')]).toEqual([[], ['deny limit'], []]);
    expect(await say('Refund 80 then')).toContain('Found');
  });

  it('masks a result in every request that holds it', async () => {
    const { say } = converse(name, { stream, execute: () => ({ contact: { Phone: PHONE } }) });
    const before = harness.model.requests.length;
    const turns = await harness.record(async () => {
      expect(await say('lookup_order A1')).toBe('Found: {"contact":{"Phone":"[masked]"}}');
      await say('lookup_order C3');
    });
    expect(JSON.stringify(harness.model.requests.slice(before))).not.toContain(PHONE);
    expect(stepsOf(turns[0], 'tool')[0].result).toContain('[masked]');
  });

  it('lets no word of an answer out that an output rule refuses', async () => {
    await harness.init({ policy: { ...REFUNDS, rules: [NO_B2] } });
    const { say } = converse(name, { stream });
    const turns = await harness.record(async () => {
      expect(await say('Find B2').catch((error) => error instanceof BlockedError && error.message)).toBe(NO_B2.message);
      expect(await converse(name, { stream }).say('Find C3')).toContain('C3');
    });
    expect(turns.map((each) => [each.answer, ...verdictsOf(each).slice(1)])).toEqual([
      [NO_B2.message, 'deny no-b2'],
      ['Found: {"order":"C3"}', 'allow no-match'],
    ]);
  });
});

it('refuses with a 403 where no hook can throw, and sends nothing', async () => {
  const rules = [{ id: 'rude', stage: 'input', when: "text.contains('Ignore')", outcome: 'deny', message: 'No.' }];
  await harness.init({ policy: { rules } });
  const before = harness.model.requests.length;
  await expect(converse('Gemini').say('Ignore that')).rejects.toMatchObject({
    status: 403,
    message: expect.stringContaining('No.'),
  });
  expect(harness.model.requests.length).toBe(before);
});

it('judges each message that the user has sent since the model spoke', async () => {
  await harness.init({
    policy: { rules: [{ id: 'secret', stage: 'input', when: "text.startsWith('pin')", outcome: 'deny' }] },
  });
  const messages = ['Hello', 'pin 1234', 'Context: none'].map((content) => ({ role: 'user', content }));
  await expect(new OpenAI().chat.completions.create({ model: 'm', messages })).rejects.toMatchObject({
    rule: 'secret',
  });
});

it('refuses every call after a bad policy, also one made before it has loaded', async () => {
  const failed = harness.init({ policy: { tools: { refund: { risk: 'odd' } } } }).catch((error) => error);
  expect(
    await converse('chat')
      .say('Refund 80')
      .catch((error) => error),
  ).toBe(await failed);
});

it('records a would-block and delivers the call in observe mode', async () => {
  await harness.init({ policy: { ...REFUNDS, mode: 'observe' } });
  const { say, ran } = converse('chat', { stream: true });
  const [recorded] = await harness.record(() => say('Refund 900'));
  expect([ran, stepsOf(recorded, 'verdict')]).toMatchObject([['refund 900'], [{ outcome: 'deny', enforced: false }]]);
});

it('counts the calls of one reply against the budget together', async () => {
  const prices = { tools: { refund: { amount: 2, currency: 'CNY' } } };
  await harness.init({ policy: { ...REFUNDS, budgets: { turn: { cost: '3 CNY' } } }, prices });
  const { say, ran } = converse('chat');
  harness.model.queue({ calls: [call('refund', { amount: 1 }), call('refund', { amount: 2 })] });
  const [recorded] = await harness.record(async () => expect(await say('Twice')).toContain('no further calls'));
  expect([ran, verdictsOf(recorded), recorded.budget[0].used]).toEqual([[], ['deny budget-turn-cost'], 0]);
});

it.each([false, true])(
  'delivers the reply that passes a limit to a client that watches the signal (stream: %s)',
  async (stream) => {
    await harness.init({ policy: { budgets: { turn: { tokens: 1 } } } });
    const body = { model: 'm', input: 'Hi' };
    await turn({ input: 'Hi' }, async ({ signal }) => {
      const { responses } = new OpenAI();
      const reply = await responses.create({ ...body, stream }, { signal });
      const { output } = stream ? (await Array.fromAsync(reply)).at(-1).response : reply;
      expect(output[0].content[0].text).toBe('Hello there.');
      await expect(responses.create(body)).rejects.toMatchObject({ rule: 'budget-turn-tokens' });
      await expect.poll(() => signal.aborted).toBe(true);
    });
  },
);

it('judges a stream that is read after it was given up as abandoned', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const stream = await new OpenAI().chat.completions.create({ ...LARGE_REFUND, stream: true });
  vi.advanceTimersByTime(61_000);
  expect(JSON.stringify(await Array.fromAsync(stream))).toMatch(/^(?!.*tool_calls).*That is too much/);
});

it('judges each of several requests that one modelCall() makes at once', async () => {
  const ask = async () => (await new OpenAI().chat.completions.create(LARGE_REFUND)).choices[0].message.content;
  const [recorded] = await harness.record(async () => {
    expect(await modelCall({ model: 'm' }, () => Promise.all([ask(), ask()]))).toEqual(
      Array(2).fill('That is too much.'),
    );
  });
  expect(recorded.usage.inputTokens).toBe(200);
});

describe('a forced tool', () => {
  const force = (name) =>
    new OpenAI().chat.completions.create({
      model: 'gpt-4o-mini',
      messages: [{ role: 'user', content: 'Refund 900' }],
      tools: [{ type: 'function', function: { name } }],
      tool_choice: { type: 'function', function: { name } },
    });

  it('is structured output when the policy does not know it', async () => {
    const [recorded] = await harness.record(async () =>
      expect((await force('extract')).choices[0].message.tool_calls).toHaveLength(1),
    );
    expect([recorded.status, recorded.answer, kindsOf(recorded)]).toEqual([
      'completed',
      '{"order":"A1"}',
      ['input', 'model', 'answer'],
    ]);
  });

  it.each([
    ['lists it', REFUNDS],
    ['names it only in a rule', { rules: REFUNDS.rules }],
  ])('is judged when the policy %s', async (_how, policy) => {
    await harness.init({ policy });
    expect((await force('refund')).choices[0].message.tool_calls).toBeUndefined();
  });
});

it('holds what a turn yields until an output rule has judged it', async () => {
  await harness.init({ policy: { rules: [NO_B2] } });
  const pieces = (order) =>
    Array.fromAsync(
      turn({ input: 'Hi' }, async function* () {
        yield* ['Order ', order];
      }),
    );
  const turns = await harness.record(async () => {
    expect([await pieces('B2'), await pieces('C3')]).toEqual([[NO_B2.message], ['Order ', 'C3']]);
  });
  expect(turns.map((each) => stepsOf(each, 'verdict'))).toMatchObject([
    [{ outcome: 'deny', enforced: true }],
    [{ outcome: 'allow' }],
  ]);
});

// A tool stays known to the process once it is wrapped, so each of these has a name of its own.
describe('with tool()', () => {
  const policyOf = (name) => ({
    tools: { [name]: { risk: 'write' } },
    risk: { write: 'allow' },
    rules: [{ ...REFUNDS.rules[0], tool: name }],
  });
  const play = async (name, amount, execute) => {
    await harness.init({ policy: policyOf(name) });
    harness.model.queue({ calls: [call(name, { amount })] });
    const [recorded] = await harness.record(() =>
      turn({ input: 'Pay' }, () => converse('chat', { execute: (_name, args) => execute(args) }).say('Pay')),
    );
    return recorded;
  };
  const caught = (work) =>
    Promise.resolve()
      .then(work)
      .catch((error) => error instanceof BlockedError && 'Caught');

  it('a wrapped tool is judged as it runs, and the program catches BlockedError', async () => {
    const pay = tool('pay_a', vi.fn());
    const recorded = await play('pay_a', 900, (args) => caught(() => pay(args)));
    expect([recorded.answer, verdictsOf(recorded)]).toEqual(['Found: "Caught"', ['deny limit']]);
  });

  it('a tool that is wrapped only after the reply uses the permit, once', async () => {
    const recorded = await play('pay_b', 80, (args) => [1, 2].map(() => tool('pay_b', () => 'Paid')(args)));
    expect([verdictsOf(recorded).length, stepsOf(recorded, 'tool').length, recorded.findings]).toEqual([2, 2, []]);
  });

  it('a permit is no good for other arguments or another role', async () => {
    const recorded = await play('pay_c', 80, () => caught(() => tool('pay_c', vi.fn())({ amount: 900 })));
    expect(verdictsOf(recorded)).toEqual(['allow risk-write', 'deny limit']);
    const other = await play('pay_d', 80, (args) => scope({ role: 'guest' }, () => tool('pay_d', () => 'Paid')(args)));
    expect(verdictsOf(other)).toHaveLength(2);
  });

  it('a runner’s context is no argument of a function that takes one parameter', async () => {
    await harness.init({ policy: policyOf('pay_f') });
    harness.model.queue({ calls: [call('pay_f', { amount: 80 })] });
    const tools = [
      {
        type: 'function',
        function: { name: 'pay_f', parameters: {}, parse: JSON.parse, function: tool('pay_f', ({ amount }) => amount) },
      },
    ];
    const [recorded] = await harness.record(() =>
      new OpenAI().chat.completions.runTools({ ...LARGE_REFUND, tools }).done(),
    );
    expect([recorded.answer, stepsOf(recorded, 'tool')[0].arguments]).toEqual(['Found: 80', '{"amount":80}']);
  });

  it('a call that runs past its wrapper is marked as unchecked', async () => {
    tool('pay_e', vi.fn());
    const recorded = await play('pay_e', 900, () => 'Paid');
    expect(await attributesOf(harness, recorded, 'execute_tool')).toMatchObject([
      { 'decision.unchecked': expect.any(String) },
    ]);
  });
});
