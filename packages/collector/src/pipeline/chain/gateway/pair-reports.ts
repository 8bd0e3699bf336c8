// Which of an agent's model spans reports which of a gateway's requests.
import { countedUsage, type ModelNode, sameModel, sameTokens } from '../counting/same-call.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { byStart, isModel, type RelayedRequest } from './relayed-requests.ts';

/** How many reports on each side of a request, in time, are weighed. It keeps the work linear. */
const WINDOW = 16;
/** Start times are whole milliseconds. */
const CLOCK_SLACK_MS = 2;
/** Deeper than frameworks nest. It ends a cycle of parents. */
const MAX_DEPTH = 200;

const FIT = { none: 0, tokens: 1, time: 2, sender: 3, id: 4 } as const;

/** A span and those around it, innermost first. */
export function lineOf(node: SpanNode | null): SpanNode[] {
  const line: SpanNode[] = [];
  for (let each = node; each && line.length < MAX_DEPTH; each = each.parent) line.push(each);
  return line;
}

/** Ids that differ prove nothing, since some libraries give a response one of their own. */
function fitOf({ call, startMs }: RelayedRequest, report: ModelNode, isSender: boolean): number {
  const isDuring = report.startMs - CLOCK_SLACK_MS <= startMs && startMs <= report.endMs;
  if (!call) return report.error !== null && (isSender || isDuring) ? FIT.time : FIT.none;
  const [ours, theirs] = [call.reading, report.reading];
  if (ours.embedding !== theirs.embedding) return FIT.none;
  // A server may give every response the same id, and then the time decides.
  if (ours.responseId !== null && ours.responseId === theirs.responseId) return FIT.id + Number(isDuring);
  // A failed try is not the try that followed it.
  if (call.error !== null && !countedUsage(ours) && report.error === null && !report.running) return FIT.none;
  if (isSender) return FIT.sender;
  const tokens = sameTokens(ours, theirs);
  if (isDuring) return (tokens ?? sameModel(ours, theirs) !== false) ? FIT.time + Number(tokens) / 2 : FIT.none;
  // The two clocks may differ.
  return tokens && theirs.responseId === null ? FIT.tokens : FIT.none;
}

/** Gives each request its `report`, the surest pairs first. Of reports inside one another, the innermost is taken. */
export function pairReports(requests: readonly RelayedRequest[], own: readonly SpanNode[]): void {
  const models = own.filter(isModel);
  const outer = new Set(models.flatMap((node) => lineOf(node.parent).find(isModel) ?? []));
  const reports = models.filter((node) => !outer.has(node)).sort(byStart);
  const byId = new Map(reports.map((report) => [report.reading.responseId, report]));
  let begun = 0;
  const pairs = requests
    .toSorted((a, b) => a.startMs - b.startMs)
    .flatMap((request) => {
      while ((reports[begun]?.startMs ?? Number.POSITIVE_INFINITY) <= request.startMs) begun++;
      const sender = lineOf(request.sender).find(isModel);
      const near = reports.slice(Math.max(0, begun - WINDOW), begun + WINDOW);
      return [...new Set([...near, sender, byId.get(request.call?.reading.responseId ?? '')])].flatMap((report) => {
        const fit = report && !outer.has(report) ? fitOf(request, report, report === sender) : FIT.none;
        return report && fit !== FIT.none ? { request, report, fit, apartMs: request.startMs - report.startMs } : [];
      });
    });
  const taken = new Set<ModelNode>();
  for (const { request, report } of pairs.sort((a, b) => b.fit - a.fit || Math.abs(a.apartMs) - Math.abs(b.apartMs))) {
    if (request.report || taken.has(report)) continue;
    request.report = report;
    taken.add(report);
  }
}
