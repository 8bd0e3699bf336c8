import { byKey } from '../../model/dimensions.ts';
import { type BacktestReport, CHANGE_KINDS } from './api.ts';
import type { Contest } from './compare/prepare-contest.ts';
import { addTally, emptyTally, type Tallies, toComparison, toDifferences } from './compare/tally.ts';
import type { Trial } from './compare/trial.ts';
import { Gauge } from './in-order/gauge.ts';
import { JOBS } from './jobs.ts';
import { type Scanner, type Selection, scanTraffic } from './traffic/scan-traffic.ts';

const PROGRESS_EVERY_MS = 100;

export type Backtest = Contest & Omit<Trial, 'baseline'>;

async function compareByPages(scanner: Scanner, trial: Trial): Promise<Tallies> {
  async function compare(on: Scanner, selection: Selection, baseline?: string): Promise<Omit<Tallies, 'session'>> {
    const [total, watched]: [Tallies['total'], Tallies['watched']] = [emptyTally(), []];
    const parts = scanTraffic(on, selection, (page) => on.runJob(JOBS.comparePage, { ...trial, ...page, baseline }));
    for await (const part of parts) {
      addTally(total, part.total, trial.examples);
      watched.push(...part.watched);
    }
    return { total, watched };
  }
  const { sessionId, calls, filter, baseline } = trial;
  const quietly = { ...scanner, onProgress: undefined };
  // Of one session the question is whether it would have gone otherwise than it did, so it is compared with its record.
  const session = await compare(quietly, { sessionIds: sessionId === undefined ? [] : [sessionId] });
  const { watched } = await compare(quietly, { traceIds: calls.map(({ traceId }) => traceId) });
  const { total } = await compare(scanner, filter, baseline);
  return { total, session: session.total, watched: watched.reverse() };
}

async function compareInOrder({ runJob, onProgress, signal }: Scanner, trial: Trial): Promise<Tallies> {
  signal?.throwIfAborted();
  const gauge = new Gauge();
  const tick = (): void => (signal?.aborted ? gauge.stop() : onProgress?.(gauge.done, gauge.total));
  const ticker = setInterval(tick, PROGRESS_EVERY_MS);
  try {
    const tallies = await runJob(JOBS.compareInOrder, { ...trial, memory: gauge.memory });
    signal?.throwIfAborted();
    tick();
    return tallies;
  } finally {
    clearInterval(ticker);
  }
}

/** What a candidate policy would have changed in recorded traffic. */
export async function runBacktest(scanner: Scanner, backtest: Backtest): Promise<BacktestReport> {
  const { version, baseline, untested, remembers, ...rest } = backtest;
  const { sessionId, calls } = rest;
  const trial = { ...rest, baseline: baseline?.source };
  const { total, session, watched } = await (remembers ? compareInOrder : compareByPages)(scanner, trial);
  const own = new Set([sessionId, ...watched.map((call) => call.sessionId)]);
  const othersIn = (sessions: Set<string>): number => [...sessions].filter((id) => !own.has(id)).length;
  return {
    version,
    baseline: baseline && { id: baseline.id, version: baseline.version },
    untested,
    ...toComparison(total),
    drift: baseline && toDifferences(total.drift),
    session: sessionId === undefined ? null : { id: sessionId, ...toComparison(session) },
    watched,
    otherSessions:
      sessionId === undefined && calls.length === 0
        ? null
        : byKey(CHANGE_KINDS, (kind) => othersIn(total.sessions[kind])),
  };
}
