import { createOpenAI } from '@ai-sdk/openai';
import { StringOutputParser } from '@langchain/core/output_parsers';
import { FakeListChatModel } from '@langchain/core/utils/testing';
import { Annotation, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { BlockedError, turn } from '@navlog/sdk';
import { Agent, tool as agentsTool, run, setTraceProcessors, shellTool } from '@openai/agents';
import { generateText, streamText, tool } from 'ai';
import { createAgent, tool as langChainTool } from 'langchain';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { PHONE, POLICY, stepsOf, useHarness } from './support/harness.ts';
import { agentsModel, mockModel, ScriptedChatModel } from './support/unread-models.ts';

setTraceProcessors([]);
const harness = useHarness();
beforeEach(() => harness.init({ policy: POLICY }));

const REPLY = 'A colleague will confirm.';
const NO_OUTPUT_RULE = { ...POLICY, rules: POLICY.rules.filter(({ stage }) => stage !== 'output') };
const asking = { messages: [{ role: 'user', content: 'Hi' }] };
const schema = z.object({ order: z.string() });

/** All that a stream gives the application, and what it fails with. */
async function read(open) {
  const seen = [];
  let failure: unknown;
  try {
    for await (const item of await open()) seen.push(item);
  } catch (error) {
    failure = error;
  }
  return { seen: JSON.stringify(seen), failure };
}

async function* tokensOf(model) {
  const tokens = [];
  try {
    await model.invoke('Hi', {
      callbacks: [{ handleLLMNewToken: (token) => tokens.push(token), awaitHandlers: true }],
    });
  } finally {
    yield* tokens;
  }
}

const chainOf = (model) => model.pipe(new StringOutputParser()).pipe((text) => text.trim());
const graphStreams = (graphOf) => [
  ...['messages', 'updates', 'values', 'debug'].map((streamMode) => [
    `a graph’s ${streamMode}`,
    (given) => graphOf(given).stream(asking, { streamMode }),
  ]),
  ...['v1', 'v2', 'v3'].map((version) => [
    `a graph’s events ${version}`,
    (given) => graphOf(given).streamEvents(asking, { version }),
  ]),
];
const LANGCHAIN = [
  ['a model', (model) => model.stream('Hi')],
  ['a model’s events', (model) => model.streamEvents('Hi')[Symbol.asyncIterator]()],
  ['a model’s events v2', (model) => model.streamEvents('Hi', { version: 'v2' })],
  ['a chain', (model) => chainOf(model).stream('Hi')],
  ['a chain’s events', (model) => chainOf(model).streamEvents('Hi', { version: 'v2' })],
  ...graphStreams((model) => createAgent({ model }).graph),
];
const AI = [['streamText', (model) => streamText({ model, prompt: 'Hi', onError() {} }).fullStream]];
const AGENTS = [['a run', (model) => run(new Agent({ name: 'Support', model }), 'Hi', { stream: true })]];

const served = (model) => (reply) => {
  harness.model.queue(reply);
  return model();
};

describe.each([
  ['LangChain at the wire', served(() => new ChatOpenAI({ model: 'gpt-4o-mini', streamUsage: true })), LANGCHAIN],
  ['LangChain unread', (reply) => new ScriptedChatModel(reply), [...LANGCHAIN, ['callbacks', tokensOf]]],
  ['LangChain’s fake', ({ text }) => new FakeListChatModel({ responses: [text.join('')] }), LANGCHAIN.slice(0, 1)],
  ['ai at the wire', served(() => createOpenAI().chat('gpt-4o-mini')), AI],
  ['ai unread', mockModel, AI],
  ['Agents at the wire', served(() => 'gpt-4o-mini'), AGENTS],
  ['Agents unread', agentsModel, AGENTS],
])('under an output rule, %s', (name, modelOf, streams) => {
  it.each(streams)('streams %s only once it is judged', async (_stream, open) => {
    const results = [];
    const turns = await harness.record(async () => {
      for (const order of ['B2', 'C3']) results.push(await read(() => open(modelOf({ text: ['※ ', order] }))));
    });
    const [refused, allowed] = results;
    expect(refused.seen).not.toContain('※');
    if (name.endsWith('wire')) expect(refused).toEqual({ seen: expect.stringContaining(REPLY), failure: undefined });
    else expect(refused.failure).toBeInstanceOf(BlockedError);
    expect(allowed).toEqual({ seen: expect.stringContaining('※'), failure: undefined });
    const judged = (each) => stepsOf(each, 'verdict').filter(({ stage }) => stage === 'output');
    expect(turns.map((each) => [each.answer, judged(each)])).toMatchObject([
      [REPLY, [{ outcome: 'deny', enforced: true }]],
      ['※ C3', [{ outcome: 'allow' }]],
    ]);
  });
});

it.each([
  ...LANGCHAIN.filter(([name]) => /model$|messages|v2|v3/.test(name) && !name.includes('chain')).map(([name, open]) => [
    `LangChain, ${name}`,
    (reply) => open(new ScriptedChatModel(reply)),
  ]),
  ['ai', (reply) => AI[0][1](mockModel(reply))],
  ['Agents', (reply) => AGENTS[0][1](agentsModel(reply))],
])('with no output rule, %s gives its first words before the model has finished', async (_name, open) => {
  await harness.init({ policy: NO_OUTPUT_RULE });
  const { promise: until, resolve } = Promise.withResolvers();
  let seen = '';
  for await (const item of await open({ text: ['※ ', 'B2'], until })) {
    seen += JSON.stringify(item);
    if (seen.includes('※')) resolve();
  }
  expect(seen).toContain('B2');
});

describe('an answer that no model wrote', () => {
  const graphOf = (state, ...nodes) =>
    new StateGraph(state)
      .addSequence(nodes.map((node, index) => [`n${index}`, node]))
      .addEdge(START, 'n0')
      .compile();
  const say = (content) => () => ({ messages: [{ role: 'assistant', content }] });
  const write = (text) => (_state, config) => {
    for (const token of text) config.writer({ type: 'token', token });
    return say('Done.')();
  };

  it.each([
    ...graphStreams((text) => graphOf(MessagesAnnotation, say(text))).slice(1),
    ['an earlier node’s message', (text) => graphOf(MessagesAnnotation, say(text), say('Done.')).stream(asking)],
    ['a node’s writer', (text) => graphOf(MessagesAnnotation, write(text)).stream(asking, { streamMode: 'custom' })],
    [
      'a field of the state',
      (answer) => graphOf(Annotation.Root({ answer: Annotation() }), () => ({ answer })).stream({}),
    ],
    [
      'the end of a chain',
      (text) =>
        chainOf(new ScriptedChatModel({ text: ['Hi'] }))
          .pipe(() => text)
          .stream('Hi'),
    ],
    [
      'the result of an agent’s last tool',
      (text) => {
        const tools = [agentsTool({ name: 'lookup_order', description: '', parameters: schema, execute: () => text })];
        const agent = new Agent({
          name: 'Support',
          model: 'gpt-4o-mini',
          tools,
          toolUseBehavior: 'stop_on_first_tool',
        });
        return run(agent, 'Hi', { stream: true });
      },
    ],
  ])('is judged before it goes out in %s', async (_name, open) => {
    expect(await read(() => open('※ B2'))).toEqual({
      seen: expect.not.stringContaining('※'),
      failure: expect.any(BlockedError),
    });
    expect(await read(() => open('※ C3'))).toEqual({ seen: expect.stringContaining('※'), failure: undefined });
  });

  it('is held inside turn() too, and the history is not judged again', async () => {
    const stream = (text, input) => read(() => graphOf(MessagesAnnotation, say(text)).stream(input));
    await turn({ input: 'Hi' }, async () => {
      expect(await stream('※ B2', asking)).toEqual({ seen: '[]', failure: expect.any(BlockedError) });
    });
    const history = { messages: [{ role: 'assistant', content: 'B2' }, ...asking.messages] };
    expect(await stream('※', history)).toEqual({ seen: expect.stringContaining('※'), failure: undefined });
  });
});

describe('a call from a model that the wire cannot read', () => {
  const refund = (order) => ({ calls: [{ id: 'call_u', name: 'refund', args: { order } }] });
  const clientSide = (reply) => ({
    model: mockModel(reply),
    prompt: 'Hi',
    tools: { refund: tool({ inputSchema: schema }) },
  });
  const plain = (reply) => new ScriptedChatModel(reply).bindTools([{ name: 'refund', schema }]);
  beforeEach(() => harness.init({ policy: NO_OUTPUT_RULE }));

  it.each([
    ['a LangChain model’s reply', async (reply) => (await plain(reply).invoke('Hi')).tool_calls],
    ['a LangChain model’s stream', (reply) => plain(reply).stream('Hi')],
    ['generateText', async (reply) => (await generateText(clientSide(reply))).toolCalls],
    ['streamText', (reply) => streamText(clientSide(reply)).fullStream],
  ])('is judged before it arrives in %s', async (_name, open) => {
    expect(await read(() => open(refund('A1')))).toEqual({
      seen: expect.not.stringContaining('A1'),
      failure: expect.any(BlockedError),
    });
    expect(await read(() => open(refund('C3')))).toEqual({ seen: expect.stringContaining('C3'), failure: undefined });
  });

  it('is left to the hook on a real tool', async () => {
    const real = langChainTool(vi.fn(), { name: 'refund', schema });
    const reply = await new ScriptedChatModel(refund('A1')).bindTools([real]).invoke('Hi');
    expect(await real.invoke(reply.tool_calls[0])).toMatchObject({ content: 'Refunds are closed.' });
  });

  it('never runs an agent’s shell against the policy', async () => {
    const shell = { run: vi.fn() };
    const model = agentsModel({
      output: [{ type: 'shell_call', callId: 'call_u', status: 'completed', action: { commands: ['ls'] } }],
    });
    await expect(run(new Agent({ name: 'Support', model, tools: [shellTool({ shell })] }), 'Hi')).rejects.toThrow(
      BlockedError,
    );
    expect(shell.run).not.toHaveBeenCalled();
  });

  it('gets no result that could not be masked', async () => {
    const { toolResults, content } = await generateText({
      model: mockModel({ calls: [{ id: 'call_u', name: 'lookup_order', args: { order: 'A1' } }] }),
      prompt: 'Hi',
      tools: { lookup_order: tool({ inputSchema: schema, execute: () => ({ phone: PHONE }) }) },
      telemetry: { recordInputs: false },
    });
    expect([toolResults, content.at(-1).error.message]).toEqual([[], expect.stringContaining('recordInputs')]);
  });

  it('counts against a token budget by an estimate', async () => {
    await harness.init({ policy: { ...NO_OUTPUT_RULE, budgets: { turn: { tokens: 50 } } } });
    const model = new FakeListChatModel({ responses: ['word '.repeat(100)] });
    await turn({ input: 'Hi' }, async () => {
      await model.invoke('Hi');
      await expect(model.invoke('Hi')).rejects.toThrow(BlockedError);
    });
  });
});
