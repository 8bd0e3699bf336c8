import type { BacktestReport, Comparison, TrafficFilter } from '../api.ts';
import { JOBS } from '../jobs.ts';
import { type Scanner, scanTraffic } from '../traffic/scan-traffic.ts';
import { addTally, emptyTally, toComparison } from './tally.ts';

export interface Backtest {
  source: string;
  filter: TrafficFilter;
  /** As stored. */
  sessionId: string | undefined;
  examples: number;
}

/** What a candidate policy would have changed in recorded traffic. */
export async function runBacktest(scanner: Scanner, backtest: Backtest): Promise<BacktestReport> {
  const { source, filter, sessionId, examples } = backtest;
  const compare = async (on: Scanner, selection: TrafficFilter & { sessionId?: string }): Promise<Comparison> => {
    const total = emptyTally();
    const parts = scanTraffic(on, selection, (page) => on.runJob(JOBS.comparePage, { ...page, source, examples }));
    for await (const part of parts) addTally(total, part, examples);
    return toComparison(total);
  };
  const version = await scanner.runJob(JOBS.candidateVersion, source);
  const quietly = { ...scanner, onProgress: undefined };
  const session = sessionId === undefined ? null : { id: sessionId, ...(await compare(quietly, { sessionId })) };
  return { version, ...(await compare(scanner, filter)), session };
}
