import { INTERVAL_MS, type Interval, intervalStarts } from '../../model/intervals.ts';
import { EARLIEST_SANE_MS } from '../../model/sane-time.ts';
import { type Quarter, totalsOf } from '../../store/aggregation.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Stats, StatsQuery } from './api.ts';

const MAX_INTERVALS = 2500;

/** The period that the series covers. An open or overlong end is drawn in to the data whose clock is believable. */
function seriesPeriod(rows: Quarter[], { from, to }: StatsQuery, interval: Interval): [number, number] {
  const maxLengthMs = MAX_INTERVALS * INTERVAL_MS[interval];
  const [askedFromMs, askedToMs] = [from ? Date.parse(from) : undefined, to ? Date.parse(to) : undefined];
  const sane = rows.filter((row) => row.startMs >= EARLIEST_SANE_MS && row.startMs < Date.now() + INTERVAL_MS.day);
  const dataFromMs = sane[0]?.startMs ?? askedToMs ?? 0;
  const dataToMs = (sane.at(-1)?.startMs ?? -1) + 1;
  const [fromMs, toMs] = [askedFromMs ?? dataFromMs, askedToMs ?? dataToMs];
  return toMs - fromMs <= maxLengthMs ? [fromMs, toMs] : [Math.max(dataFromMs, dataToMs - maxLengthMs), dataToMs];
}

export async function readStats(traces: TraceStore, query: StatsQuery): Promise<Stats> {
  const { rows } = await traces.aggregate({ from: query.from, to: query.to }, { rows: { kind: 'quarters' } });
  const [seriesFromMs, seriesToMs] = seriesPeriod(rows, query, query.interval);
  const starts = intervalStarts(seriesFromMs, seriesToMs, query.tz, query.interval);

  const inSeries = rows.filter((row) => row.startMs >= seriesFromMs && row.startMs < seriesToMs);
  let next = 0;
  const series = starts.map((startMs, index) => {
    const first = next;
    while ((inSeries[next]?.startMs ?? Infinity) < (starts[index + 1] ?? seriesToMs)) next++;
    return { start: new Date(startMs).toISOString(), ...totalsOf(inSeries.slice(first, next)) };
  });
  return { totals: totalsOf(rows), series, seriesComplete: inSeries.length === rows.length };
}
