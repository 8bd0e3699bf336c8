import { limitTo } from '../../host/limit-to.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { keyOf, LATEST_TRACES, MAX_SOURCES, type Received } from '../../host/source-tally.ts';
import type { Reach } from '../../model/reach.ts';
import { idsOf, scanAmong } from '../../store/read-traces.ts';
import type { Scan, TraceEntry, TraceStore } from '../../store/trace-store.ts';
import type { SourceList, SourceReport } from './api.ts';
import { JOBS } from './jobs.ts';
import type { Observation } from './observe-traces.ts';
import { reportOn } from './report-on.ts';
import { readSources, saveTally, tracesOf } from './source-rows.ts';

/** These show the sources that nobody counted, as in a store of 0.1.0. */
const NEWEST_OF_EACH_KIND = 100;
/** What one answer may read. */
const BUDGET = { traces: 1500, weight: 64 * 2 ** 20 };

type Entry = Pick<TraceEntry, 'traceId' | 'weight'>;

const isInTurn = ({ turnAt }: Observation): boolean => turnAt !== null;

async function firstPage(traces: TraceStore, scan: Scan): Promise<TraceEntry[]> {
  for await (const page of traces.scan({}, { ...scan, order: 'newest', pageSize: NEWEST_OF_EACH_KIND })) return page;
  return [];
}

const newestOfAll = async (traces: TraceStore): Promise<TraceEntry[]> => [
  ...(await firstPage(traces, { kind: 'turns' })),
  ...(await firstPage(traces, { kind: 'strays' })),
];

/** A list finds a team's turns without going through the others'. The counted ones add those of its quiet sources. */
async function newestOfTeam(traces: TraceStore, counted: Received[]): Promise<TraceEntry[]> {
  const { sessions } = await traces.list({}, { limit: NEWEST_OF_EACH_KIND });
  const listed = await firstPage(traces, { sessionIds: sessions.map(({ id }) => id) });
  const known = new Set(idsOf(listed));
  const traceIds = [...new Set(counted.flatMap(({ turnIds }) => turnIds))].filter((id) => !known.has(id));
  const rest = await Array.fromAsync(scanAmong(traces, {}, { traceIds }));
  return [...listed, ...rest.flat()].sort((a, b) => b.cursor.ms - a.cursor.ms);
}

/** Every source's latest trace comes before anyone's second latest, so that a tight budget is shared. */
async function chooseTraces(traces: TraceStore, counted: Received[], newest: Entry[]): Promise<Entry[]> {
  const ranks = Array.from({ length: LATEST_TRACES }, (_, rank) =>
    counted.flatMap(({ turnIds, traceIds }) => [turnIds[rank] ?? [], traceIds[rank] ?? []].flat()),
  );
  const traceIds = [...new Set([...ranks.flat(), ...newest.map(({ traceId }) => traceId)])].slice(0, BUDGET.traces);
  const entries = (await Array.fromAsync(scanAmong(traces, {}, { traceIds, kind: 'all' }))).flat();
  const weights = new Map(entries.map(({ traceId, weight }) => [traceId, weight]));
  let room = BUDGET.weight;
  return traceIds.flatMap((traceId) => {
    const weight = weights.get(traceId);
    if (weight === undefined || weight > room) return [];
    room -= weight;
    return { traceId, weight };
  });
}

/** Metrics, and spans that make no turn, are a fault only in a service of which nothing else is understood. */
function excuseBackground(reports: SourceReport[]): void {
  const understood = new Set(reports.flatMap(({ service, latest }) => (latest.steps > 0 ? service : [])));
  for (const report of reports) {
    const makesNone = report.state === 'no_turn' || report.state === 'metrics_only';
    if (makesNone && understood.has(report.service)) report.state = 'background';
  }
}

/** A source's totals may be of several teams, so a limited caller is told only what their own turns show. */
export async function listSources(host: ServingHost, reach: Reach): Promise<SourceList> {
  const { db, traces, config, runJob } = limitTo(host, reach);
  // A full disk must not hide what is known. The periodic save logs the failure.
  await saveTally(host).catch(() => {});
  const all = await readSources(db.read);
  const counted = reach ? [] : all;
  const newest = await (reach ? newestOfTeam(traces, all) : newestOfAll(traces));
  const chosen = await chooseTraces(traces, counted, newest);
  const observed = chosen.length > 0 ? await runJob(JOBS.observeTraces, chosen) : new Map<string, Observation[]>();

  const inNewest = Map.groupBy(
    newest.flatMap(({ traceId, cursor }) =>
      (observed.get(traceId) ?? []).map((share) => ({ ...share, lastMs: cursor.ms })),
    ),
    keyOf,
  );
  const reports = counted.map((source) => {
    const key = keyOf(source);
    const own = tracesOf(source).flatMap((id) => observed.get(id)?.find((share) => keyOf(share) === key) ?? []);
    // A busy source's other traces may crowd out a turn before it is written down.
    const missed = own.some(isInTurn) ? [] : (inNewest.get(key) ?? []).filter(isInTurn);
    inNewest.delete(key);
    return reportOn(source, [...own, ...missed.slice(0, LATEST_TRACES)]);
  });
  for (const shares of inNewest.values()) {
    const last = shares.reduce((a, b) => (a.lastMs < b.lastMs ? b : a));
    if (reports.length < MAX_SOURCES) reports.push(reportOn(last, shares.slice(0, LATEST_TRACES)));
  }
  excuseBackground(reports);
  return {
    sources: reports.sort((a, b) => a.service.localeCompare(b.service) || a.scope.localeCompare(b.scope)),
    withholdsText: config.redaction.level === 'no_content',
    isFull: reports.length >= MAX_SOURCES,
  };
}
