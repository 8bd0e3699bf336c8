import type { BacktestReport, TrafficFilter } from '../api.ts';
import { JOBS } from '../jobs.ts';
import { type Scanner, scanTraffic } from '../traffic/scan-traffic.ts';
import type { Contest } from './prepare-contest.ts';
import { addTally, emptyTally, type Tally, toComparison, toDifferences } from './tally.ts';

export interface Backtest extends Contest {
  filter: TrafficFilter;
  /** As stored. */
  sessionId: string | undefined;
  examples: number;
}

/** What a candidate policy would have changed in recorded traffic. */
export async function runBacktest(scanner: Scanner, backtest: Backtest): Promise<BacktestReport> {
  const { source, version, baseline, untested, filter, sessionId, examples } = backtest;
  async function compare(
    on: Scanner,
    selection: TrafficFilter & { sessionId?: string },
    against?: string,
  ): Promise<Tally> {
    const total = emptyTally();
    const job = { source, baseline: against, examples };
    const parts = scanTraffic(on, selection, (page) => on.runJob(JOBS.comparePage, { ...page, ...job }));
    for await (const part of parts) addTally(total, part, examples);
    return total;
  }
  const quietly = { ...scanner, onProgress: undefined };
  // Of one session the question is whether it would have gone otherwise than it did, so it is compared with its record.
  const session =
    sessionId === undefined ? null : { id: sessionId, ...toComparison(await compare(quietly, { sessionId })) };
  const total = await compare(scanner, filter, baseline?.source);
  return {
    version,
    baseline: baseline && { id: baseline.id, version: baseline.version },
    untested,
    ...toComparison(total),
    drift: baseline && toDifferences(total.drift),
    session,
  };
}
