// The dashboard's whole answer over HTTP, from the built collector holding 30 days of load.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dashboard } from '../packages/collector/src/features/dashboard/api.ts';
import { fillCollector, startBenchCollector } from './support/bench-collector.ts';
import { elapsedMs, medianMs, report } from './support/measure.ts';

const PAGE = { period: '30d', tz: 'Asia/Shanghai' };
/** Time enough for an idle collector to fill its cache. */
const IDLE_MS = 15_000;
const MB = 1e6;

const filled = await startBenchCollector();
const { spans } = await fillCollector(filled);
const page = await filled.get<Dashboard>('dashboard', PAGE);
const { turns, checks } = page.current;
console.log(`${[spans, turns, checks].map((count) => count.toLocaleString('en')).join(' / ')} spans / turns / checks`);

const timed = (query: Record<string, string>, path = 'dashboard'): Promise<number> =>
  medianMs(() => filled.get(path, query));
report('Dashboard: 30 days and the 30 before', await timed(PAGE), ' ms', { max: 100 });

const first = (rows: { name: string | null }[]): string => rows.find(({ name }) => name)?.name ?? '';
const FILTERS: Record<string, string>[] = [
  { agent: first(page.breakdowns.agent) },
  { rule: first(page.rules) },
  { tool: first(page.breakdowns.tool) },
  { model: first(page.costs.model) },
  { user: first(page.breakdowns.user) },
  { outcome: 'checked' },
  { minCost: '0' },
  { status: 'completed', outcome: 'intercepted', currency: 'USD' },
  { interval: 'hour' },
];
for (const filter of FILTERS)
  report(`  with ${Object.keys(filter).join(', ')}`, await timed({ ...PAGE, ...filter }), ' ms', { max: 300 });
report('Session count of interceptions, all time', await timed({ outcome: 'intercepted' }, 'session-count'), ' ms');
report('Facets', await timed({}, 'facets'), ' ms');
report('Peak memory, with the ingest', filled.peakMemoryBytes() / MB, ' MB', { max: 600 });

const cold = await startBenchCollector({ db: filled.db });
const waitsMs: number[] = [];
let isDone = false;
const firstPage = elapsedMs(() => cold.get('dashboard', PAGE)).finally(() => {
  isDone = true;
});
while (!isDone) {
  waitsMs.push(await elapsedMs(() => cold.get('sessions', { limit: '1' })));
  await sleep(20);
}
report('First page straight after a start', await firstPage, ' ms');
report(
  '  other reads meanwhile, 95th percentile',
  waitsMs.sort((a, b) => a - b)[Math.floor(0.95 * waitsMs.length)] ?? NaN,
  ' ms',
);
await cold.stop();

const idle = await startBenchCollector({ db: filled.db });
await sleep(IDLE_MS);
report(`First page ${IDLE_MS / 1000} s after a start`, await elapsedMs(() => idle.get('dashboard', PAGE)), ' ms');
report('Peak memory, serving only', idle.peakMemoryBytes() / MB, ' MB');
await idle.stop();
await filled.stop();
