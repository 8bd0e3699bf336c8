import { storedId } from '../../model/stored-id.ts';
import { GATEWAY_RANK, RELAYED } from '../../pipeline/chain/counting/gateway-keys.ts';
import { FAINTLY_LIKE, LAG_MS, LIKE, REPORTERS } from '../../pipeline/chain/counting/response-keys.ts';
import type { Projection } from '../../pipeline/chain/project-trace.ts';

/** Two reports of one call overlap in time. A cache or a mock that repeats a response id later has made another call. */
export const SLACK_MS = 5;

/** One trace's word that it holds a model's response. */
export interface Report {
  response: string;
  trace_key: number;
  trace_id: string;
  /** The lowest keeps the call. Under an id that may be repeated, its last six digits name the instrumentation. */
  rank: number;
  start_ms: number;
  end_ms: number;
}

/** One for each key. Where several of a trace's calls share one, it covers them all. */
export function reportsOf({ key, turn, responses, rank }: Projection & { key: number }): Report[] {
  const reports = new Map<string, Report>();
  for (const { key: response, startMs, endMs, rank: stated = rank, reporter } of responses) {
    const own = reporter === undefined ? stated : stated * REPORTERS + reporter;
    const before = reports.get(response);
    reports.set(response, {
      response: storedId(response),
      trace_key: key,
      trace_id: turn.traceId,
      rank: Math.min(own, before?.rank ?? own),
      start_ms: Math.min(startMs, before?.start_ms ?? startMs),
      end_ms: Math.max(endMs, before?.end_ms ?? endMs),
    });
  }
  return [...reports.values()];
}

const overlaps = (a: Report, b: Report): boolean =>
  a.start_ms <= b.end_ms + SLACK_MS && b.start_ms <= a.end_ms + SLACK_MS;

/** Between equals the trace id decides, so the order of arrival does not. */
const outranks = (a: Report, b: Report): boolean => a.rank < b.rank || (a.rank === b.rank && a.trace_id < b.trace_id);

/** A rank of 0 or less never gives a call up. */
export const mayLose = ({ rank }: Report): boolean => rank > 0;

/** One lies within the other, give or take `slackMs`. Calls that follow each other, however fast, do not. */
function coincide(a: Report, b: Report, slackMs: number): boolean {
  const sharedMs = Math.min(a.end_ms, b.end_ms) - Math.max(a.start_ms, b.start_ms);
  const shorterMs = Math.min(a.end_ms - a.start_ms, b.end_ms - b.start_ms);
  return sharedMs >= Math.max(shorterMs / 2, shorterMs - slackMs);
}

/** With no id in common, a call is given up only to the report of an earlier listener that lies around it. */
function takesByLikeness(rival: Report, report: Report): boolean {
  if (rival.rank >= report.rank || rival.rank === -report.rank || !coincide(rival, report, LAG_MS)) return false;
  const leadMs = report.start_ms - rival.start_ms;
  const around = leadMs >= -LAG_MS && report.end_ms <= rival.end_ms + LAG_MS;
  return around && (leadMs <= LAG_MS || !report.response.startsWith(FAINTLY_LIKE));
}

export const isGateways = ({ rank }: Report): boolean => rank === GATEWAY_RANK;

/** A gateway gives a call up to an agent's run, and takes it from a trace of model calls only. */
function takesAtGateway(rival: Report, report: Report): boolean {
  if (isGateways(report) ? rival.rank !== 0 : !isGateways(rival)) return false;
  return report.response.startsWith(RELAYED) ? coincide(rival, report, LAG_MS) : overlaps(rival, report);
}

/** Unless a unique id says otherwise, two reports by one instrumentation are two calls. */
export function takes(rival: Report, report: Report): boolean {
  if (isGateways(rival) || isGateways(report) || report.response.startsWith(RELAYED))
    return takesAtGateway(rival, report);
  if (report.response.startsWith(LIKE)) return takesByLikeness(rival, report);
  if (!overlaps(rival, report) || !outranks(rival, report)) return false;
  if (report.rank < REPORTERS) return true;
  return rival.rank % REPORTERS !== report.rank % REPORTERS && coincide(rival, report, LAG_MS);
}

/** The reports whose call one of `rivals` counts instead. */
export function lostReports(reports: Report[], rivals: Report[]): Report[] {
  const byResponse = Map.groupBy(rivals, ({ response }) => response);
  return reports.filter(
    (report) => mayLose(report) && byResponse.get(report.response)?.some((rival) => takes(rival, report)),
  );
}
