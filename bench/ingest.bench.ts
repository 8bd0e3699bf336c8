// Ingest rate beside the plain baseline and on PostgreSQL, in turn and in one run.
import type { Stats } from '../packages/collector/src/features/stats/api.ts';
import { INITDB, startPostgres } from '../test/support/postgres-server.ts';
import { BASELINE, type BenchCollector, startBenchCollector } from './support/bench-collector.ts';
import { encodeLoad, sendBodies } from './support/load/send.ts';
import { elapsedMs, median, report } from './support/measure.ts';

const ROUNDS = 3;
const { bodies, spans } = encodeLoad({ spans: 100_000 });

/** The clock runs until the statistics are complete, so deferred work is counted. */
async function measure(collectors: BenchCollector[]): Promise<{ rate: number; bytes: number }> {
  const [first] = collectors as [BenchCollector];
  const ms = await elapsedMs(async () => {
    await sendBodies(
      collectors.map(({ url }) => url),
      bodies,
    );
    await first.settle();
  });
  const { totals } = await first.get<Stats>('stats');
  if (totals.spans !== spans) throw new Error(`${totals.spans} spans are stored, not ${spans}`);
  const [bytes = 0] = await Promise.all(collectors.map((collector) => collector.stop()));
  return { rate: spans / (ms / 1000), bytes };
}

async function baselineRate(): Promise<number> {
  const baseline = await startBenchCollector({ program: BASELINE });
  return spans / (await sendBodies([baseline.url], bodies).finally(baseline.stop));
}

const postgres = INITDB ? await startPostgres() : undefined;

async function postgresRate(collectors: number): Promise<number> {
  const db = await postgres?.newDatabase();
  if (!db) return NaN;
  return (await measure(await Promise.all(Array.from({ length: collectors }, () => startBenchCollector({ db }))))).rate;
}

const rounds: Record<'plain' | 'rate' | 'bytes' | 'one' | 'two', number>[] = [];
while (rounds.length < ROUNDS) {
  console.error(`  round ${rounds.length + 1} of ${ROUNDS}`);
  const sqlite = await measure([await startBenchCollector()]);
  rounds.push({ ...sqlite, plain: await baselineRate(), one: await postgresRate(1), two: await postgresRate(2) });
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
  typical(({ bytes }) => bytes / spans),
  ' B/span',
  { max: 600 },
);
if (postgres) {
  report(
    'Navlog on PostgreSQL',
    typical(({ one }) => one),
    ' spans/s',
  );
  report(
    '  against SQLite',
    typical(({ one, rate }) => one / rate),
    '×',
    { min: 0.5 },
  );
  report(
    '  with two collectors on this machine',
    typical(({ two }) => two),
    ' spans/s',
  );
} else console.log('PostgreSQL is missing. Install it with: sudo apt-get install postgresql');
