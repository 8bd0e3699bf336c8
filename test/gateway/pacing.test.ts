import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { delivery } from '../../packages/sdk/src/lifecycle.ts';
import { listen } from '../sdk/support/model-server.ts';
import { newAgent } from './harness.ts';
import { ask, CHAT, usePort } from './port-harness.ts';

const port = usePort();
const CALLS = 200;

/** Makes many more spans than the gateway's queue holds. */
async function flood(endpoint: string) {
  const gateway = await port.start({ sdk: { agent: newAgent(), endpoint, maxQueueBytes: 200_000 } });
  for (let call = 0; call < CALLS; call++)
    expect((await gateway.call(CHAT, { body: ask(`Question ${call}`) })).status).toBe(200);
  return gateway;
}

test('calls wait for a collector that is slow, and nothing is dropped', async () => {
  const slow = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const [body] = await Promise.all([buffer(request), sleep(100)]);
    const reply = await fetch(port.collector.url + url, { method, headers, body });
    response.writeHead(reply.status).end(await reply.bytes());
  });
  const { url, close } = await listen(slow);
  onTestFinished(close);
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
