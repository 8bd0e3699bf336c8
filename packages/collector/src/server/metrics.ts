import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from '@prometheus-io/client';
import { totalsOf } from '../store/aggregation.ts';
import type { TraceStore } from '../store/trace-store.ts';

export interface Metrics {
  registry: Registry;
  accepted: Counter<'signal'>;
  rejected: Counter<'signal'>;
  refused: Counter<'status'>;
  redactions: Counter<'kind'>;
  queueBytes: Gauge;
  ingestSeconds: Histogram;
}

/** These describe the database, so every collector on it reports the same. A scrape still answers when it is down. */
function registerStoreMetrics(traces: TraceStore, registers: Registry[]): void {
  new Gauge({
    name: 'navlog_verdicts',
    help: 'Verdicts in the database, by outcome',
    labelNames: ['outcome'],
    registers,
    async collect(): Promise<void> {
      const answer = await traces.aggregate({}, { quarters: { kind: 'quarters' } }).catch(() => undefined);
      const { verdicts, wouldBlock } = totalsOf(answer?.quarters ?? []);
      for (const [outcome, count] of Object.entries({ ...verdicts, would_block: wouldBlock }))
        this.set({ outcome }, answer ? count : NaN);
    },
  });
  new Gauge({
    name: 'navlog_pending_traces',
    help: 'Stored traces whose lists and totals are yet to be brought up to date',
    registers,
    async collect(): Promise<void> {
      this.set(await traces.backlog().catch(() => NaN));
    },
  });
}

export function createMetrics(traces: TraceStore): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(name: string, label: Label, help: string): Counter<Label> =>
    new Counter({ name: `navlog_${name}_total`, help, labelNames: [label], registers });
  collectDefaultMetrics({ register: registry });
  registerStoreMetrics(traces, registers);
  return {
    registry,
    accepted: counter('records_accepted', 'signal', 'Spans and logs stored'),
    rejected: counter('records_rejected', 'signal', 'Invalid spans and logs in requests that were otherwise stored'),
    refused: counter('requests_refused', 'status', 'Export requests refused whole, by HTTP status'),
    redactions: counter('redactions', 'kind', 'Sensitive values replaced by markers'),
    queueBytes: new Gauge({
      name: 'navlog_ingest_queue_bytes',
      help: 'Bytes of export requests not yet stored',
      registers,
    }),
    ingestSeconds: new Histogram({
      name: 'navlog_ingest_duration_seconds',
      help: 'Time from the arrival of an export request to its commit',
      registers,
    }),
  };
}
