// What the built SDK adds to a model call. The agent is a process of its own, with a model and a sink in this one.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { report } from './support/measure.ts';

const HISTORY_BYTES = 100_000;
const [WARM_ROUNDS, ROUNDS, CALLS_PER_ROUND, STREAMS_PER_ROUND] = [8, 30, 25, 3];
/** The model's own time, in which the SDK sends earlier spans. */
const MODEL_MS = 10;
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
    // Finer than a timer.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, MODEL_MS);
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
const REMEMBERING = {
  tools: { ...POLICY.tools, read_page: { risk: 'read', untrusted: true } },
  risk: { write: 'allow' },
  rules: [
    { id: 'planted', tool: 'refund', when: "untrusted(args.to) || origin(args.to) == 'none'", outcome: 'deny' },
    { id: 'look-first', tool: 'refund', when: "!calls.exists(c, c.tool == 'lookup_order')", outcome: 'deny' },
  ],
};
const SETUPS = {
  bare: null,
  recorded: {},
  guarded: { policy: POLICY },
  'every result masked': { policy: MASKING },
  'history kept': { policy: REMEMBERING, session: 'one' },
  'history read anew with no session': { policy: REMEMBERING },
};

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
  const { flush, init, scope, shutdown } = await import('@navlog/sdk');
  const median = (all) => all.sort((a, b) => a - b)[all.length >> 1];
  const repeat = async (times, measure) => {
    const all = [];
    while (all.length < times) all.push(await measure(performance.now()));
    await flush();
    return median(all);
  };
  const call = async (startMs) => (await whole.create(body), performance.now() - startMs);
  const firstToken = async (startMs) => {
    let firstMs;
    for await (const _chunk of await streamed.create({ ...body, stream: true })) firstMs ??= performance.now() - startMs;
    return firstMs;
  };
  // The setups take turns in short rounds, since the machine's speed drifts by more than what is measured.
  const rounds = [];
  while (rounds.length < ${WARM_ROUNDS + ROUNDS}) {
    const round = {};
    for (const [name, options] of Object.entries(${JSON.stringify(SETUPS)})) {
      await (options ? init({ endpoint: '${origin}', policy: options.policy }) : shutdown());
      const before = process.cpuUsage();
      const callMs = await scope({ session: options?.session }, () => repeat(${CALLS_PER_ROUND}, call));
      const { user, system } = process.cpuUsage(before);
      const cpuMs = (user + system) / 1000 / ${CALLS_PER_ROUND};
      round[name] = { callMs, cpuMs, firstTokenMs: await repeat(${STREAMS_PER_ROUND}, firstToken) };
    }
    rounds.push(round);
  }
  console.log(JSON.stringify(rounds.slice(${WARM_ROUNDS})));`;

// 200 turns that each read a page and an order. The account is in the last order, so that every text is searched.
const CHECKER = `
  const { init, shutdown, tool, turn } = await import('@navlog/sdk');
  await init({ endpoint: '${origin}', policy: ${JSON.stringify(REMEMBERING)} });
  const line = (n) => 'Kettle K' + n + ' costs ¥' + (n % 900) + '.50 and ships on 2026-03-14. 退款请联系客服。';
  const readPage = tool('read_page', ({ n }) => Array.from({ length: 90 }, (_, at) => line(n * 90 + at)).join(' '));
  const lookUp = tool('lookup_order', ({ order }) => ({ order, account: 'ACC-' + order.slice(1) + '77' }));
  const refund = tool('refund', (_args) => 'paid');
  const all = [];
  for (let n = 1000; n < 1400; n++) {
    await turn({ input: 'Refund order A' + n, session: 'long' }, async () => {
      if (n < 1200) readPage({ n });
      const { account } = lookUp({ order: 'A' + n });
      await new Promise((resolve) => setTimeout(resolve, ${MODEL_MS}));
      const startMs = performance.now();
      refund({ to: account });
      if (n >= 1200) all.push(performance.now() - startMs);
    });
  }
  await shutdown();
  console.log(all.sort((a, b) => a - b)[all.length >> 1]);`;

type Round = Record<keyof typeof SETUPS, Record<'callMs' | 'firstTokenMs' | 'cpuMs', number>>;

async function run(script: string): Promise<string> {
  const args = ['--input-type=module', '-e', script];
  return (await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname })).stdout;
}

const rounds: Round[] = JSON.parse(await run(AGENT));
const median = (read: (round: Round) => number): number => rounds.map(read).sort((a, b) => a - b)[ROUNDS >> 1] ?? 0;

report(
  'A call with 100 KB of history, bare',
  median(({ bare }) => bare.callMs),
  ' ms',
);
for (const name of Object.keys(SETUPS).slice(1) as Array<keyof Round>) {
  report(
    `Added to the call, ${name}`,
    median((round) => round[name].callMs - round.bare.callMs),
    ' ms',
    { max: 1 },
  );
  report(
    `Against the bare call, ${name}`,
    median((round) => round[name].callMs / round.bare.callMs),
    '×',
  );
  report(
    `Added CPU with its export, ${name}`,
    median((round) => round[name].cpuMs - round.bare.cpuMs),
    ' ms',
  );
}
const delayMs = median(({ guarded, bare }) => guarded.firstTokenMs - bare.firstTokenMs);
report('Delay of a guarded first token, against a held one', delayMs / PAUSE_MS, '×', { max: 0.1 });
report('A call checked for its origins in a session of 1 MB', Number(await run(CHECKER)), ' ms', { max: 1 });

server.close();
