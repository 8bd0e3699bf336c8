// Metrics are not kept. OTLP says so with a partial success that rejects every data point, which no exporter retries.
import { Batch } from './batch.ts';
import { members, recordsIn } from './protobuf-signal.ts';

/** The kinds of metric, by their names in JSON and their field numbers. Each has its data points in field 1. */
export const METRIC_KINDS = { gauge: 5, sum: 7, histogram: 9, exponentialHistogram: 10, summary: 11 };

export function declinePoints(batch: Batch, count: number): void {
  batch.rejected += count;
  batch.rejection =
    'Navlog keeps traces and logs, not metrics. Set OTEL_METRICS_EXPORTER=none, or send them elsewhere.';
}

export function declineMetrics(request: Uint8Array): Batch {
  const batch = new Batch();
  for (const metric of recordsIn(request)) {
    let count = 0;
    for (const field of Object.values(METRIC_KINDS)) {
      for (const data of members(metric, field)) for (const _ of members(data, 1)) count++;
    }
    declinePoints(batch, count);
  }
  return batch;
}
