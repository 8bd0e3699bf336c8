import type { Origin, Signal } from '../model/records.ts';
import type { Batch } from '../pipeline/otlp/batch.ts';
import { INBOX_SCOPE } from '../pipeline/otlp/inbox-record.ts';
import { OtlpError } from '../pipeline/otlp/otlp-error.ts';
import type { Redactor } from '../pipeline/redact/redactor.ts';
import { LATEST_TRACES, nothingFrom, type Received, type Refusal, sourceOf } from './source-tally.ts';

const TOTALS = { traces: 'spans', logs: 'logs', metrics: 'metrics' } as const;

/** An origin is redacted along with its first stored record, and it may have had none. */
function redacted(origin: Origin, redactor: Redactor): Origin {
  const blank = { traceId: '', spanId: null, timeNs: 0n, eventName: '', severity: 0, body: null, attributes: {} };
  return redactor.log({ ...blank, origin }).origin;
}

/** The traces whose new records were not stored. */
export interface Losses {
  tooLarge: ReadonlySet<string>;
  /** Outside the writer's limit, with the reason. */
  forbidden: ReadonlyMap<string, string>;
}

/** Counts a request by origin, once its records have been redacted and stored. */
export function countReceived(
  signal: Signal,
  request: Batch | OtlpError,
  { tooLarge, forbidden }: Losses,
  redactor: Redactor,
  nowMs: number,
): Iterable<Received> {
  const byOrigin = new Map<Origin | null, Received>();
  const from = (origin: Origin | null, isRedacted = false): Received => {
    let received = byOrigin.get(origin);
    if (received) return received;
    received = nothingFrom(sourceOf(origin && !isRedacted ? redacted(origin, redactor) : origin), nowMs);
    byOrigin.set(origin, received);
    return received;
  };
  const refuse = ({ refused }: Received, reason: Refusal): void => {
    refused[reason] ??= { count: 0, lastMs: nowMs };
    refused[reason].count++;
  };

  if (request instanceof OtlpError) {
    refuse(from(null), 'unreadable');
    return byOrigin.values();
  }
  for (const records of [request.spans, request.logs]) {
    for (const { origin, traceId } of records.toReversed()) {
      const received = from(origin, true);
      if (tooLarge.size > 0 && tooLarge.has(traceId)) refuse(received, 'too_large');
      if (forbidden.size > 0 && forbidden.has(traceId)) continue;
      const { traceIds } = received;
      if (traceIds.length < LATEST_TRACES && !traceIds.includes(traceId)) traceIds.push(traceId);
    }
  }
  for (const [origin, count] of request.sent) if (count > 0) from(origin)[TOTALS[signal]] += count;
  for (const { origin, reason } of request.refusals) refuse(from(origin), reason);
  // An export holds what its collector noted of approvals, and a collector is no source.
  for (const origin of byOrigin.keys()) if (origin?.scopeName === INBOX_SCOPE) byOrigin.delete(origin);
  return byOrigin.values();
}
