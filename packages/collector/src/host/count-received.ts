import type { Origin } from '../model/records.ts';
import type { Batch } from '../pipeline/otlp/batch.ts';
import { OtlpError } from '../pipeline/otlp/otlp-error.ts';
import type { Redactor } from '../pipeline/redact/redactor.ts';
import { LATEST_TRACES, type Received, type Refusal, sourceOf } from './source-tally.ts';

/** An origin is redacted along with its first stored record, and that of a refused one may have had none. */
function redacted(origin: Origin, redactor: Redactor): Origin {
  const blank = { traceId: '', spanId: null, timeNs: 0n, eventName: '', severity: 0, body: null, attributes: {} };
  return redactor.log({ ...blank, origin }).origin;
}

/** Counts a request by origin, once its records have been redacted and stored, but for the traces that were `tooLarge`. */
export function countReceived(
  request: Batch | OtlpError,
  tooLarge: ReadonlySet<string>,
  redactor: Redactor,
  nowMs: number,
): Iterable<Received> {
  const byOrigin = new Map<Origin | null, Received>();
  const from = (origin: Origin | null, isRedacted = true): Received => {
    let received = byOrigin.get(origin);
    if (received) return received;
    const { service, scope } = sourceOf(origin && !isRedacted ? redacted(origin, redactor) : origin);
    received = {
      service,
      scope,
      firstMs: nowMs,
      lastMs: nowMs,
      spans: 0,
      logs: 0,
      refused: {},
      traceIds: [],
      turnIds: [],
    };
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
  for (const signal of ['spans', 'logs'] as const) {
    for (const { origin, traceId } of request[signal].toReversed()) {
      const received = from(origin);
      if (tooLarge.size > 0 && tooLarge.has(traceId)) refuse(received, 'too_large');
      else received[signal]++;
      const { traceIds } = received;
      if (traceIds.length < LATEST_TRACES && !traceIds.includes(traceId)) traceIds.push(traceId);
    }
  }
  for (const { origin, reason } of request.refusals) refuse(from(origin, false), reason);
  return byOrigin.values();
}
