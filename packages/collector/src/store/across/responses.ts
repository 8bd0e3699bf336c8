import { storedId } from '../../model/stored-id.ts';
import type { Projection } from '../../pipeline/chain/project-trace.ts';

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

export function reportsOf({ key, turn, responses, rank }: Projection & { key: number }): Report[] {
  return Array.from(new Map(responses.map((response) => [response.key, response])).values(), (response) => ({
    response: storedId(response.key),
    trace_key: key,
    trace_id: turn.traceId,
    rank,
    start_ms: Math.floor(response.startMs),
    end_ms: Math.ceil(response.endMs),
  }));
}

const overlaps = (a: Report, b: Report): boolean =>
  a.start_ms <= b.end_ms + SLACK_MS && b.start_ms <= a.end_ms + SLACK_MS;

/** Between equals the trace id decides, so the order of arrival does not. */
const outranks = (a: Report, b: Report): boolean => a.rank < b.rank || (a.rank === b.rank && a.trace_id < b.trace_id);

/** Rank 0 never gives a call up. */
export const mayLose = ({ rank }: Report): boolean => rank > 0;

/** The reports whose call one of `rivals` counts instead. */
export function lostReports(reports: Report[], rivals: Report[]): Report[] {
  const byResponse = Map.groupBy(rivals, ({ response }) => response);
  return reports.filter(
    (report) =>
      mayLose(report) &&
      byResponse.get(report.response)?.some((rival) => overlaps(rival, report) && outranks(rival, report)),
  );
}
