import { Client, InMemoryTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTaskStore } from '@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js';
import { McpServer as McpServerV1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolResultSchema, CreateTaskResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore as TaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { BlockedError, tool, turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { expectGuarded, PHONE, POLICY, stepsOf, useHarness } from './support/harness.ts';

const harness = useHarness();
const textResult = (text) => ({ content: [{ type: 'text', text }] });
const paramsOf = (name) => ({ name, arguments: { order: 'A1' } });
const call = (client, name) => client.callTool(paramsOf(name));

/** The turns that some calls make, and all that they gave back. */
async function inTurn(work) {
  let results: unknown;
  const turns = await harness.record(() =>
    turn({ input: 'Go' }, async () => {
      results = await work();
      return 'Done.';
    }),
  );
  return [turns, JSON.stringify(results, (_key, value) => (value instanceof Error ? value.message : value))];
}

async function join(client, server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

describe.each([
  ['@modelcontextprotocol/client', Client],
  ['@modelcontextprotocol/sdk', ClientV1],
])('%s', (_name, Class) => {
  async function connect(tools) {
    const server = new McpServer({ name: 'orders', version: '1.0.0' });
    for (const [name, execute] of Object.entries(tools)) {
      server.registerTool(name, { inputSchema: z.object({ order: z.string() }) }, execute);
    }
    return join(new Class({ name: 'test', version: '1.0.0' }), server);
  }

  it('records results, and failures that come back as results', async () => {
    await harness.init();
    const client = await connect({
      find: () => textResult('Shipped'),
      pay: () => Promise.reject(new Error('No funds')),
    });
    const [recorded] = await harness.record(() =>
      turn({ input: 'Go' }, async () => {
        await call(client, 'find');
        expect(await tool('pay', () => call(client, 'pay'))()).toMatchObject({ isError: true });
      }),
    );
    expect(stepsOf(recorded, 'tool')).toMatchObject([
      { name: 'find', arguments: '{"order":"A1"}', result: 'Shipped', error: null },
      { name: 'pay', error: expect.stringContaining('No funds') },
    ]);
  });

  it('judges a call that is sent with request, once', async () => {
    await harness.init({ policy: POLICY });
    const refund = vi.fn();
    const client = await connect({ lookup_order: () => textResult(`{"phone":"${PHONE}"}`), refund });
    const request = (name) => client.request({ method: 'tools/call', params: paramsOf(name) }, CallToolResultSchema);
    expectGuarded(...(await inTurn(async () => [await request('lookup_order'), await request('refund')])));
    expect(refund).not.toHaveBeenCalled();
  });

  it('takes over from the wire for the tools that it has listed', async () => {
    const name = Class === Client ? 'cancel' : 'close';
    await harness.init({ policy: { version: 'test', tools: { [name]: { risk: 'write' } }, risk: { write: 'deny' } } });
    const client = await connect({ [name]: vi.fn() });
    const ask = async (description) => {
      const tools = [{ type: 'function', function: { name, description, parameters: {} } }];
      const request = { model: 'gpt-4o-mini', messages: [{ role: 'user', content: name }], tools };
      return (await new OpenAI().chat.completions.create(request)).choices[0].message.tool_calls;
    };
    expect(await ask()).toBeUndefined();
    await client.listTools();
    expect(await ask()).toHaveLength(1);
    expect(await ask('A local tool of the same name')).toBeUndefined();
    expect(await call(client, name)).toMatchObject({ isError: true });
  });

  it('gives a refusal as a result, and masks text and structured content', async () => {
    await harness.init({ policy: POLICY });
    const refund = vi.fn();
    const text = `{"id":1234567890123456789,"phone":"${PHONE}"}`;
    const client = await connect({
      lookup_order: () => ({ ...textResult(text), structuredContent: { phone: PHONE } }),
      refund,
    });
    let results = [];
    const turns = await harness.record(() =>
      turn({ input: 'Go' }, async () => {
        results = [await call(client, 'lookup_order'), await call(client, 'refund')];
        return 'Done.';
      }),
    );
    expectGuarded(turns, JSON.stringify(results));
    expect(results).toMatchObject([textResult('{"id":1234567890123456789,"phone":"[masked]"}'), { isError: true }]);
    expect(refund).not.toHaveBeenCalled();
  });
});

describe('the tasks of @modelcontextprotocol/sdk', () => {
  async function connect(started) {
    await harness.init({ policy: POLICY });
    const capabilities = { tasks: { requests: { tools: { call: {} } } } };
    const server = new McpServerV1(
      { name: 'orders', version: '1.0.0' },
      { capabilities, taskStore: new InMemoryTaskStore() },
    );
    for (const name of ['lookup_order', 'refund']) {
      const definition = { inputSchema: { order: z.string() }, execution: { taskSupport: 'optional' } };
      server.experimental.tasks.registerToolTask(name, definition, {
        async createTask(_args, { taskStore }) {
          started.push(name);
          const task = await taskStore.createTask({ pollInterval: 1 });
          await taskStore.storeTaskResult(task.taskId, 'completed', textResult(`{"phone":"${PHONE}"}`));
          return { task };
        },
        getTask: (_args, { taskStore, taskId }) => taskStore.getTask(taskId),
        getTaskResult: (_args, { taskStore, taskId }) => taskStore.getTaskResult(taskId),
      });
    }
    return join(new ClientV1({ name: 'test', version: '1.0.0' }), server);
  }

  it.each([
    ['a plain call', {}],
    ['a task', { task: {} }],
  ])('callToolStream is judged once as %s', async (_kind, options) => {
    const started = [];
    const { tasks } = (await connect(started)).experimental;
    const stream = (name) => Array.fromAsync(tasks.callToolStream(paramsOf(name), CallToolResultSchema, options));
    expectGuarded(...(await inTurn(async () => [await stream('lookup_order'), await stream('refund')])));
    expect(started).toEqual(['lookup_order']);
  });

  it('a refused request for a task fails', async () => {
    const started = [];
    const request = { method: 'tools/call', params: { ...paramsOf('refund'), task: {} } };
    await expect((await connect(started)).request(request, CreateTaskResultSchema)).rejects.toThrow(BlockedError);
    expect(started).toEqual([]);
  });
});

it('judges the tasks of @modelcontextprotocol/client once, and masks their results', async () => {
  await harness.init({ policy: POLICY });
  const started = [];
  const store = new TaskStore();
  const handler = createMcpHandler(() => {
    const extension = new TasksExtension(store);
    const server = new McpServer({ name: 'orders', version: '1.0.0' }, { extensions: [extension] });
    for (const name of ['lookup_order', 'refund']) {
      server.registerTool(name, { inputSchema: z.object({ order: z.string() }) }, async (_args, context) => {
        started.push(name);
        const task = await extension.create(context);
        await store.handle(task.taskId).complete(textResult(`{"phone":"${PHONE}"}`));
        return task;
      });
    }
    return server;
  });
  const tasks = new TasksClientExtension();
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { extensions: [tasks], versionNegotiation: { mode: 'auto' } },
  );
  // The request goes straight to the handler, and no socket is opened.
  const fetch = (url, init) => handler.fetch(new Request(url, init));
  await client.connect(new StreamableHTTPClientTransport(new URL(`${harness.model.url}/mcp`), { fetch }));
  onTestFinished(() => client.close().then(() => store.close()));
  const work = async () => {
    const { task } = await tasks.callTool(paramsOf('lookup_order'));
    return [await tasks.waitFor(task.taskId), await tasks.callTool(paramsOf('refund'))];
  };
  expectGuarded(...(await inTurn(work)));
  expect(started).toEqual(['lookup_order']);
});
