// Ingest rate beside the plain baseline and on PostgreSQL, in turn and in one run.
import type { Stats } from '../packages/collector/src/features/stats/api.ts';
import { INITDB, startPostgres } from '../test/support/postgres-server.ts';
import { BASELINE, type BenchCollector, startBenchCollector } from './support/bench-collector.ts';
import type { LoadOptions } from './support/load/generate.ts';
import { mixedWrites, noWrites } from './support/load/mixed-writes.ts';
import { encodeLoad, sendBodies } from './support/load/send.ts';
import { type LockShares, watchLocks } from './support/lock-shares.ts';
import { elapsedMs, median, report } from './support/measure.ts';

const ROUNDS = 3;
const SPANS = 100_000;
const load = encodeLoad({ spans: SPANS });

interface Run {
  rate: number;
  bytes: number;
  locks?: LockShares;
}

/** The clock runs until the statistics are complete, so deferred work is counted. */
async function measure(collectors: BenchCollector[], isPostgres = false, { bodies, spans } = load): Promise<Run> {
  const [first] = collectors as [BenchCollector];
  const stopWatching = isPostgres ? await watchLocks(first.db) : undefined;
  const ms = await elapsedMs(async () => {
    await sendBodies(
      collectors.map(({ url }) => url),
      bodies,
    );
    await first.settle();
  });
  const locks = await stopWatching?.();
  const { totals } = await first.get<Stats>('stats');
  if (totals.spans !== spans) throw new Error(`${totals.spans} spans are stored, not ${spans}`);
  const [bytes = 0] = await Promise.all(collectors.map((collector) => collector.stop()));
  return { rate: spans / (ms / 1000), bytes, locks };
}

async function baselineRate(): Promise<number> {
  const baseline = await startBenchCollector({ program: BASELINE });
  return load.spans / (await sendBodies([baseline.url], load.bodies).finally(baseline.stop));
}

const postgres = INITDB ? await startPostgres() : undefined;

async function onPostgres(collectors: number): Promise<Run | undefined> {
  const db = await postgres?.newDatabase();
  if (!db) return undefined;
  return measure(await Promise.all(Array.from({ length: collectors }, () => startBenchCollector({ db }))), true);
}

const rounds: (Run & { plain: number; one?: Run; two?: Run })[] = [];
while (rounds.length < ROUNDS) {
  console.error(`  round ${rounds.length + 1} of ${ROUNDS}`);
  const sqlite = await measure([await startBenchCollector()]);
  rounds.push({ ...sqlite, plain: await baselineRate(), one: await onPostgres(1), two: await onPostgres(2) });
}
await postgres?.stop();

const typical = (figure: (round: (typeof rounds)[number]) => number): number => median(rounds.map(figure));
report(
  'Plain baseline',
  typical(({ plain }) => plain),
  ' spans/s',
);
report(
  'Navlog on SQLite',
  typical(({ rate }) => rate),
  ' spans/s',
);
report(
  '  against the baseline',
  typical(({ rate, plain }) => rate / plain),
  '×',
  { min: 0.5 },
);
report(
  '  on disk',
  typical(({ bytes }) => bytes / load.spans),
  ' B/span',
  { max: 600 },
);

/** Against the same traffic with no writes, which leaves nothing to trace. Each goes first in turn. */
async function rateWithWrites(
  options: Omit<LoadOptions, 'spans'>,
  withoutWrites: NonNullable<LoadOptions['edit']>,
): Promise<number> {
  const loads = [options, { ...options, edit: withoutWrites }].map((each) => encodeLoad({ spans: SPANS, ...each }));
  const ratios: number[] = [];
  while (ratios.length < ROUNDS) {
    const rates = [0, 0];
    for (const index of ratios.length % 2 === 0 ? [0, 1] : [1, 0])
      rates[index] = (await measure([await startBenchCollector()], false, loads[index])).rate;
    ratios.push((rates[0] as number) / (rates[1] as number));
  }
  return median(ratios);
}

console.log('With writes to trace, against none');
for (const [name, options, withoutWrites] of [
  ['the user gave each id', { namesOrder: true }, noWrites],
  ['some sessions have no prompts or an untrusted tool', { namesOrder: true, edit: mixedWrites(0.2) }, mixedWrites(0)],
  ['a fifth of the turns invent an id, as above', {}, noWrites],
] as const)
  report(`  ${name}`, await rateWithWrites(options, withoutWrites), '×', { min: 0.95 });

function reportLocks(run: 'one' | 'two'): void {
  const percent = (share: keyof LockShares): number => 100 * typical((round) => round[run]?.locks?.[share] ?? NaN);
  report('    a writer holds or waits for a common lock', percent('taken'), '% of the time');
  report('    a writer waits for any lock', percent('awaited'), '% of the time');
}

if (postgres) {
  report(
    'Navlog on PostgreSQL',
    typical(({ one }) => one?.rate ?? NaN),
    ' spans/s',
  );
  report(
    '  against SQLite',
    typical(({ one, rate }) => (one?.rate ?? NaN) / rate),
    '×',
    { min: 0.5 },
  );
  reportLocks('one');
  report(
    '  with two collectors on this machine',
    typical(({ two }) => two?.rate ?? NaN),
    ' spans/s',
  );
  reportLocks('two');
} else console.log('PostgreSQL is missing. Install it with: sudo apt-get install postgresql');
