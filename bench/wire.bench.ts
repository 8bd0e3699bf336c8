// What the built SDK adds to a model call. The agent is a process of its own, with a model and a sink in this one.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { MODEL_MS, PAUSE_MS, startBenchModel } from './support/bench-model.ts';
import { report } from './support/measure.ts';
import { HISTORY_BYTES, historyRules, MASKS, TOOL_RULES } from './support/support-chat.ts';

const [WARM_ROUNDS, ROUNDS, CALLS_PER_ROUND, STREAMS_PER_ROUND] = [8, 30, 25, 3];

const { origin, stop } = await startBenchModel();

const REMEMBERING = historyRules('args.to');
const SETUPS = {
  bare: null,
  recorded: {},
  guarded: { policy: TOOL_RULES },
  'every result masked': { policy: MASKS },
  'history kept': { policy: REMEMBERING, session: 'one' },
  'history read anew with no session': { policy: REMEMBERING },
};

const AGENT = `
  const { historyOf, TOOLS: tools } = await import('./support/support-chat.ts');
  const messages = [...historyOf(${HISTORY_BYTES}), { role: 'user', content: 'Where is my refund?' }];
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

stop();
