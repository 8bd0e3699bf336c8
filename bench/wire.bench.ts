// What the built SDK adds to a model call. Each run is a process of its own, with a model and a sink in this one.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { report } from './support/measure.ts';

const HISTORY_BYTES = 100_000;
const [WARM_CALLS, CALLS, STREAMS, RUNS] = [300, 600, 40, 3];
/** Between a stream's first word and the rest. A first token that was held would be this late. */
const PAUSE_MS = 50;

const usage = { prompt_tokens: 25_000, completion_tokens: 20 };
const head = { id: 'chat-1', model: 'gpt-4o-mini' };
const event = (delta: object, finish_reason: string | null): string =>
  `data: ${JSON.stringify({ ...head, choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  await once(request.resume(), 'end');
  if (request.url?.startsWith('/stream/')) {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event({ content: 'Your' }, null));
    await sleep(PAUSE_MS);
    response.end(`${event({ content: ' refund is on its way.' }, 'stop')}data: [DONE]\n\n`);
  } else if (request.url?.startsWith('/whole/')) {
    const choices = [{ index: 0, message: { role: 'assistant', content: 'It is on its way.' }, finish_reason: 'stop' }];
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ ...head, choices, usage }));
  } else response.end(request.url === '/v1/traces' ? '' : '{}');
}

const server = createServer(answer);
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const POLICY = {
  tools: { lookup_order: { risk: 'read' }, refund: { risk: 'write' } },
  rules: [{ id: 'limit', tool: 'refund', when: 'args.amount > 500', outcome: 'deny' }],
};
const MASKING = { ...POLICY, tools: { ...POLICY.tools, lookup_order: { risk: 'read', mask: ['phone'] } } };

// A conversation in two languages, in which every exchange looks up an order.
const AGENT = `
  const messages = [{ role: 'system', content: 'You are a support agent. Be brief and kind. '.repeat(40) }];
  for (let n = 0; Buffer.byteLength(JSON.stringify(messages)) < ${HISTORY_BYTES}; n++) {
    const call = { id: 'call_' + n, type: 'function', function: { name: 'lookup_order', arguments: '{"order":"A' + n + '"}' } };
    const lines = Array.from({ length: 12 }, (_, line) => ({ sku: 'K' + line, name: 'Kettle, 1.7 litres, steel', price: 16 }));
    messages.push(
      { role: 'user', content: '请帮我查一下订单 A' + n + '. The kettle arrived with a cracked lid, and I would like my money back.' },
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: JSON.stringify({ order: 'A' + n, phone: '13800138000', lines }) },
      { role: 'assistant', content: 'I am sorry to hear that. I have found the order, and can refund it today. '.repeat(5) });
  }
  messages.push({ role: 'user', content: 'Where is my refund?' });
  const parameters = { type: 'object', properties: { order: { type: 'string' }, amount: { type: 'number' } } };
  const tools = ['lookup_order', 'refund'].map((name) => ({ type: 'function', function: { name, parameters } }));
  const body = { model: 'gpt-4o-mini', messages, tools };
  const { OpenAI } = await import('openai');
  const [whole, streamed] = ['whole', 'stream'].map((path) => new OpenAI({ apiKey: 'none', baseURL: '${origin}/' + path }).chat.completions);
  const median = async (times, measure) => {
    const all = [];
    while (all.length < times) {
      all.push(await measure(performance.now()));
      await drain();
    }
    return all.sort((a, b) => a - b)[times >> 1];
  };
  const call = async (startMs) => (await whole.create(body), performance.now() - startMs);
  await median(${WARM_CALLS}, call);
  const before = process.cpuUsage();
  const callMs = await median(${CALLS}, call);
  const { user, system } = process.cpuUsage(before);
  const firstTokenMs = await median(${STREAMS}, async (startMs) => {
    let firstMs;
    for await (const _chunk of await streamed.create({ ...body, stream: true })) firstMs ??= performance.now() - startMs;
    return firstMs;
  });
  console.log(JSON.stringify({ callMs, firstTokenMs, cpuMs: (user + system) / 1000 / ${CALLS} }));`;

const BARE = 'const drain = () => {};';
// Spans leave between calls, as they would while a real model is at work.
const withSdk = (policy: object | undefined): string => `
  const { init, flush: drain } = await import('@navlog/sdk');
  await init(${JSON.stringify({ endpoint: origin, policy })});`;

type Figures = Record<'callMs' | 'firstTokenMs' | 'cpuMs', number>;

const SETUPS = {
  bare: BARE,
  recorded: withSdk(undefined),
  guarded: withSdk(POLICY),
  'guarded, with every result masked': withSdk(MASKING),
};

// The best of several runs each, taken in turns: other work on the machine only ever adds to a run.
const runs = new Map<string, Figures[]>();
for (let run = 0; run < RUNS; run++) {
  for (const [name, setup] of Object.entries(SETUPS)) {
    const args = ['--input-type=module', '-e', setup + AGENT];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
    runs.set(name, [...(runs.get(name) ?? []), JSON.parse(stdout)]);
  }
}
const best = (name: string, key: keyof Figures): number => Math.min(...(runs.get(name) ?? []).map((run) => run[key]));
const added = (name: string, key: keyof Figures): number => best(name, key) - best('bare', key);

report('A call with 100 KB of history, bare', best('bare', 'callMs'), ' ms');
for (const name of Object.keys(SETUPS).slice(1)) {
  report(`Added to the call, ${name}`, added(name, 'callMs'), ' ms', { max: 1 });
  report(`The call against bare, ${name}`, best(name, 'callMs') / best('bare', 'callMs'), '×');
  report(`Added processor time with export, ${name}`, added(name, 'cpuMs'), ' ms');
}
report('First token, guarded: its delay against the pause after it', added('guarded', 'firstTokenMs') / PAUSE_MS, '×', {
  max: 0.1,
});

server.close();
