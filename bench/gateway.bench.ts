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
import { HISTORY_BYTES, historyRules, MASKS, TOOL_RULES } from './support/support-chat.ts';

const [WARM_CALLS, ROUNDS, CALLS_PER_ROUND] = [1000, 8, 24];
const [STREAMS, STREAMS_PER_SECOND] = [500, 100];
const [LOAD_CALLS, LOAD_CALLERS, CALLS_PER_CONVERSATION] = [30_000, 8, 6];
/** By then a gateway has sent its last batch. */
const EXPORT_MS = 250;

const parts = process.env.BENCH_PARTS ?? 'time,streams,load';
const dir = mkdtempSync(join(tmpdir(), 'navlog-bench-'));
const model = await startBenchModel();
const collector = await startBenchCollector();

/** Gateways of one agent share its conversations. */
function startGateway(agent: string, policy: object): Promise<BenchProcess> {
  const file = join(dir, `${agent}.json`);
  writeFileSync(file, JSON.stringify(policy));
  const flags = { upstream: model.origin, endpoint: collector.url, port: '0', agent, policy: file };
  return startBenchProcess([BUILT_CLI, 'gateway', ...Object.entries(flags).map(([key, value]) => `--${key}=${value}`)]);
}

/** Servers that take a conversation's calls in turn. */
type Servers = BenchProcess[];

/** A conversation grows from 10% under the size to 10% over it. Its first call is not timed, unless all are first calls. */
async function timeRound(
  servers: Servers,
  pace: Pace,
  isKnown: boolean,
  calls: number,
  bytes: number,
): Promise<number[]> {
  let caller = new ChatCaller(model, bytes * 0.9);
  const call = (): Promise<number> => caller.call(servers[caller.calls % servers.length]?.url ?? '', pace);
  if (isKnown) await call();
  const times: number[] = [];
  while (times.length < calls) {
    if (!isKnown) caller = new ChatCaller(model, bytes);
    times.push(await call());
  }
  return times;
}

/** The setups take turns in short rounds, since the machine's speed drifts by more than what is measured. */
async function compare(title: string, setups: Record<string, Servers>, pace: Pace, isKnown: boolean): Promise<void> {
  const calls = pace === 'stream' ? CALLS_PER_ROUND / 2 : CALLS_PER_ROUND;
  const cpuMsOf = (servers: Servers): number => servers.reduce((sum, each) => sum + each.cpuMs(), 0);
  const all = Object.entries(setups).map(([name, servers]) => ({ name, servers, rounds: [] as number[][], cpuMs: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const setup of all) {
      const before = cpuMsOf(setup.servers);
      setup.rounds.push(await timeRound(setup.servers, pace, isKnown, calls, HISTORY_BYTES));
      if (setup !== all[0]) await sleep(EXPORT_MS).then(collector.settle);
      setup.cpuMs += (cpuMsOf(setup.servers) - before) / (ROUNDS * (calls + Number(isKnown)));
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
  const plain = { proxy, 'rules on tools': [await startGateway('tools', TOOL_RULES)] };
  const single = {
    ...plain,
    'every look-up masked': [await startGateway('masks', MASKS)],
    'rules on history': [await startGateway('history', historyRules('args.order'))],
  };
  const pair = [await startGateway('pair', TOOL_RULES), await startGateway('pair', TOOL_RULES)];
  const setups = { ...single, 'two gateways taking turns': pair };
  for (const servers of Object.values(setups)) {
    for (let calls = 0; calls < WARM_CALLS; calls += 10) await timeRound(servers, 'instant', true, 9, 5_000);
    await timeRound(servers, 'instant', true, CALLS_PER_ROUND, HISTORY_BYTES);
  }
  await sleep(EXPORT_MS).then(collector.settle);
  await compare('A conversation of 100 KB that goes on, and a model that takes 10 ms', setups, 'whole', true);
  await compare('A history of 100 KB that no gateway has seen', single, 'whole', false);
  await compare('A conversation that goes on, and a model that answers at once', plain, 'instant', true);
  await compare("A stream's first token", plain, 'stream', true);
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
  await sleep(EXPORT_MS).then(collector.settle);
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

await collector.stop();
model.stop();
rmSync(dir, { recursive: true });
