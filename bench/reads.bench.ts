// Reads, memory and disk on a large store, at rest and during full ingest.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionList } from '../packages/collector/src/features/sessions/api.ts';
import { fillCollector, startBenchCollector } from './support/bench-collector.ts';
import { encodeLoad, sendBodies } from './support/load/send.ts';
import { elapsedMs, median, medianMs, report } from './support/measure.ts';

const collector = await startBenchCollector();
let walBytes = 0;
const watchWal = setInterval(() => {
  walBytes = Math.max(walBytes, statSync(`${collector.db}-wal`, { throwIfNoEntry: false })?.size ?? 0);
}, 20);
const { spans, seconds } = await fillCollector(collector);
report(`Filling ${spans.toLocaleString('en')} spans`, spans / seconds, ' spans/s');

const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();
const { sessions } = await collector.get<SessionList>('sessions', { to: daysAgo(20), q: 'ORD' });
const longest = sessions.reduce((a, b) => (b.turnCount > a.turnCount ? b : a));
const order = /ORD-\d+/.exec(JSON.stringify(await collector.get(`sessions/${longest.id}`)))?.[0] ?? '';
const month = { from: daysAgo(30), to: daysAgo(0), tz: 'Asia/Shanghai' };

const READS: [name: string, path: string, query: Record<string, string>, maxMs: number][] = [
  ['Session list', 'sessions', {}, 20],
  [
    'Session list, by rule, outcome and agent',
    'sessions',
    { rule: 'refund-limit', outcome: 'deny', agent: 'billing-agent' },
    20,
  ],
  ['Session list, by user', 'sessions', { user: longest.user ?? '' }, 20],
  ['Session list, by cost', 'sessions', { sort: 'cost' }, 100],
  ['Session list, by duration', 'sessions', { sort: 'duration' }, 100],
  [`One session of ${longest.turnCount} turns`, `sessions/${longest.id}`, {}, 20],
  ['Search, an order number', 'sessions', { q: order }, 20],
  ['Search, a common English word', 'sessions', { q: 'refund' }, 20],
  ['Search, a common Chinese word', 'sessions', { q: '退款' }, 20],
  ['Search, one Chinese character', 'sessions', { q: '裂' }, 20],
  ['Search, three words', 'sessions', { q: 'kestrel stroller cracked' }, 20],
  ['Statistics, 30 days by day', 'stats', month, 50],
  ['Statistics, 30 days by hour', 'stats', { ...month, interval: 'hour' }, 50],
];

// Both measures pause between reads alike, since a thread that has slept answers more slowly than a busy one.
async function timeReads(isDone: (passes: number) => boolean): Promise<number[]> {
  const times = READS.map((): number[] => []);
  for (let passes = 0; !isDone(passes); passes++) {
    for (const [index, [, path, query]] of READS.entries()) {
      times[index]?.push(await elapsedMs(() => collector.get(path, query)));
      await sleep(20);
    }
  }
  return times.map(median);
}

for (const [, path, query] of READS) await medianMs(() => collector.get(path, query), 5);
const atRest = await timeReads((passes) => passes === 21);
for (const [index, [name, , , max]] of READS.entries()) report(name, atRest[index] as number, ' ms', { max });

const more = encodeLoad({ spans: 150_000, seed: 2, days: 1 });
let isSending = true;
const sending = sendBodies([collector.url], more.bodies).finally(() => {
  isSending = false;
});
const busy = await timeReads(() => !isSending);
const slowdowns = busy.map((ms, index) => ms / (atRest[index] as number));
report('Ingest while reading', more.spans / (await sending), ' spans/s');
report('Reads during full ingest, the median of the above', median(slowdowns), '×', { max: 3 });
report(`  the worst: ${READS[slowdowns.indexOf(Math.max(...slowdowns))]?.[0]}`, Math.max(...slowdowns), '×', {
  max: 3,
});

clearInterval(watchWal);
report('Peak memory', collector.peakMemoryBytes() / 1e6, ' MB', { max: 600 });
report('Largest WAL', walBytes / 1e6, ' MB');
report('On disk', (await collector.stop()) / (spans + more.spans), ' B/span', { max: 600 });
