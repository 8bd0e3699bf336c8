import { setTimeout as sleep } from 'node:timers/promises';
import { resume, scope, turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { describe, expect, it, vi } from 'vitest';
import { stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { converse, REFUNDS, WAYS } from './conversations.ts';

const harness = useHarness();
const policy = { ...REFUNDS, rules: [{ ...REFUNDS.rules[0], outcome: 'escalate' }] };
const tools = [{ type: 'function', function: { name: 'refund' } }];
const BODY = { model: 'gpt-4o-mini', messages: [{ role: 'user', content: 'Refund 900' }], tools };

/** An approver who answers when the test says so. */
async function slowApprover() {
  const decision = Promise.withResolvers();
  const approve = vi.fn(() => decision.promise);
  await harness.init({ policy, approve });
  return {
    approve,
    decide: (approved) => decision.resolve({ approved }),
    asked: (times = 1) => vi.waitFor(() => expect(approve).toHaveBeenCalledTimes(times), 15_000),
  };
}

describe.each(WAYS)('%s', (_way, name, stream) => {
  it('waits for a person before the application sees the call', async () => {
    await harness.init({
      policy,
      approve: ({ arguments: { amount } }) => ({ approved: amount === 900, comment: 'Checked.' }),
    });
    const { say, ran } = converse(name, { stream });
    const turns = await harness.record(async () => {
      await say('Refund 900');
      expect(await say('Refund 901')).toBe('A person rejected this call of refund. Checked.');
    });
    expect(ran).toEqual(['refund 900']);
    expect(
      turns.map((each) => [stepsOf(each, 'approval')[0].outcome, stepsOf(each, 'tool').length, each.findings]),
    ).toEqual([
      ['approved', 1, []],
      ['rejected', 0, []],
    ]);
  });
});

it.each(['chat', 'Anthropic'])(
  'a wait outlasts the timeout of %s, with one question and one model call',
  async (name) => {
    const { approve, decide, asked } = await slowApprover();
    const fetches = vi.fn((...args) => fetch(...args));
    const { say, ran } = converse(name, { options: { timeout: 1500, fetch: fetches } });
    const before = harness.model.requests.length;
    const turns = await harness.record(async () => {
      const answer = say('Refund 900');
      await asked();
      await sleep(3200);
      decide(true);
      await answer;
    });
    expect([ran, approve.mock.calls.length, harness.model.requests.length - before]).toEqual([['refund 900'], 1, 2]);
    expect(turns).toMatchObject([{ status: 'completed', usage: { modelCalls: 2 } }]);
  },
);

describe.each([false, true])('plain fetch, with stream: %s', (stream) => {
  const post = async (signal) => {
    const init = { method: 'POST', body: JSON.stringify({ ...BODY, stream }), signal };
    return (await fetch(`${harness.model.url}/v1/chat/completions`, init)).text();
  };
  const leaveOnceAsked = async (asked) => {
    const controller = new AbortController();
    const first = post(controller.signal).catch((error) => error);
    await asked();
    controller.abort();
    expect(await first).toBe(controller.signal.reason);
  };

  it('a retry takes up the wait, and gets the whole reply', async () => {
    const { approve, decide, asked } = await slowApprover();
    const before = harness.model.requests.length;
    await leaveOnceAsked(asked);
    const retried = post();
    decide(true);
    expect(await retried).toMatch(/"assistant".*"refund"/s);
    expect([approve.mock.calls.length, harness.model.requests.length - before]).toEqual([1, 1]);
  });

  it('another user, or a caller who asks at the same time, needs an approval of their own', async () => {
    const { approve, decide, asked } = await slowApprover();
    await scope({ user: 'u-1' }, () => leaveOnceAsked(asked));
    const others = scope({ user: 'u-2' }, () => [post(), post()]);
    await asked(3);
    decide(false);
    await Promise.all(others);
    expect(approve.mock.calls.map(([{ user }]) => user)).toEqual(['u-1', 'u-2', 'u-2']);
  });
});

it('withdraws the request when the application aborts', async () => {
  const { approve, asked } = await slowApprover();
  const controller = new AbortController();
  const [recorded] = await harness.record(async () => {
    const reply = new OpenAI().chat.completions.create(BODY, { signal: controller.signal }).catch((error) => error);
    await asked();
    controller.abort();
    expect(await reply).toBeInstanceOf(OpenAI.APIUserAbortError);
  });
  expect([approve.mock.calls[0][0].signal.aborted, stepsOf(recorded, 'approval')[0].outcome]).toEqual([
    true,
    'expired',
  ]);
});

it('withdraws it when the application aborts a stream', async () => {
  const { approve, asked } = await slowApprover();
  const stream = await new OpenAI().chat.completions.create({ ...BODY, stream: true });
  const read = Array.fromAsync(stream);
  await asked();
  stream.controller.abort();
  await read;
  expect(approve.mock.calls[0][0].signal.aborted).toBe(true);
});

it('records the approved call in the turn that took up the wait', async () => {
  const { decide, asked } = await slowApprover();
  const controller = new AbortController();
  const post = async (messages, signal) => {
    const init = { method: 'POST', body: JSON.stringify({ ...BODY, messages }), signal };
    return (await (await fetch(`${harness.model.url}/v1/chat/completions`, init)).json()).choices[0].message;
  };
  const attempt = (signal) =>
    turn({ input: 'Refund 900' }, async () => {
      const reply = await post(BODY.messages, signal);
      await post([...BODY.messages, reply, { role: 'tool', tool_call_id: reply.tool_calls[0].id, content: 'Paid' }]);
    });
  const [, second] = await harness.record(async () => {
    const first = attempt(controller.signal).catch(() => {});
    await asked();
    controller.abort();
    await first;
    decide(true);
    await attempt();
  });
  expect(stepsOf(second, 'tool')).toMatchObject([{ name: 'refund', result: 'Paid' }]);
});

it('asks nobody about a call whose neighbour is denied', async () => {
  const { approve } = await slowApprover();
  harness.model.queue({
    calls: [
      { id: 'a', name: 'refund', args: { amount: 900 } },
      { id: 'b', name: 'wipe', args: {} },
    ],
  });
  const [recorded] = await harness.record(() => converse('chat').say('Both'));
  expect([approve.mock.calls, verdictsOf(recorded)]).toEqual([[], ['deny unknown-tool']]);
});

it('a ticket for a bare call runs its work once', async () => {
  let ticket;
  await harness.init({ policy, onTicket: (given) => (ticket = JSON.parse(JSON.stringify(given))) });
  const pay = vi.fn(() => 'Paid');
  const [recorded] = await harness.record(async () => {
    expect(await converse('chat').say('Refund 900')).toContain('waits for a person');
    await harness.collector.post(`approvals/${ticket.id}/decision`, { decision: 'approve', approver: 'lin' });
    expect(await resume(ticket, pay)).toBe('Paid');
  });
  await expect(resume(ticket, pay)).rejects.toMatchObject({ rule: 'approval-used' });
  expect([pay.mock.calls.length, stepsOf(recorded, 'tool')]).toMatchObject([1, [{ name: 'refund', result: 'Paid' }]]);
});
