// What the built gateway adds to a model call, beside a plain proxy. Each is a process of its own, and so is the collector.
// The callers and the model are in this one. BENCH_PARTS=time,streams,load picks parts.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Stats } from '../packages/collector/src/features/stats/api.ts';
import { startBenchCollector } from './support/bench-collector.ts';
import { type Pace, startBenchModel } from './support/bench-model.ts';
import { type BenchProcess, BUILT_CLI, startBenchProcess } from './support/bench-process.ts';
import { ChatCaller } from './support/chat-caller.ts';
import { median, percentile, report } from './support/measure.ts';
import { BUDGETS, HISTORY_BYTES, historyRules, MASKS, TOOL_RULES } from './support/support-chat.ts';

const [WARM_CALLS, WARM_CALLS_PER_CONVERSATION] = [1000, 40];
const [ROUNDS, CALLS_PER_ROUND, CONVERSATIONS] = [8, 24, 16];
const [STREAMS, STREAMS_PER_SECOND] = [500, 100];
const [LOAD_CALLS, LOAD_CALLERS, CALLS_PER_CONVERSATION] = [30_000, 8, 6];
/** By then a gateway has sent its last batch. */
const EXPORT_MS = 250;

const parts = process.env.BENCH_PARTS ?? 'time,streams,load';
const dir = mkdtempSync(join(tmpdir(), 'navlog-bench-'));
const model = await startBenchModel();
const collector = await startBenchCollector();
// Storing a long history takes more of the processor than relaying it, so most timed gateways send to this.
const aside = await startBenchProcess([join(import.meta.dirname, 'support/stand-in-collector.ts')]);
const settle = (): Promise<void> => sleep(EXPORT_MS).then(collector.settle);

/** Gateways of one agent share its conversations. */
function startGateway(agent: string, policy: object, endpoint = collector.url): Promise<BenchProcess> {
  const file = join(dir, `${agent}.json`);
  writeFileSync(file, JSON.stringify(policy));
  const flags = { upstream: model.origin, endpoint, port: '0', agent, policy: file };
  return startBenchProcess([BUILT_CLI, 'gateway', ...Object.entries(flags).map(([key, value]) => `--${key}=${value}`)]);
}

/** Servers that take a conversation's calls in turn. */
type Servers = BenchProcess[];

/** Gives the time of one call. */
type Call = (pace: Pace) => Promise<number>;

const callOn = (servers: Servers, caller: ChatCaller, pace: Pace): Promise<number> =>
  caller.call(servers[caller.calls % servers.length]?.url ?? '', pace);

/** Several conversations take turns, and each grows from a little under the size to a little over it. */
async function goingOn(servers: Servers): Promise<Call> {
  const callers = Array.from({ length: CONVERSATIONS }, () => new ChatCaller(model, HISTORY_BYTES * 0.95));
  for (const caller of callers) await callOn(servers, caller, 'instant');
  let calls = 0;
  return (pace) => callOn(servers, callers[calls++ % CONVERSATIONS] as ChatCaller, pace);
}

async function neverSeen(servers: Servers): Promise<Call> {
  return (pace) => callOn(servers, new ChatCaller(model, HISTORY_BYTES), pace);
}

async function warmUp(servers: Servers): Promise<void> {
  for (let calls = 0; calls < WARM_CALLS; calls += WARM_CALLS_PER_CONVERSATION) {
    const caller = new ChatCaller(model, HISTORY_BYTES / 4);
    while (caller.calls < WARM_CALLS_PER_CONVERSATION) await callOn(servers, caller, 'instant');
  }
}

/** The setups take turns in short rounds, since the machine's speed drifts by more than what is measured. */
async function compare(
  title: string,
  setups: Record<string, Servers>,
  pace: Pace,
  begin: typeof goingOn,
): Promise<void> {
  const calls = pace === 'stream' ? CALLS_PER_ROUND / 2 : CALLS_PER_ROUND;
  const cpuMsOf = (servers: Servers): number => servers.reduce((sum, each) => sum + each.cpuMs(), 0);
  const all = [];
  for (const [name, servers] of Object.entries(setups))
    all.push({ name, servers, call: await begin(servers), rounds: [] as number[][], cpuMs: 0 });
  await settle();
  for (let round = 0; round < ROUNDS; round++) {
    for (const setup of all) {
      const before = cpuMsOf(setup.servers);
      const times: number[] = [];
      while (times.length < calls) times.push(await setup.call(pace));
      setup.rounds.push(times);
      if (setup !== all[0]) await settle();
      setup.cpuMs += (cpuMsOf(setup.servers) - before) / (ROUNDS * calls);
    }
  }
  const [proxy, ...gateways] = all;
  if (!proxy) return;
  console.log(`\n${title}`);
  report('Through the plain proxy', median(proxy.rounds.flat()), ' ms');
  for (const { name, rounds, cpuMs } of gateways) {
    const added = rounds.map((times, round) => median(times) - median(proxy.rounds[round] ?? []));
    report(`Added, ${name}`, median(added), ' ms', { max: 2 });
    report('  at the 95th percentile', percentile(rounds.flat(), 95) - percentile(proxy.rounds.flat(), 95), ' ms');
    report('  processor time, with the export', cpuMs - proxy.cpuMs, ' ms');
  }
}

async function timeCalls(): Promise<void> {
  const proxy = [await startBenchProcess([join(import.meta.dirname, 'support/plain-proxy.ts'), model.origin])];
  const plain = { proxy, 'rules on tools': [await startGateway('tools', TOOL_RULES, aside.url)] };
  const single = {
    ...plain,
    'with an input rule and budgets': [await startGateway('budgets', BUDGETS, aside.url)],
    'every look-up masked': [await startGateway('masks', MASKS, aside.url)],
    'rules on history': [await startGateway('history', historyRules('args.order'), aside.url)],
  };
  const pair = [await startGateway('pair', TOOL_RULES), await startGateway('pair', TOOL_RULES)];
  const setups = {
    ...single,
    'with a real collector on the same cores': [await startGateway('sharing', TOOL_RULES)],
    'the same, two gateways taking turns': pair,
  };
  await Promise.all(Object.values(setups).map(warmUp));
  await compare('A conversation of 100 KB that goes on, and a model that takes 10 ms', setups, 'whole', goingOn);
  await compare('A history of 100 KB that no gateway has seen', single, 'whole', neverSeen);
  await compare('A conversation that goes on, and a model that answers at once', plain, 'instant', goingOn);
  await compare("A stream's first token", plain, 'stream', goingOn);
  await Promise.all(Object.values(setups).flatMap((servers) => servers.map((each) => each.stop())));
}

/** Each reply counts as one output token. */
async function countRecorded(): Promise<number> {
  await collector.settle();
  return (await collector.get<Stats>('stats')).totals.outputTokens;
}

/** Runs calls through a new gateway, and then looks for them in the collector. */
async function withGateway(agent: string, calls: number, run: (gateway: BenchProcess) => Promise<void>): Promise<void> {
  const before = await countRecorded();
  const gateway = await startGateway(agent, TOOL_RULES);
  await run(gateway);
  await gateway.stop();
  report('  calls that were not recorded', before + calls - (await countRecorded()), '', { max: 0 });
}

async function holdStreams(gateway: BenchProcess, name: string, historyBytes: number): Promise<void> {
  const streams: Promise<number>[] = [];
  while (streams.length < STREAMS) {
    streams.push(new ChatCaller(model, historyBytes).call(gateway.url, 'long'));
    await sleep(1000 / STREAMS_PER_SECOND);
  }
  await Promise.all(streams);
  await settle();
  report(`Peak memory, ${STREAMS} open streams, ${name}`, gateway.peakMemoryBytes() / 1e6, ' MB', { max: 300 });
}

async function sustainLoad(gateway: BenchProcess): Promise<void> {
  const startMs = performance.now();
  const memory: number[] = [];
  let calls = 0;
  async function converse(): Promise<void> {
    for (let caller = new ChatCaller(model, 0); calls < LOAD_CALLS; await caller.call(gateway.url, 'instant')) {
      if (caller.calls === CALLS_PER_CONVERSATION) caller = new ChatCaller(model, 0);
      if (++calls % (LOAD_CALLS / 3) === 0) memory.push(gateway.memoryBytes() / 1e6);
    }
  }
  await Promise.all(Array.from({ length: LOAD_CALLERS }, converse));
  report(`Short calls from ${LOAD_CALLERS} callers`, LOAD_CALLS / ((performance.now() - startMs) / 1000), '/s');
  for (const [index, size] of memory.entries()) report(`  memory after ${((index + 1) * LOAD_CALLS) / 3}`, size, ' MB');
}

if (parts.includes('time')) await timeCalls();
console.log();
if (parts.includes('streams')) {
  await withGateway('short', STREAMS, (gateway) => holdStreams(gateway, 'short histories', 0));
  await withGateway('long', STREAMS, (gateway) => holdStreams(gateway, '100 KB histories', HISTORY_BYTES));
}
if (parts.includes('load')) await withGateway('load', LOAD_CALLS, sustainLoad);

await Promise.all([collector.stop(), aside.stop()]);
model.stop();
rmSync(dir, { recursive: true });
