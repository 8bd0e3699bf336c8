import { storedId } from '../../model/stored-id.ts';
import type { Projection } from '../../pipeline/chain/project-trace.ts';
import { FAINTLY_LIKE, LAG_MS, LIKE, type ResponseKey } from '../../pipeline/chain/response-keys.ts';

/** Two reports of one call overlap in time. A cache or a mock that repeats a response id later has made another call. */
export const SLACK_MS = 5;

/** One trace's word that it holds a model's response. */
export interface Report {
  response: string;
  trace_key: number;
  trace_id: string;
  rank: number;
  start_ms: number;
  end_ms: number;
}

/** One for each key. Where several of a trace's calls share one, it covers them all. */
export function reportsOf({ key, turn, responses, rank }: Projection & { key: number }): Report[] {
  const reports = new Map<string, Report>();
  for (const { key: response, startMs, endMs, keeps } of responses as ResponseKey[]) {
    const before = reports.get(response);
    reports.set(response, {
      response: storedId(response),
      trace_key: key,
      trace_id: turn.traceId,
      rank: keeps ? 0 : (before?.rank ?? rank),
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

/** Rank 0 never gives a call up. */
export const mayLose = ({ rank }: Report): boolean => rank > 0;

/** With no id in common, a call is given up only to a framework's report that lies around it, and never to its own like. */
function takes(rival: Report, report: Report): boolean {
  if (!overlaps(rival, report)) return false;
  if (!report.response.startsWith(LIKE)) return outranks(rival, report);
  const leadMs = report.start_ms - rival.start_ms;
  const around = leadMs >= -LAG_MS && report.end_ms <= rival.end_ms + LAG_MS;
  return !mayLose(rival) && around && (leadMs <= LAG_MS || !report.response.startsWith(FAINTLY_LIKE));
}

/** The reports whose call one of `rivals` counts instead. */
export function lostReports(reports: Report[], rivals: Report[]): Report[] {
  const byResponse = Map.groupBy(rivals, ({ response }) => response);
  return reports.filter(
    (report) => mayLose(report) && byResponse.get(report.response)?.some((rival) => takes(rival, report)),
  );
}
