import type { TurnFilter } from '../../model/filter.ts';
import { ScanFilter } from '../../store/sql/aggregate/scan-filter.ts';
import type { Scan, TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import { type Period, slotOf } from './period.ts';
import { ChangeFinder } from './tally/change-finder.ts';
import { Firings } from './tally/firings.ts';
import type { Conversion } from './tally/sums.ts';
import { type Cut, Tally } from './tally/tally.ts';

export interface PeriodCounts {
  current: Tally;
  previous: Tally;
  /** One for each slot of the period. */
  series: Cut[];
  firings: Firings;
  changes: ChangeFinder;
}

interface Counting extends Omit<Scan, 'fromMs' | 'toMs'> {
  period: Period;
  filter: TurnFilter;
  conversion: Conversion;
}

/** Counts everything in one pass over the period and the one before it. */
export async function countPeriod(
  scanner: TurnScanner,
  { period, filter, conversion, ...scan }: Counting,
): Promise<PeriodCounts> {
  const { slots, fromMs, toMs } = period;
  const scanFilter = new ScanFilter(filter);
  // A change of policy or model is a fact about an agent, whichever of its turns the page shows.
  const agentFilter = new ScanFilter({ agent: filter.agent, environment: filter.environment });
  const current = new Tally(scanFilter, conversion, { detailed: true });
  const previous = new Tally(scanFilter, conversion, { detailed: false });
  const firings = new Firings(scanFilter);
  const changes = new ChangeFinder();
  const series: Cut[] = [];

  await scanner.scan({ ...scan, fromMs: period.previous.fromMs, toMs }, (turn) => {
    const { startedMs } = turn;
    if (!agentFilter.meetsTurn(turn)) return;
    changes.add(turn.shape, startedMs);
    if (!scanFilter.meetsTurn(turn)) return;
    while (startedMs >= (slots[series.length]?.toMs ?? Infinity)) series.push(current.cut());
    firings.add(turn, startedMs < fromMs ? slotOf(period, startedMs) : series.length);
    if (!scanFilter.meetsChecks(turn)) return;
    if (startedMs >= fromMs) current.add(turn);
    else if (startedMs < period.previous.toMs) previous.add(turn);
  });
  while (series.length < slots.length) series.push(current.cut());
  previous.cut();
  return { current, previous, series, firings, changes };
}
