import { createServer, request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { ANSWER, POLICY, stepsOf } from '../sdk/support/harness.ts';
import { listen } from '../sdk/support/model-server.ts';
import { Caller } from './callers.ts';
import { newAgent, useGateways } from './harness.ts';
import { expectSound, inputsOf } from './scenes.ts';

const harness = useGateways();
const [FIRST, SECOND, THIRD] = ['Where is order A1?', 'And order A2?', 'And order A3?'];

/** The collector, with a route for bookmarks that fails while `status` is set. */
async function startFront() {
  const front = { status: undefined, stored: 0 };
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    const isReport = url.endsWith('/bookmarks');
    if (isReport && front.status) return void response.writeHead(front.status).end();
    let body = '';
    incoming.on('data', (chunk) => (body += chunk));
    incoming.pipe(
      request(harness.collector.url + url, { method, headers }, (answer) => {
        if (isReport) front.stored += JSON.parse(body).left.length;
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      }),
    );
  });
  const { url, close } = await listen(server);
  onTestFinished(close);
  return Object.assign(front, { url });
}

test.each(['SIGTERM', 'SIGKILL'])('a turn and its session go on after %s', async (signal) => {
  const front = await startFront();
  const options = { agent: newAgent(), policy: POLICY, endpoint: front.url };
  const old = await harness.start(options);
  const ann = new Caller({ gateways: [old], apiKey: 'ann' });
  await ann.type(FIRST).step();
  await expect.poll(() => front.stored).toBe(1);
  const firstTurn = async () => {
    const { sessions } = await harness.collector.get('sessions', { agent: old.agent });
    return sessions[0] && (await harness.collector.get(`sessions/${sessions[0].id}`)).turns[0];
  };
  await expect.poll(firstTurn, { timeout: 20_000 }).toMatchObject({ usage: { modelCalls: 1 } });
  await old.stop(signal);
  ann.gateways = [await harness.start(options)];
  await ann.finish();
  await ann.say(SECOND);

  const sessions = await harness.sessionsAfter(...ann.gateways);
  expect(inputsOf(sessions)).toEqual([[FIRST, SECOND]]);
  expectSound(sessions);
  const [[turn]] = sessions;
  expect(turn).toMatchObject({ answer: ANSWER, usage: { modelCalls: 2 } });
  expect(stepsOf(turn, 'tool')).toMatchObject([{ name: 'lookup_order', risk: 'read' }]);
  expect(stepsOf(turn, 'input')).toHaveLength(1);
});

test('a gateway joins its own conversations without the collector, and shares them once it is back', async () => {
  const front = await startFront();
  const options = { agent: newAgent(), endpoint: front.url };
  front.status = 404;
  const gateways = await Promise.all([harness.start(options), harness.start(options)]);
  const ann = new Caller({ gateways: [gateways[0]], apiKey: 'ann' });
  await ann.say(FIRST);
  await expect.poll(() => gateways[0].output, { timeout: 20_000 }).toContain('cannot move to or from another gateway');
  front.status = 503;
  await ann.say(SECOND);
  front.status = undefined;
  await expect.poll(() => front.stored, { timeout: 20_000 }).toBeGreaterThanOrEqual(2);
  await Promise.all(gateways.map((gateway) => gateway.stop()));
  ann.gateways = [await harness.start(options)];
  await ann.say(THIRD);
  const sessions = await harness.sessionsAfter(...ann.gateways);
  expect(inputsOf(sessions)).toEqual([[FIRST, SECOND, THIRD]]);
  expectSound(sessions);
});

test('a gateway that is left alone does not hand out a bookmark that its peer has used', async () => {
  const options = { agent: newAgent() };
  const leaving = await harness.start(options);
  const staying = await harness.start(options);
  const [ann, bob] = [staying, leaving].map((first) => new Caller({ gateways: [first], apiKey: 'same', tools: [] }));
  await bob.say(FIRST);
  await ann.say(FIRST);
  ann.gateways = [leaving];
  await ann.say(SECOND);
  await leaving.stop();
  await new Caller({ gateways: [staying], apiKey: 'other', tools: [] }).say('Hi');
  bob.gateways = [staying];
  await bob.say(THIRD);
  // Their first turns are alike, so either may go to either.
  expect(inputsOf(await harness.sessionsAfter(staying)).sort()).toEqual([['Hi'], [FIRST, SECOND], [FIRST, THIRD]]);
});
