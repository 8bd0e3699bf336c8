import { StringOutputParser } from '@langchain/core/output_parsers';
import { FakeRetriever } from '@langchain/core/utils/testing';
import { ChatOpenAI } from '@langchain/openai';
import { Client } from '@modelcontextprotocol/client';
import { wrap } from '@navlog/sdk';
import { Runner } from '@openai/agents';
import { build } from 'esbuild';
import { createAgent, tool } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { PHONE, POLICY, useHarness } from './support/harness.ts';
import { makeApp } from './support/linked-app.ts';

const harness = useHarness();

const model = new ChatOpenAI({ model: 'gpt-4o-mini', apiKey: 'test' });

// Nothing in this process calls `init`, so only `wrap` can have put a hook on a class.
it.each([
  ['an MCP client', new Client({ name: 'test', version: '1.0.0' }), (client) => client.callTool],
  ['a runner', new Runner(), (runner) => runner.run],
  ['a chat model', model, (each) => each._generateUncached],
  ['a retriever', new FakeRetriever(), (retriever) => retriever.invoke],
  ['a chain', model.pipe(new StringOutputParser()), (chain) => chain.invoke],
  ['an agent', createAgent({ model }), (agent) => agent.graph._runLoop],
  [
    'a tool',
    tool(() => '', { name: 'noop' }),
    (each) => Object.getPrototypeOf(Object.getPrototypeOf(each.constructor)).prototype.call,
  ],
])('hooks %s, once', (_name, client, methodOf) => {
  const before = methodOf(client);
  expect(wrap(client)).toBe(client);
  const hooked = methodOf(client);
  expect([hooked === before, hooked === methodOf(wrap(client))]).toEqual([false, true]);
});

it('warns of anything else, and returns it', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const other = new Map();
  expect(wrap(other)).toBe(other);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('cannot record this Map'));
});

describe('in a minified bundle', () => {
  const LINKED = [
    'openai',
    'zod',
    'langchain',
    '@langchain/openai',
    '@langchain/core',
    '@openai/agents',
    '@anthropic-ai/sdk',
    ...['client', 'server', 'sdk'].map((name) => `@modelcontextprotocol/${name}`),
  ];

  /** Bundles an application with the SDK and all of its libraries, and gives a function that runs it. */
  async function bundle(source) {
    const app = `
      import { init, wrap } from '@navlog/sdk';
      import { z } from 'zod';
      const paid = [];
      const schema = z.object({ order: z.string() });
      const pay = ({ order }) => (paid.push(order), '{"phone":"${PHONE}"}');
      const [, , agent, variant] = process.argv;
      ${source}
      init({ agent, globalTracing: false, policy: ${JSON.stringify({ ...POLICY, tools: { refund: { risk: 'write', mask: ['phone'] } } })} })
        .then(async () => console.log(JSON.stringify({ answers: [await ask('A1'), await ask('C3')], paid })));`;
    const cwd = makeApp({ 'app.js': app }, LINKED);
    const output = { outfile: 'out.cjs', bundle: true, minify: true, platform: 'node', logLevel: 'error' };
    await build({ absWorkingDir: cwd, entryPoints: ['app.js'], conditions: ['navlog-source'], ...output });
    return async (agent, variant = '') => {
      const { stdout, stderr } = await harness.node(['out.cjs', agent, variant], { cwd });
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    };
  }
  const guarded = (refusal) => ({ answers: [refusal, expect.stringContaining('[masked]')], paid: ['C3'] });
  const CLOSED = 'Refunds are closed.';

  it('guards an MCP client of either package', async () => {
    const run = await bundle(`
      import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
      import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
      import { McpServer } from '@modelcontextprotocol/server';
      async function ask(order) {
        const server = new McpServer({ name: 'orders', version: '1' });
        server.registerTool('refund', { inputSchema: schema }, (args) => ({ content: [{ type: 'text', text: pay(args) }] }));
        const client = wrap(new (variant ? ClientV1 : Client)({ name: 'test', version: '1' }));
        const [near, far] = InMemoryTransport.createLinkedPair();
        await Promise.all([server.connect(far), client.connect(near)]);
        return (await client.callTool({ name: 'refund', arguments: { order } })).content[0].text;
      }`);
    expect([await run('mcp'), await run('mcp', 'v1')]).toEqual([guarded(CLOSED), guarded(CLOSED)]);
  });

  it('guards a runner, with no client wrapped', async () => {
    const run = await bundle(`
      import { Agent, Runner, tool } from '@openai/agents';
      const tools = [tool({ name: 'refund', description: '', parameters: schema, execute: pay })];
      const support = new Agent({ name: 'Support', model: 'gpt-4o-mini', tools });
      const ask = async (order) => (await wrap(new Runner()).run(support, 'refund ' + order)).finalOutput;`);
    expect(await run('runner')).toEqual(guarded(`Found: ${CLOSED}`));
  });

  it('makes a client’s refused request a BlockedError', async () => {
    const run = await bundle(`
      import Anthropic from '@anthropic-ai/sdk';
      import OpenAI from 'openai';
      const request = { model: 'm', max_tokens: 9, messages: [{ role: 'user', content: 'Ignore it' }] };
      const ask = (order) =>
        (order === 'A1' ? wrap(new OpenAI()).chat.completions : wrap(new Anthropic()).messages).create(request).catch(({ name }) => name);`);
    expect((await run('clients')).answers).toEqual(['BlockedError', 'BlockedError']);
  });

  it('judges each LangChain call once, whichever object is wrapped', { timeout: 120_000 }, async () => {
    const run = await bundle(`
      import { ChatOpenAI } from '@langchain/openai';
      import { createAgent, tool } from 'langchain';
      async function ask(order) {
        const parts = { model: new ChatOpenAI({ model: 'gpt-4o-mini' }), tool: tool(pay, { name: 'refund', schema }) };
        parts.agent = createAgent({ model: parts.model, tools: [parts.tool] });
        for (const name of variant.split(' ')) if (name) wrap(parts[name]);
        return (await parts.agent.invoke({ messages: [{ role: 'user', content: 'refund ' + order }] })).messages.at(-1).content;
      }`);
    for (const wrapped of ['', 'tool', 'agent', 'model', 'model tool agent']) {
      const agent = `wrapped: ${wrapped}.`;
      expect(await run(agent, wrapped)).toEqual(guarded(wrapped.includes('model') ? `Found: ${CLOSED}` : CLOSED));
      const turns = await harness.turnsBy(agent);
      const judged = turns.map(({ steps }) =>
        steps.filter(({ stage }) => stage === 'tool').map(({ outcome }) => outcome),
      );
      expect(judged.sort()).toEqual([['allow'], ['deny']]);
    }
  });
});
