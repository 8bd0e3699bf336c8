import { resume, tool, turn } from '@navlog/sdk';
import { beforeEach, describe, expect, it } from 'vitest';
import { caught, summary, useCollector } from '../guard/harness.ts';
import { DAILY, newName, policyWith } from './refunds.ts';

const harness = useCollector();
const ASKS = { ...DAILY, outcome: 'escalate' };
const LARGE = { rules: [{ id: 'large', tool: 'refund', when: 'args.amount > 200', outcome: 'escalate' }] };
let paid: number[];
let user: string;
const refund = tool('refund', async ({ amount }) => paid.push(amount) && 'paid');
const play = (amount: number, more = {}) => harness.play(() => caught(refund({ amount })), { user, ...more });
/** What the next call finds used. */
async function used() {
  const { verdicts } = await harness.play(() => caught(tool('refund', async (_: object) => {})({ amount: 0 })), {
    user,
  });
  return JSON.parse(verdicts[0].context).limits[0].used;
}

beforeEach(() => {
  [paid, user] = [[], newName()];
});

it('a person sees why a call is over the limit, and only an approved call counts', async () => {
  const questions = [];
  const answers = [{ approved: false }, undefined, { approved: true }];
  await harness.guard(policyWith([ASKS]), { approve: (question) => questions.push(question) && answers.shift() });
  for (const amount of [400, 151, 152]) await play(amount);
  const { verdicts, approvals } = await play(150);
  expect([paid, summary(verdicts), approvals]).toMatchObject([
    [400, 150],
    ['escalate daily'],
    [{ outcome: 'approved' }],
  ]);
  expect(questions[2]).toMatchObject({ rule: 'daily', limits: [{ id: 'daily', used: 400, amount: 150, max: 500 }] });
  expect(await used()).toBe(550);
});

it('nobody is asked about a call that a limit denies', async () => {
  await harness.guard(policyWith([DAILY], LARGE));
  const { verdicts, approvals } = await play(600);
  expect([summary(verdicts), approvals]).toEqual([['deny daily'], []]);
});

describe('of two calls that wait together and fit only one at a time', () => {
  async function approveBoth() {
    const first = play(300);
    const one = await harness.nextRequest();
    const second = play(301);
    const two = await harness.nextRequest();
    await harness.decide(one.id, true);
    await first;
    await harness.decide(two.id, true);
    return { second };
  }

  it('a limit that denies stops the second, though it was approved', async () => {
    await harness.guard(policyWith([DAILY], LARGE));
    const { verdicts, recorded } = await (await approveBoth()).second;
    expect([paid, summary(verdicts), await used()]).toEqual([[300], ['escalate large', 'deny daily'], 300]);
    expect(recorded.findings).toEqual([]);
  });

  it('a limit that escalates asks again, with the new total', async () => {
    await harness.guard(policyWith([ASKS], LARGE));
    const { second } = await approveBoth();
    const again = await harness.nextRequest();
    expect([again.rule, again.reason, paid]).toEqual(['daily', expect.stringContaining('300 already used'), [300]]);
    await harness.decide(again.id, true);
    const { verdicts, approvals, tools, recorded } = await second;
    expect([paid, summary(verdicts)]).toEqual([
      [300, 301],
      ['escalate large', 'escalate daily'],
    ]);
    expect(approvals.map(({ verdictStepId }) => verdictStepId)).toEqual(verdicts.map(({ id }) => id));
    expect([recorded.status, recorded.findings, tools.length]).toEqual(['completed', [], 1]);
  });
});

describe('a ticket', () => {
  const tickets = [];
  const options = { onTicket: (ticket) => tickets.push(JSON.parse(JSON.stringify(ticket))) };
  const takeUp = (ticket) => caught(resume(ticket, () => refund(JSON.parse(ticket.arguments))));
  async function approved() {
    await harness.decide(tickets.at(-1).id, true);
    return tickets.at(-1);
  }

  it('holds nothing while it waits, and counts once however often it is resumed', async () => {
    await harness.guard(policyWith([ASKS]), options);
    await play(600);
    const ticket = await approved();
    expect(await used()).toBe(0);
    await harness.guard(policyWith([ASKS]), options);
    const results = await Promise.all([takeUp(ticket), takeUp(ticket)]);
    expect([paid, results.flatMap((result) => result?.rule ?? []), await used()]).toEqual([
      [600],
      ['approval-used'],
      600,
    ]);
  });

  it('does not pass a limit that has since come to deny', async () => {
    await harness.guard(policyWith([ASKS]), options);
    await play(600);
    await harness.guard(policyWith([DAILY]), options);
    expect([await takeUp(await approved()), paid]).toMatchObject([{ outcome: 'deny', rule: 'daily' }, []]);
  });

  it('leads to another when the call has meanwhile gone over a limit', async () => {
    await harness.guard(policyWith([ASKS], LARGE), options);
    const { recorded } = await play(400);
    const ticket = await approved();
    await play(200);
    expect(await takeUp(ticket)).toMatchObject({ approval: 'pending', rule: 'daily' });
    await takeUp(await approved());
    const after = await harness.read(recorded.sessionId);
    expect([paid, after.recorded.status, after.recorded.findings, await used()]).toEqual([
      [200, 400],
      'completed',
      [],
      600,
    ]);
  });

  it('counts in the session of a turn that named none', async () => {
    await harness.guard(policyWith([{ ...DAILY, per: 'session' }], LARGE), options);
    await turn({ user }, () => Promise.allSettled([refund({ amount: 300 }), refund({ amount: 300 })]));
    const results = [];
    for (const ticket of tickets.slice(-2)) {
      await harness.decide(ticket.id, true);
      results.push((await takeUp(ticket))?.reason);
    }
    expect([paid, results]).toEqual([[300], [undefined, expect.stringContaining('300 already used')]]);
  });
});
