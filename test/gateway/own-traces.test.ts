import { flush, init, shutdown, tool, traceparent, turn } from '@navlog/sdk';
import { OpenAI } from 'openai';
import { afterEach, expect, test } from 'vitest';
import { axeViolations, buttonOf, describeInBrowser, expectText, useSignedInPages } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { allTurns, capturedRequests, deliver, storyOf } from './captured-traces.ts';
import { newAgent, useGateways } from './harness.ts';

const policyWith = (...rules: object[]) => ({
  version: 'v1',
  tools: { refund: { risk: 'write' } },
  risk: { write: 'allow' },
  rules: rules.map((rule) => ({ tool: 'refund', ...rule })),
});
const GATEWAYS = policyWith({ id: 'ask', when: 'args.amount > 100', outcome: 'escalate' });
const OWN = policyWith({ id: 'odd', when: 'args.amount == 13', outcome: 'deny' });
const tools = [{ type: 'function', function: { name: 'refund' } }];

/** An application on the SDK, whose model is behind a gateway. */
function ask(gateway, session: string, input: string, isJoined: boolean) {
  const { completions } = new OpenAI({ baseURL: `${gateway.url}/v1`, apiKey: 'test' }).chat;
  const refund = tool('refund', async () => 'paid');
  return turn({ session, user: `user-${session}`, input }, async () => {
    const messages = [{ role: 'user', content: input }];
    for (;;) {
      const headers = isJoined ? { traceparent: traceparent() } : {};
      const [{ message }] = (await completions.create({ model: 'gpt-4o-mini', messages, tools }, { headers })).choices;
      messages.push(message);
      if (!message.tool_calls?.length) return message.content;
      for (const { id, function: call } of message.tool_calls) {
        const content = await refund(JSON.parse(call.arguments)).catch(() => 'refused');
        messages.push({ role: 'tool', tool_call_id: id, content });
      }
    }
  });
}

describeOnEachDatabase('an application on the SDK that goes through a gateway', (newDatabase) => {
  const harness = useGateways(async () => ({ db: await newDatabase() }));
  afterEach(() => shutdown());

  async function start(policy: object | undefined, ownPolicy?: object) {
    const agent = newAgent();
    await init({ agent, endpoint: harness.collector.url, policy: ownPolicy, globalTracing: false });
    const gateway = await harness.start({ policy });
    const finish = async () => {
      await flush();
      await gateway.stop();
      await harness.collector.settle();
      return allTurns(harness.collector, { agent });
    };
    return { gateway, agent, finish };
  }

  test.each([
    [true, ['input model escalate approved refund model answer']],
    [false, ['input model refund model answer', 'input model* escalate approved ~refund* model* answer']],
  ])('has its request explained in the inbox, in its own session (traceparent: %s)', async (isJoined, stories) => {
    const { collector } = harness;
    const { gateway, agent, finish } = await start(GATEWAYS);
    const answer = ask(gateway, agent, 'Refund 200 on order B2', isJoined);
    const waiting = async () => (await collector.get('approvals')).items[0];
    await expect.poll(waiting, { timeout: 20_000 }).toBeDefined();
    const { id, traceId } = await waiting();
    await expect
      .poll(async () => (await collector.get(`approvals/${id}/origins`)).values, { timeout: 20_000 })
      .toMatchObject([{ value: 'B2', from: 'user' }, { value: '200' }]);
    expect((await collector.get(`turns/${traceId}`)).status).toBe('waiting');
    await collector.post(`approvals/${id}/decision`, { decision: 'approve', approver: 'lead' });
    expect(await answer).toBe('Found: paid');

    const turns = await finish();
    expect(turns.map(storyOf)).toEqual(stories);
    for (const each of turns) expect(each).toMatchObject({ sessionId: agent, status: 'completed', findings: [] });
    expect(await collector.get(`approvals/${id}`)).toMatchObject({ sessionId: agent, traceId: turns.at(-1).traceId });
    const { sessions } = await collector.get('sessions', { agent });
    expect(sessions).toMatchObject([{ cost: turns[0].cost, verdicts: { escalate: 1 }, approvals: { approved: 1 } }]);
  });

  test('keeps the verdicts of its own policy beside the gateway’s, and a call that it refused did not run', async () => {
    const { gateway, agent, finish } = await start(GATEWAYS, OWN);
    await ask(gateway, agent, 'Refund 50 on order A1', true);
    await ask(gateway, agent, 'Refund 13 on order A1', true);
    const turns = await finish();
    expect(turns.map(storyOf)).toEqual([
      'input model allow allow refund model answer',
      'input model allow deny model answer',
    ]);
    for (const each of turns) expect([each.findings, each.conflicts, each.warnings]).toEqual([[], undefined, []]);
  });

  test('leaves a gateway with no verdicts no turn, and its record is erased with the session', async () => {
    const { collector } = harness;
    const before = (await collector.get('stats')).totals;
    const { gateway, agent, finish } = await start(undefined);
    await ask(gateway, agent, 'Refund 50 on order A1', false);
    expect((await finish()).map(storyOf)).toEqual(['input model refund model answer']);
    expect((await collector.get('stats')).totals).toMatchObject({
      sessions: before.sessions + 1,
      turns: before.turns + 1,
      inputTokens: before.inputTokens + 200,
    });
    const { sources } = await collector.get('sources');
    expect(sources.filter(({ service }) => service === gateway.agent)).toMatchObject([{ state: 'background' }]);
    expect((await collector.navlog(['erase', '--session', agent, '--yes'])).code).toBe(0);
    expect((await collector.get('stats')).totals).toEqual(before);
  });
});

describeInBrowser('a gateway’s turn whose calls count elsewhere', () => {
  const openPage = useSignedInPages();

  test('says so, and leads to the turn that counts them', async () => {
    await using collector = await startCollector();
    await deliver(collector, capturedRequests('openai-agents-apart'));
    const [own, left] = await allTurns(collector);
    const page = await openPage(collector);
    await page.goto(`/sessions/chat-1?turn=${left.traceId}&step=${left.steps[1].id}`);
    await expectText(page).toContain('This is the gateway’s record');
    await expectText(page).toContain('Counted in the agent’s own turn');
    expect(await axeViolations(page)).toEqual([]);
    await buttonOf(page, 'Go to turn 1').click();
    await expect.poll(() => page.url()).toContain(own.traceId);
  });
});
