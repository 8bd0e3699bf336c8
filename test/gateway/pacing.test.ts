import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { delivery } from '../../packages/sdk/src/lifecycle.ts';
import { listen } from '../sdk/support/model-server.ts';
import { newAgent } from './harness.ts';
import { ASKS_A_PERSON, ask, CHAT, REPLY, usePort } from './port-harness.ts';

const port = usePort();
const CALLS = 200;

/** The collector, behind a wait. */
async function delayedCollector(delay: (body: Buffer) => Promise<unknown> | undefined) {
  const front = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const body = await buffer(request);
    await delay(body);
    const reply = await fetch(port.collector.url + url, { method, headers, body });
    response.writeHead(reply.status).end(await reply.bytes());
  });
  const { url, close } = await listen(front);
  onTestFinished(close);
  return url;
}

/** Makes many more spans than the gateway's queue holds. */
async function flood(endpoint: string) {
  const gateway = await port.start({ sdk: { agent: newAgent(), endpoint, maxQueueBytes: 200_000 } });
  for (let call = 0; call < CALLS; call++)
    expect((await gateway.call(CHAT, { body: ask(`Question ${call}`) })).status).toBe(200);
  return gateway;
}

test('calls wait for a collector that is slow, and nothing is dropped', async () => {
  const url = await delayedCollector(() => sleep(100));
  const gateway = await flood(url);
  expect(await gateway.stop()).toEqual({ callsCut: 0, isDelivered: true });
  await port.collector.settle();
  expect((await port.collector.get('stats')).totals).toMatchObject({ turns: CALLS });
});

test('calls go on when the collector is gone', async () => {
  const { url, close } = await listen(createServer());
  await close();
  await flood(url);
  expect(delivery().dropped).toBeGreaterThan(0);
});

const HISTORY = ['user', 'assistant', 'user'].map((role) => ({ role, content: `Words of the ${role}` }));

test.each([
  ['rules on tools', {}, {}, true],
  ['a budget that only observes', { mode: 'observe', budgets: { turn: { model_calls: 9 } } }, {}, true],
  ['a budget', { budgets: { day: { cost: '9 USD' } } }, {}, false],
  ['an input rule', { rules: [{ id: 'no', stage: 'input', when: "text == 'No'", outcome: 'deny' }] }, {}, false],
  ['a tool that the provider runs', {}, { web_search_options: {} }, false],
])(
  'a request leaves before its conversation is found only if nothing can stop it: %s',
  async (_, more, extra, isAhead) => {
    let seenByThen: number;
    const endpoint = await delayedCollector(async (body) => {
      if (!body.includes('retryKey')) return;
      await sleep(300);
      seenByThen = port.seen.length;
    });
    const gateway = await port.start({ sdk: { agent: newAgent(), endpoint, policy: { ...ASKS_A_PERSON, ...more } } });
    expect((await gateway.call(CHAT, { body: ask('', { messages: HISTORY, ...extra }) })).text).toBe(REPLY);
    expect([seenByThen, port.seen.length]).toEqual([Number(isAhead), 1]);
    await gateway.stop();
  },
);
