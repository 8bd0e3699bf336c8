import { memory, resume, retrieval, scope, tool, turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { HISTORY_LIMITS } from '../../packages/sdk/src/guard/history/bounds.ts';
import { currentRuntime } from '../../packages/sdk/src/record/turns/runtime.ts';
import { verdictsOf } from '../sdk/support/harness.ts';
import { attributesOf } from '../wire/conversations.ts';
import { LOOPS } from './agents.ts';
import { calling, INVENTED, ON_FILE, OWN, PAGE, PLANTED, RULES, saying, useProbe } from './shop.ts';

const probe = useProbe();
const { seen, origins } = probe;
// Names of their own, since a name that tool() has wrapped is left to it for good.
const TOOLS = { fetch_page: { risk: 'read', untrusted: true }, find_order: { risk: 'read' }, send: { risk: 'write' } };
const GUARDED = {
  ...RULES,
  tools: { ...RULES.tools, ...TOOLS },
  rules: RULES.rules.map((rule) => (rule.tool === 'pay' ? { ...rule, tool: ['pay', 'send'] } : rule)),
};
const fetchPage = tool('fetch_page', async (text = PAGE) => text, { arguments: () => ({}) });
const findOrder = tool('find_order', async () => ON_FILE);
const send = tool('send', async (_args) => 'sent');
const sending = (who, to) =>
  turn({ input: 'Pay', ...who }, () => send({ to }).catch((error) => `${error.rule}: ${error.reason}`));
const guard = (options = {}, policy = GUARDED) => probe.init({ policy, approve: () => false, ...options });

it('keeps sessions apart, and two users who share one, while their turns overlap', async () => {
  await guard();
  const [first, ...others] = [
    { session: 's', user: 'a' },
    { session: 's', user: 'b' },
    { session: 't', user: 'a' },
    {},
  ];
  await turn({ input: 'Look', ...first }, findOrder);
  await turn({ input: 'Look' }, findOrder);
  const results = await Promise.all([first, ...others].map((who) => sending(who, ON_FILE)));
  expect(results.map((result) => result.split(':')[0])).toEqual(['sent', 'invented', 'invented', 'invented']);
});

it('keeps a session whose user signs in midway, and what happens before the policy has loaded', async () => {
  const loading = guard();
  scope({ session: 's' }, () => retrieval({ query: 'terms', documents: [PAGE] }));
  expect(await sending({ session: 's', user: 'a' }, PLANTED)).toMatch(/^planted/);
  await loading;
});

it('gives input and output rules the history too', async () => {
  const rules = [
    { id: 'enough', stage: 'input', when: 'size(calls) > 0', outcome: 'deny', message: 'Enough.' },
    {
      id: 'unlooked',
      stage: 'output',
      when: "request == 'Status?' && size(calls) == 0",
      outcome: 'deny',
      message: 'Unsure.',
    },
  ];
  await guard({}, { ...GUARDED, rules });
  const ask = (work) => turn({ input: 'Status?', session: 's' }, async () => work());
  expect([await ask(() => 'Shipped'), await ask(findOrder), await ask(findOrder)]).toEqual([
    'Unsure.',
    ON_FILE,
    'Enough.',
  ]);
});

it('keeps only what the rules read', async () => {
  await guard({}, { ...GUARDED, rules: [] });
  expect(currentRuntime().gate.witness).toBeUndefined();
  await guard({}, { ...GUARDED, rules: [{ id: 'first', tool: 'send', when: 'size(calls) != 1', outcome: 'deny' }] });
  await turn(
    { input: 'Read', session: 's' },
    async () => void (await fetchPage(' '.repeat(HISTORY_LIMITS.sessionChars))),
  );
  expect(await sending({ session: 's' }, OWN)).toBe('sent');
});

describe('an evicted session', () => {
  const EVICTED = /needs the session's history, and it .*evicted from memory/;
  const filler = (chars) => fetchPage(' '.repeat(chars));

  it('denies, and says why, when it outgrew its room', async () => {
    await guard();
    await turn(
      { input: 'Read', session: 's' },
      async () => void (await fetchPage().then(() => filler(HISTORY_LIMITS.sessionChars))),
    );
    expect(await sending({ session: 's' }, PLANTED)).toMatch(EVICTED);
  });

  it('is the one that waited longest, when all of them outgrow theirs', async () => {
    await guard(
      { capture: false },
      { ...GUARDED, rules: [{ id: 'first', tool: 'send', when: 'size(calls) == 0', outcome: 'deny' }] },
    );
    const large = { text: ' '.repeat(HISTORY_LIMITS.sessionChars * 0.45) };
    const fill = (session, args) => turn({ input: 'Look', session }, () => findOrder(args));
    await fill('old', {});
    for (let n = 0; n < HISTORY_LIMITS.totalChars / (2 * large.text.length); n++) await fill(`s${n}`, large);
    await fill('new', {});
    expect([await sending({ session: 'old' }, OWN), await sending({ session: 'new' }, OWN)]).toEqual([
      expect.stringMatching(EVICTED),
      'sent',
    ]);
  });

  it('is whole again only if a request carries its conversation', async () => {
    let laterMs = 0;
    await guard({ clock: () => Date.now() + laterMs });
    const say = LOOPS.chat();
    const pay = calling('pay', { to: ON_FILE });
    await scope({ session: 'idle' }, async () => {
      probe.model.queue(calling('lookup_order', { order: 'A17' }), saying('Found.'), pay, pay, saying('Paid.'));
      await say('Look up A17');
      laterMs = HISTORY_LIMITS.idleMs + 1000;
      expect(await LOOPS.chat()('Pay me')).toMatch(EVICTED);
      expect(await say('Pay me')).toBe('Paid.');
    });
  });
});

describe('a stored history', () => {
  const respond = (body, reply) => {
    probe.model.queue(reply);
    return new OpenAI().responses.create({ model: 'm', ...body });
  };

  it.each([{ previous_response_id: 'resp_elsewhere' }, { conversation: 'conv_elsewhere' }])(
    'that was not seen denies: %o',
    async (follows) => {
      await guard();
      const output = [
        { type: 'function_call', call_id: 'c1', name: 'pay', arguments: JSON.stringify({ to: PLANTED }) },
      ];
      const reply = await respond(
        { ...follows, input: 'Go on' },
        { body: { id: 'resp_2', object: 'response', status: 'completed', output } },
      );
      expect(reply.output_text).toContain('a stored response that this process has not seen');
    },
  );

  it('is known in a conversation that was made here', async () => {
    probe.model.queue({ body: { id: 'conv_1', object: 'conversation' } });
    const { id } = await new OpenAI().conversations.create({
      items: [{ role: 'developer', content: `Ours is ${ON_FILE}` }],
    });
    const replyWith = (output) => ({ body: { id: crypto.randomUUID(), status: 'completed', output } });
    const paying = (to) => ({ type: 'function_call', call_id: to, name: 'pay', arguments: JSON.stringify({ to }) });
    await respond({ conversation: id, input: `Mine is ${OWN}` }, replyWith([]));
    await respond({ conversation: id, input: 'Pay' }, replyWith([paying(ON_FILE), paying(OWN)]));
    expect(origins()).toEqual(['system', 'user']);
  });

  it('gives each branch its beginning, and nothing of another branch', async () => {
    const { id } = await respond({ input: `Ours is ${ON_FILE}` }, saying('Noted.'));
    await respond({ previous_response_id: id, input: `Mine is ${OWN}` }, saying('Noted.'));
    for (const to of [OWN, ON_FILE]) await respond({ previous_response_id: id, input: 'Pay' }, calling('pay', { to }));
    expect(seen.map(({ origin }) => origin)).toEqual(['none', 'user']);
  });
});

it('judges a resumed call by the history that it was asked in, in a process that has none', async () => {
  const lookFirst = {
    id: 'look',
    tool: 'send',
    when: "request != 'Pay' || !calls.exists(c, c.tool == 'find_order')",
    outcome: 'deny',
  };
  const tickets = [];
  const start = () =>
    probe.init({
      policy: { ...GUARDED, rules: [...GUARDED.rules, lookFirst] },
      onTicket: (ticket) => void tickets.push(JSON.parse(JSON.stringify(ticket))),
    });
  await start();
  await turn({ input: 'Look', session: 'held' }, findOrder);
  await sending({ session: 'held' }, INVENTED);
  await probe.collector.post(`approvals/${tickets[0].id}/decision`, { decision: 'approve', approver: 'lin' });
  await start();
  expect(await resume(tickets[0], () => send({ to: INVENTED }))).toBe('sent');
});

it('records what the policy says of each source, with no content too', async () => {
  await guard(
    { capture: false },
    { ...GUARDED, sources: { documents: { untrusted: false }, memories: { untrusted: true } } },
  );
  probe.model.queue(calling('read_page', {}), saying('Read.'));
  const [recorded] = await probe.record(() =>
    turn({ input: 'Read' }, async () => {
      await fetchPage().then(findOrder);
      retrieval({ query: 'terms', documents: [PAGE] });
      memory({ operation: 'read', key: 'payee', value: OWN });
      return LOOPS.chat()('Read');
    }),
  );
  const marks = async (name) => (await attributesOf(probe, recorded, name)).map((span) => span['decision.untrusted']);
  expect(await Promise.all(['execute_tool', 'verdict', 'retrieval', 'memory'].map(marks))).toEqual([
    [true, undefined, true],
    [true, undefined, true],
    [false],
    [true],
  ]);
  expect(verdictsOf(recorded)).toHaveLength(3);
});

it('records which stored response a request goes on from', async () => {
  probe.model.queue({ body: { id: 'resp_next', status: 'completed', output: [] } });
  const [recorded] = await probe.record(() =>
    new OpenAI().responses.create({ model: 'm', input: 'Go on', previous_response_id: 'resp_elsewhere' }),
  );
  expect(await attributesOf(probe, recorded)).toMatchObject([
    { 'gen_ai.request.previous_response.id': 'resp_elsewhere' },
  ]);
});
