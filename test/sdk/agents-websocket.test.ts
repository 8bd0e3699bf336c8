import { once } from 'node:events';
import { createServer } from 'node:http';
import { BlockedError } from '@navlog/sdk';
import { Agent, OpenAIProvider, Runner, setTraceProcessors, tool, webSearchTool } from '@openai/agents';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket as NodeWebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { expectGuarded, expectLookup, PHONE, POLICY, useHarness } from './support/harness.ts';
import { createProvider } from './support/model-provider.ts';
import { routeOf } from './support/model-route.ts';
import { listen } from './support/model-server.ts';

setTraceProcessors([]);
const harness = useHarness();

/** The loopback model, behind a Responses WebSocket. */
const frames = [];
let connections = 0;
let server: Awaited<ReturnType<typeof listen>>;
beforeAll(async () => {
  const http = createServer();
  const provider = createProvider();
  new WebSocketServer({ server: http }).on('connection', (socket, { url, headers }) => {
    connections++;
    socket.on('message', (data) => {
      const { type: _type, ...request } = JSON.parse(data);
      const { events } = provider(routeOf({ method: 'POST', url, headers }), request, `resp_w${frames.push(request)}`);
      for (const event of events) socket.send(JSON.stringify(event));
    });
  });
  server = await listen(http);
});
afterAll(() => server.close());
const socketUrl = () => `${server.url.replace('http', 'ws')}/v1`;

const toolOf = (name, execute) =>
  tool({ name, description: name, parameters: z.object({ order: z.string() }), execute });
const lookupOrder = toolOf('lookup_order', ({ order }) => ({ order, status: 'shipped' }));

describe.each([false, true])('an agent over a WebSocket, with stream: %s', (stream) => {
  async function ask(tools, input, seen = []) {
    const modelProvider = new OpenAIProvider({ useResponsesWebSocket: true, websocketBaseURL: socketUrl() });
    onTestFinished(() => modelProvider.close());
    const agent = new Agent({ name: 'Support', model: 'gpt-4o-mini', tools });
    const result = await new Runner({ modelProvider }).run(agent, input, { stream });
    if (stream) for await (const event of result) seen.push(event);
    await result.completed;
    return result.finalOutput;
  }

  it('is one turn, on one connection', async () => {
    await harness.init();
    const before = [connections, frames.length];
    expectLookup(await harness.record(() => ask([lookupOrder], 'Where is order A1?')));
    expect([connections - before[0], frames.length - before[1]]).toEqual([1, 2]);
  });

  it('is told of a refusal, and is offered no provider’s tool that the policy refuses', async () => {
    await harness.init({ policy: POLICY });
    const refund = vi.fn();
    const tools = [toolOf('lookup_order', () => ({ phone: PHONE })), toolOf('refund', refund)];
    let answer: string;
    const turns = await harness.record(async () => {
      answer = await ask(tools, 'lookup_order and refund A1');
    });
    expectGuarded(turns, answer);
    expect(refund).not.toHaveBeenCalled();
    await ask([lookupOrder, webSearchTool()], 'Where is order A1?');
    expect(frames.at(-1).tools.map(({ type }) => type)).toEqual(['function']);
  });

  it('is stopped by a budget', async () => {
    await harness.init({ policy: { ...POLICY, budgets: { turn: { tokens: 100 } } } });
    const sent = frames.length;
    await expect(ask([lookupOrder], 'Where is order A1?')).rejects.toThrow(BlockedError);
    expect(frames).toHaveLength(sent + 1);
  });

  it('gives no answer that an output rule refuses', async () => {
    await harness.init({ policy: POLICY });
    const seen = [];
    const answer = await ask([lookupOrder], 'Find B2', seen).catch(({ message }) => message);
    expect(answer).toBe('A colleague will confirm.');
    expect(JSON.stringify(seen)).not.toContain('Found');
  });
});

it.each([
  ['ws', NodeWebSocket],
  ['the built-in class', WebSocket],
])('a Responses WebSocket opened with %s is refused only under an enforced policy', async (_name, Socket) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const opens = async () => {
    const socket = new Socket(`${socketUrl()}/responses`);
    const isOpen = await new Promise((resolve) => {
      socket.onopen = () => resolve(true);
      socket.onerror = () => resolve(false);
    });
    if (isOpen) await Promise.all([once(socket, 'close'), socket.close()]);
    return isOpen;
  };
  await harness.init({ policy: POLICY });
  const before = connections;
  expect([await opens(), connections]).toEqual([false, before]);
  await harness.init();
  expect(await opens()).toBe(true);
});
