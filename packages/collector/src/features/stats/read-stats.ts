import { INTERVAL_MS, type Interval, intervalStarts } from '../../model/intervals.ts';
import { EARLIEST_SANE_MS } from '../../model/sane-time.ts';
import type { Database } from '../../store/database/database.ts';
import { COUNTERS } from '../../store/database/tables.ts';
import { type Counts, zeroCounts } from '../../store/sql/derived/buckets.ts';
import { readCounts, type TimedCounts } from '../../store/sql/read/read-counts.ts';
import type { Stats, StatsQuery, Totals } from './api.ts';

const MAX_INTERVALS = 2500;
/** Later than any time that OTLP can carry. */
const END_OF_TIME_MS = Date.UTC(2600, 0);

function totalsOf(rows: Counts[]): Totals {
  const sum = zeroCounts();
  for (const row of rows) for (const counter of COUNTERS) sum[counter] += row[counter];
  return {
    spans: sum.spans,
    sessions: sum.sessions,
    turns: sum.turns,
    inputTokens: sum.input_tokens,
    outputTokens: sum.output_tokens,
    verdicts: { allow: sum.allowed, deny: sum.denied, escalate: sum.escalated },
    wouldBlock: sum.would_block,
  };
}

/** The period that the series covers. An open or overlong end is drawn in to the data whose clock is believable. */
function seriesPeriod(rows: TimedCounts[], { from, to }: StatsQuery, interval: Interval): [number, number] {
  const maxLengthMs = MAX_INTERVALS * INTERVAL_MS[interval];
  const [askedFromMs, askedToMs] = [from ? Date.parse(from) : undefined, to ? Date.parse(to) : undefined];
  const sane = rows.filter((row) => row.start_ms >= EARLIEST_SANE_MS && row.start_ms < Date.now() + INTERVAL_MS.day);
  const dataFromMs = sane[0]?.start_ms ?? askedToMs ?? 0;
  const dataToMs = (sane.at(-1)?.start_ms ?? -1) + 1;
  const [fromMs, toMs] = [askedFromMs ?? dataFromMs, askedToMs ?? dataToMs];
  return toMs - fromMs <= maxLengthMs ? [fromMs, toMs] : [Math.max(dataFromMs, dataToMs - maxLengthMs), dataToMs];
}

export async function readStats(db: Database, query: StatsQuery): Promise<Stats> {
  const fromMs = query.from ? Date.parse(query.from) : 0;
  const toMs = query.to ? Date.parse(query.to) : END_OF_TIME_MS;
  const rows = await db.snapshot((trx) => readCounts(trx, fromMs, toMs));
  const [seriesFromMs, seriesToMs] = seriesPeriod(rows, query, query.interval);
  const starts = intervalStarts(seriesFromMs, seriesToMs, query.tz, query.interval);

  const inSeries = rows.filter((row) => row.start_ms >= seriesFromMs && row.start_ms < seriesToMs);
  let next = 0;
  const series = starts.map((startMs, index) => {
    const first = next;
    while ((inSeries[next]?.start_ms ?? Infinity) < (starts[index + 1] ?? seriesToMs)) next++;
    return { start: new Date(startMs).toISOString(), ...totalsOf(inSeries.slice(first, next)) };
  });
  return { totals: totalsOf(rows), series, seriesComplete: inSeries.length === rows.length };
}
