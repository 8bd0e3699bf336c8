import { DECISION } from '@navlog/sdk/conventions';
import type { LogRecord, Origin, Span, TraceRecord } from '../../model/records.ts';

function compare<T extends bigint | string | number>(a: T, b: T): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

const isFinished = (span: Span): number => (span.attributes[DECISION.inProgress] === true ? 0 : 1);
const spanContent = (span: Span): string => JSON.stringify([span.name, span.attributes, span.statusCode]);

/** Of two spans with one id: the finished one, then the later, then the fuller. Arrival order never decides. */
function laterVersion(a: Span, b: Span): Span {
  const byProgress = isFinished(a) - isFinished(b) || compare(a.endNs, b.endNs);
  if (byProgress !== 0) return byProgress > 0 ? a : b;
  const [first, second] = [spanContent(a), spanContent(b)];
  return (compare(first.length, second.length) || compare(first, second)) >= 0 ? a : b;
}

/**
 * Logs have no id, so a repeat is known by its content. One clock tick often covers a whole message history, and then
 * only the order within the request tells the messages apart: the sort is stable to keep it.
 */
function distinctLogs(logs: LogRecord[]): LogRecord[] {
  const byContent = new Map<string, LogRecord>();
  for (const log of logs) {
    const content = JSON.stringify([log.spanId, String(log.timeNs), log.eventName, log.body, log.attributes]);
    if (!byContent.has(content)) byContent.set(content, log);
  }
  return [...byContent.values()].sort((a, b) => compare(a.timeNs, b.timeNs));
}

/** Joins the parts of one trace, whatever their order or repetition. */
export function mergeRecords(traceId: string, parts: Pick<TraceRecord, 'spans' | 'logs'>[]): TraceRecord {
  const byId = new Map<string, Span>();
  for (const part of parts) {
    for (const span of part.spans) {
      const other = byId.get(span.spanId);
      byId.set(span.spanId, other ? laterVersion(other, span) : span);
    }
  }
  const spans = [...byId.values()].sort((a, b) => compare(a.startNs, b.startNs) || compare(a.spanId, b.spanId));
  const record = { traceId, spans, logs: distinctLogs(parts.flatMap((part) => part.logs)) };
  if (parts.length > 1) shareOrigins([...record.spans, ...record.logs]);
  return record;
}

function shareOrigins(records: { origin: Origin }[]): void {
  const byContent = new Map<string, Origin>();
  for (const [origin, members] of Map.groupBy(records, (record) => record.origin)) {
    const content = JSON.stringify(origin);
    const shared = byContent.get(content) ?? origin;
    byContent.set(content, shared);
    for (const member of members) member.origin = shared;
  }
}
