import { setTimeout as sleep } from 'node:timers/promises';
import type { BacktestReport, WorkEvent } from '../packages/collector/src/features/backtest/api.ts';
import { fillCollector, startBenchCollector } from './support/bench-collector.ts';
import { encodeLoad, sendBodies } from './support/load/send.ts';
import { TOOLS } from './support/load/tools.ts';
import { elapsedMs, median, report } from './support/measure.ts';

const TARGET_CALLS = 100_000;
/** The load has about two tool calls in seven spans. */
const SPANS = Number(process.env.BENCH_SPANS ?? 365_000);
const RULES = 100;
/** The latest of the versions that judged the load. */
const BASELINE = 'v3';
const BATCH_EVERY_MS = 250;

const tools = Object.fromEntries(TOOLS.map(({ name, risk }) => [name, { risk }]));
const rules = Array.from({ length: RULES }, (_, n) => ({
  id: `rule-${n}`,
  tool: TOOLS[n % TOOLS.length]?.name,
  when: n % 2 ? `has(args.order_id) && args.order_id.endsWith("${n}7")` : `user.id == "u-${n}"`,
  outcome: n % 3 ? 'deny' : 'escalate',
}));
/** The candidate has a tenth of its rules edited. */
const edited = rules.map((rule, n) => (n < RULES / 10 ? { ...rule, when: `user.id.endsWith("${n}3")` } : rule));
const plain = JSON.stringify({ tools, rules: edited });
/** Every write is traced and counted, and every session is gone through for its earlier calls. */
const remembering = JSON.stringify({
  tools: { ...tools, search_help_center: { risk: 'read', untrusted: true } },
  rules: [
    ...edited,
    { id: 'planted', tool: ['issue_refund', 'update_order'], when: 'untrusted(args.order_id)', outcome: 'deny' },
    { id: 'look-first', tool: 'issue_refund', when: "!calls.exists(c, c.tool == 'lookup_order')", outcome: 'escalate' },
  ],
  limits: [
    { id: 'refunds', tool: 'issue_refund', per: 'user', window: '24h', max: 2 },
    { id: 'calls', per: 'session', max: 10 },
  ],
});

const collector = await startBenchCollector();
await fillCollector(collector, SPANS);
const to = new Date().toISOString();

function post(path: string, body: object): Promise<Response> {
  const headers = { 'content-type': 'application/json' };
  return fetch(`${collector.url}/api/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

const inForce = { version: BASELINE, source: JSON.stringify({ tools, rules }), agent: null, environment: null };
await post('agent/policies', { ...inForce, loadedAt: to });

async function backtest(source: string): Promise<{ calls: number; seconds: number }> {
  const startMs = performance.now();
  const response = await post('policies/backtest', { source, to, baseline: BASELINE });
  const last = (await response.text()).trim().split('\n').at(-1) ?? '';
  const event: WorkEvent<BacktestReport> = JSON.parse(last);
  if (!('result' in event)) throw new Error(`The back-test failed: ${last}`);
  return { calls: event.result.calls, seconds: (performance.now() - startMs) / 1000 };
}

/** Sends a batch of 512 spans four times a second while `goesOn`, and returns the time that each took. */
async function ingestWhile(seed: number, goesOn: (sent: number) => boolean): Promise<number[]> {
  const times: number[] = [];
  for (const body of encodeLoad({ spans: 30_000, batch: 512, days: 1, seed }).bodies) {
    if (!goesOn(times.length)) break;
    const [ms] = await Promise.all([elapsedMs(() => sendBodies([collector.url], [body])), sleep(BATCH_EVERY_MS)]);
    times.push(ms);
  }
  return times;
}

const scaled = ({ calls, seconds }: { calls: number; seconds: number }): number => (seconds * TARGET_CALLS) / calls;

const alone = await backtest(plain);
report('tool calls in the period', alone.calls, '');
report(`back-test of ${RULES} rules, per 100,000 calls`, scaled(alone), ' s', { max: 10 });
report('the same with history and limits, in time order', scaled(await backtest(remembering)), ' s');

const idle = await ingestWhile(2, (sent) => sent < 10);
let isRunning = true;
const ingesting = ingestWhile(3, () => isRunning);
const beside = await backtest(plain);
isRunning = false;
const busy = await ingesting;
report('the first while 2,000 spans a second arrive', scaled(beside), ' s', { max: 10 });
report('storing a batch, median, with no back-test', median(idle), ' ms');
report('storing a batch, median, during it', median(busy), ' ms');
report('storing a batch, slowest, during it', Math.max(...busy), ' ms', { max: 2000 });
await collector.stop();
