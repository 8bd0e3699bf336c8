import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ASKS_A_PERSON, ask, CHAT, EVENTS, event, open, REFUND, REPLY, replyOf, usePort } from './port-harness.ts';

const port = usePort();
const body = ask('Hello', { stream: true });
const [FIRST, LAST] = [event({ content: 'Hi' }), `${event({}, 'stop')}data: [DONE]\n\n`];
const start = () => port.start({ policy: ASKS_A_PERSON });

/** Begins a call, and gives both of its ends once the upstream has it. */
async function begin(gateway, text = body, path = CHAT) {
  const arrived = new Promise((resolve) => port.answer((_, response) => resolve(response)));
  const request = open(gateway.url, path).end(text);
  const replied = new Promise((resolve) => request.once('response', resolve));
  return { request, replied, upstream: await arrived };
}

async function pendingApproval({ agent }) {
  const find = async () => (await port.collector.get('approvals')).items.find((each) => each.agent === agent);
  await expect.poll(find).toMatchObject({ status: 'pending' });
  return find();
}

test('a stream flows as it comes, byte for byte', async () => {
  const { replied, upstream } = await begin(await start());
  upstream.writeHead(200, EVENTS).flushHeaders();
  const chunks = (await replied)[Symbol.asyncIterator]();
  upstream.write(FIRST);
  expect(String((await chunks.next()).value)).toBe(FIRST);
  upstream.end(LAST);
  expect(await text(chunks)).toBe(LAST);
});

test.each([CHAT, '/v1/files'])('a caller that does not read stalls the upstream (%s)', async (path) => {
  const { replied, upstream } = await begin(await start(), body, path);
  const piece = event({ content: 'a'.repeat(2 ** 16) });
  upstream.writeHead(200, EVENTS);
  let sent = 0;
  const drains = () => Promise.race([once(upstream, 'drain'), sleep(500)]);
  // The system's buffers take some megabytes.
  do sent += piece.length;
  while ((upstream.write(piece) || (await drains())) && sent < 2 ** 27);
  expect(sent).toBeLessThan(2 ** 26);
  upstream.end(LAST);
  expect((await text(await replied)).length).toBe(sent + LAST.length);
});

test("a caller's abort reaches the upstream before the reply, during it, and during an upload", async () => {
  const gateway = await start();
  const isCut = async (response) => (await once(response, 'close')) && !response.writableFinished;
  const early = await begin(gateway);
  early.request.destroy();
  expect(await isCut(early.upstream)).toBe(true);

  const { request, replied, upstream } = await begin(gateway);
  upstream.writeHead(200, EVENTS).write(FIRST);
  await once(await replied, 'data');
  request.destroy();
  expect(await isCut(upstream)).toBe(true);

  const upload = open(gateway.url, '/v1/files');
  const arrived = new Promise(
    (resolve) => (port.serve = (request, response) => request.once('data', () => resolve(response))),
  );
  upload.write('The start of a file');
  const receiver = await arrived;
  upload.destroy();
  expect(await isCut(receiver)).toBe(true);
  expect(await gateway.stop()).toEqual({ callsCut: 0, isDelivered: true });
});

test('a stream that the upstream cuts is cut for the caller', async () => {
  const { replied, upstream } = await begin(await start());
  upstream.writeHead(200, EVENTS).write(FIRST);
  const reply = await replied;
  await once(reply, 'data');
  upstream.destroy();
  await expect(text(reply)).rejects.toThrow('aborted');
});

test.each([
  [CHAT, body, event({ tool_calls: [REFUND] }, 'tool_calls'), ': keep-alive\n\n'],
  [
    '/v1beta/models/gemini:streamGenerateContent?alt=sse',
    JSON.stringify({ contents: [{ parts: [{ text: 'Hello' }] }] }),
    `data: ${JSON.stringify({ candidates: [{ content: { parts: [{ functionCall: { name: 'refund' } }] }, finishReason: 'STOP' }] })}\n\n`,
    '\n\n',
  ],
])('a stream that waits for a person is kept alive: %s', async (path, body, call, ping) => {
  const gateway = await start();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const { replied, upstream } = await begin(gateway, body, path);
  upstream.writeHead(200, EVENTS).end(call);
  const chunks = (await replied)[Symbol.asyncIterator]();
  const { id } = await pendingApproval(gateway);
  vi.advanceTimersToNextTimer();
  vi.advanceTimersByTime(5_000);
  expect(String((await chunks.next()).value).startsWith(ping)).toBe(true);
  await port.collector.post(`approvals/${id}/decision`, { decision: 'approve', approver: 'lin' });
  expect((await text(chunks)).replaceAll(ping, '')).toBe(call.replaceAll(ping, ''));
});

test('stopping lets a call finish, and takes no new one', async () => {
  const gateway = await start();
  const { replied, upstream } = await begin(gateway, ask());
  const stopped = gateway.stop();
  await expect(gateway.call(CHAT, { body })).rejects.toThrow('ECONNREFUSED');
  upstream.end(REPLY);
  expect(await text(await replied)).toBe(REPLY);
  expect(await stopped).toEqual({ callsCut: 0, isDelivered: true });
  expect(await gateway.turns()).toMatchObject([{ answer: 'Hi' }]);
});

test('stopping withdraws a request for approval whose answer could reach nobody', async () => {
  const gateway = await start();
  const { upstream } = await begin(gateway, ask());
  upstream.end(replyOf({ role: 'assistant', tool_calls: [REFUND] }));
  const { id } = await pendingApproval(gateway);
  expect(await gateway.stop(0)).toEqual({ callsCut: 1, isDelivered: true });
  expect(await port.collector.get(`approvals/${id}`)).toMatchObject({ status: 'expired', withdrawn: true });
});
