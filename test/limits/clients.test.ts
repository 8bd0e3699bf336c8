import { createOpenAI } from '@ai-sdk/openai';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { scope, tool, turn, verdict } from '@navlog/sdk';
import { Agent, tool as agentsTool, run as runAgent, setTraceProcessors } from '@openai/agents';
import { tool as aiTool, generateText, stepCountIs } from 'ai';
import { createAgent, tool as langchainTool } from 'langchain';
import OpenAI from 'openai';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { converse, WAYS } from '../wire/conversations.ts';
import { DAILY, newName, policyWith } from './refunds.ts';

setTraceProcessors([]);
const harness = useHarness();
// A name that a hook has once seen is left to it for good, so each such test has its own.
const PAYING = { ...DAILY, tool: ['refund', 'pay_*'], message: 'Not today.' };
const tools = { refund: { risk: 'write' }, 'pay_*': { risk: 'write' }, lookup_order: { risk: 'read' } };
const guard = (more = {}) => harness.init({ policy: policyWith([PAYING], { tools, ...more }) });
let user: string;
beforeEach(() => {
  user = newName();
  return guard();
});

const call = (name: string, amount: number) => ({ id: `call_${newName()}`, name, args: { amount } });
const record = (work) => harness.record(() => scope({ user }, work));
async function used() {
  const [recorded] = await record(() => turn({}, () => tool('pay_nothing', async (_: object) => {})({ amount: 0 })));
  return JSON.parse(stepsOf(recorded, 'verdict')[0].context).limits[0].used;
}
const ask = (more = {}, options = {}) =>
  new OpenAI({ maxRetries: 0 }).chat.completions.create(
    { model: 'm', messages: [{ role: 'user', content: 'Pay' }], ...more },
    options,
  );

it.each(WAYS)('%s: the calls of a reply fit together, or none is delivered', async (_, name, stream) => {
  const { say, ran } = converse(name, { stream });
  const answers = [];
  const turns = await record(async () => {
    for (const amounts of [[300, 300], [300, 200], [1]]) {
      harness.model.queue({ calls: amounts.map((amount) => call('refund', amount)) });
      answers.push(await say('Go on'));
    }
  });
  expect([ran, answers[0], answers[2]]).toEqual([['refund 300', 'refund 200'], 'Not today.', 'Not today.']);
  expect(turns.map(verdictsOf)).toEqual([['deny daily'], ['allow risk-write', 'allow risk-write'], ['deny daily']]);
});

describe('at the wire', () => {
  it.each([
    ['a rule', { rules: [{ id: 'no', tool: 'lookup_order', outcome: 'deny' }] }, 'deny no'],
    ['a budget', { budgets: { turn: { tool_calls: 1 } } }, 'deny budget-turn-tool-calls'],
  ])('a call whose sibling %s refuses takes no share', async (_, more, refusal) => {
    await guard(more);
    harness.model.queue({ calls: [call('refund', 300), call('lookup_order', 0)] });
    const [recorded] = await record(ask);
    expect([verdictsOf(recorded), await used()]).toEqual([[refusal], 0]);
  });

  it.each([
    ['is redeemed', 'pay_same', (name) => tool(name, async (_: object) => {})({ amount: 400 }), 400],
    ['is run with other arguments', 'pay_other', (name) => tool(name, async (_: object) => {})({ amount: 350 }), 350],
    [
      'the application refuses',
      'pay_never',
      (name) => verdict({ tool: name, arguments: { amount: 400 }, outcome: 'deny' }),
      0,
    ],
    ['nothing is heard of', 'pay_unseen', () => {}, 400],
  ])('a call that %s leaves what may have run', async (_, name, run, total) => {
    harness.model.queue({ calls: [call(name, 400)] });
    await record(() => turn({}, async () => (await ask()) && run(name)));
    expect(await used()).toBe(total);
  });

  it('a reply that is given up while it is judged gives its shares back', async () => {
    const stop = new AbortController();
    const policy = policyWith([{ ...PAYING, when: 'leave()' }], { tools });
    await harness.init({ policy, functions: { leave: () => stop.abort() ?? true } });
    harness.model.queue({ calls: [call('refund', 400)] });
    const session = newName();
    await expect(turn({ user, session }, () => ask({}, { signal: stop.signal }))).rejects.toThrow(/abort/);
    await expect.poll(async () => (await harness.turnsOf(session)).flatMap(verdictsOf)).toEqual(['allow risk-write']);
    expect(await used()).toBe(0);
  });

  it('a search that the provider runs counts, and is not offered once the limit is used', async () => {
    await harness.init({ policy: policyWith([{ id: 'searches', tool: 'web_search', per: 'session', max: 2 }]) });
    const search = (id: string) => ({ type: 'web_search_call', id, action: { query: 'kettle' } });
    const offered = [];
    const turns = await record(async () => {
      for (const output of [[search('ws_1')], [search('ws_2'), search('ws_3')], []]) {
        harness.model.queue({ body: { status: 'completed', output } });
        await new OpenAI().responses.create({ model: 'm', input: 'Hi', tools: [{ type: 'web_search' }] });
        offered.push(harness.model.requests.at(-1).tools?.length ?? 0);
      }
    });
    expect(offered).toEqual([1, 1, 0]);
    const verdicts = turns.flatMap((each) => stepsOf(each, 'verdict'));
    expect(
      verdicts.map(({ outcome, enforced, context }) => [outcome, enforced, JSON.parse(context).limits[0].used]),
    ).toEqual([
      ['allow', true, 0],
      ['allow', true, 1],
      ['deny', false, 2],
      ['deny', true, 3],
    ]);
  });
});

describe('under a framework', () => {
  const schema = z.object({ amount: z.number() });

  it('a call that the wire, the framework and tool() all see counts once', async () => {
    const paid = [];
    const execute = tool('pay_ai', async ({ amount }) => paid.push(amount));
    harness.model.queue({ calls: [200, 200, 200].map((amount) => call('pay_ai', amount)) });
    const model = createOpenAI().chat('gpt-4o-mini');
    const pay_ai = aiTool({ inputSchema: schema, execute });
    await record(() => generateText({ model, prompt: 'Pay', tools: { pay_ai }, stopWhen: stepCountIs(2) }));
    expect([paid, await used()]).toEqual([[200, 200], 400]);
  });

  it('OpenAI Agents runs those of its parallel calls that fit, and tells the model of the other', async () => {
    const paid = [];
    const execute = ({ amount }) => paid.push(amount);
    const pay = agentsTool({ name: 'pay_agents', description: 'Pay', parameters: schema, execute });
    harness.model.queue({ calls: [200, 200, 200].map((amount) => call('pay_agents', amount)) });
    const agent = new Agent({ name: 'Support', model: 'gpt-4o-mini', tools: [pay] });
    const { finalOutput } = await scope({ user }, () => runAgent(agent, 'Pay'));
    expect([paid, await used(), finalOutput]).toEqual([[200, 200], 400, expect.stringContaining('Not today.')]);
  });

  it('a call that a model asks for and an MCP client sends counts once, and one too many reaches no server', async () => {
    const paid = [];
    const server = new McpServer({ name: 'bank', version: '1.0.0' });
    server.registerTool('pay_mcp', { inputSchema: schema }, ({ amount }) => paid.push(amount) && { content: [] });
    const client = new Client({ name: 'test', version: '1.0.0' });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    onTestFinished(() => client.close());
    const send = (name, args) => client.callTool({ name, arguments: args });
    harness.model.queue({ calls: [call('pay_mcp', 400)] });
    await record(() => converse('chat', { execute: send }).say('Pay'));
    const refused = await scope({ user }, () => send('pay_mcp', { amount: 101 }));
    expect([paid, await used(), refused.isError]).toEqual([[400], 400, true]);
  });

  it('a tool that pauses its graph, and so runs twice, counts once', async () => {
    const pay = langchainTool(({ amount }) => interrupt('Pay?') && `Paid ${amount}`, { name: 'pay_graph', schema });
    const model = new ChatOpenAI({ model: 'gpt-4o-mini' });
    const agent = createAgent({ model, tools: [pay], checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: user } };
    harness.model.queue({ calls: [call('pay_graph', 400)] });
    const { messages } = await scope({ user }, async () => {
      await agent.invoke({ messages: [{ role: 'user', content: 'Pay' }] }, config);
      return agent.invoke(new Command({ resume: true }), config);
    });
    expect([messages.at(-1).content, await used()]).toEqual([expect.stringContaining('Paid 400'), 400]);
  });
});
