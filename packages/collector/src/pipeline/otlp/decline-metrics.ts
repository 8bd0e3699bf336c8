// Metrics are not kept. OTLP says so with a partial success that rejects every data point, which no exporter retries.
import type { Origin } from '../../model/records.ts';
import type { Batch } from './batch.ts';
import { members } from './protobuf-signal.ts';

/** The kinds of metric, by their names in JSON and their field numbers. Each has its data points in field 1. */
export const METRIC_KINDS = { gauge: 5, sum: 7, histogram: 9, exponentialHistogram: 10, summary: 11 };

export function declinePoints(batch: Batch, count: number, origin: Origin): void {
  batch.countSent(origin, count);
  // Gemini CLI cannot be told to send none, and would print the reply at every run.
  if (origin.resource['service.name'] === 'gemini-cli') return;
  batch.rejected += count;
  batch.rejection =
    'Navlog keeps traces and logs, not metrics. Send them elsewhere, or turn them off: most SDKs take OTEL_METRICS_EXPORTER=none.';
}

export function declineMetric(batch: Batch, metric: Uint8Array, origin: Origin): void {
  let count = 0;
  for (const field of Object.values(METRIC_KINDS)) {
    for (const data of members(metric, field)) for (const _ of members(data, 1)) count++;
  }
  declinePoints(batch, count, origin);
}
