import { hash } from 'node:crypto';
import { DECISION } from '@navlog/sdk/conventions';
import type { LogRecord, Origin, Span, TraceRecord } from '../../model/records.ts';
import { spanDifferences } from './span-differences.ts';

/** For each span. They are the first to arrive, so a flood pushes nothing out. */
export const MAX_DISPUTED_VERSIONS = 8;

/** The version that counts, and then the disputed ones in the order of their arrival. */
type Versions = [Span, ...Span[]];

function compare<T extends bigint | string | number>(a: T, b: T): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

const isFinished = (span: Span): number => (span.attributes[DECISION.inProgress] === true ? 0 : 1);
const spanContent = (span: Span): string => JSON.stringify([span.name, span.attributes, span.statusCode]);

/** The finished one, then the later, then the fuller. */
function laterVersion(a: Span, b: Span): Span {
  const byProgress = isFinished(a) - isFinished(b) || compare(a.endNs, b.endNs);
  if (byProgress !== 0) return byProgress > 0 ? a : b;
  const [first, second] = [spanContent(a), spanContent(b)];
  return (compare(first.length, second.length) || compare(first, second)) >= 0 ? a : b;
}

/** Its place alone says whether a version counts, whatever it was in its own part. */
function counted(span: Span): Span {
  if (!span.disputed) return span;
  const { disputed: _, ...rest } = span;
  return rest;
}

function addVersion(versions: Versions, span: Span): void {
  const [first] = versions;
  // Between versions that 0.1.0 stored, its rule holds, so that its turns stay as they were.
  const isUndated = first.arrivedMs === undefined && span.arrivedMs === undefined && !span.disputed;
  if (isUndated || !isFinished(first) || !isFinished(span)) versions[0] = counted(laterVersion(first, span));
  else if (versions.length <= MAX_DISPUTED_VERSIONS && versions.every((old) => !spanDifferences(old, span).next().done))
    versions.push({ ...span, disputed: true });
}

/**
 * Logs have no id, so a repeat is known by its content. One clock tick often covers a whole message history, and then
 * only the order within the request tells the messages apart: the sort is stable to keep it.
 */
function distinctLogs(logs: LogRecord[]): LogRecord[] {
  const sorted = logs.sort((a, b) => compare(a.timeNs, b.timeNs));
  const seen = new Set<string>();
  return sorted.filter(({ spanId, timeNs, eventName, body, attributes }, index) => {
    if (sorted[index - 1]?.timeNs !== timeNs && sorted[index + 1]?.timeNs !== timeNs) return true;
    const digest = hash('sha256', JSON.stringify([spanId, String(timeNs), eventName, body, attributes]), 'base64');
    return !seen.has(digest) && seen.add(digest);
  });
}

/**
 * Joins the parts of one trace, given in the order in which the store received them. A finished span replaces a running
 * one. Of finished versions that differ the first counts, and the others follow it as `disputed`. A repeat is dropped.
 */
export function mergeRecords(traceId: string, parts: Pick<TraceRecord, 'spans' | 'logs'>[]): TraceRecord {
  const byId = new Map<string, Versions>();
  for (const part of parts) {
    for (const span of part.spans) {
      const versions = byId.get(span.spanId);
      if (versions) addVersion(versions, span);
      else byId.set(span.spanId, [counted(span)]);
    }
  }
  const sorted = [...byId.values()].sort(
    (a, b) => compare(a[0].startNs, b[0].startNs) || compare(a[0].spanId, b[0].spanId),
  );
  const spans: Span[] = [];
  for (const versions of sorted) for (const span of versions) spans.push(span);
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
