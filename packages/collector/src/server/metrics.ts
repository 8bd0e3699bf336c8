import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from '@prometheus-io/client';
import type { Database } from '../store/database/database.ts';

const VERDICT_COUNTERS = {
  allow: 'allowed',
  deny: 'denied',
  escalate: 'escalated',
  would_block: 'would_block',
} as const;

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
function registerStoreMetrics(db: Database, registers: Registry[]): void {
  new Gauge({
    name: 'navlog_verdicts',
    help: 'Verdicts in the database, by outcome',
    labelNames: ['outcome'],
    registers,
    async collect(): Promise<void> {
      const sums = await db.read
        .selectFrom('buckets')
        .select((eb) => Object.values(VERDICT_COUNTERS).map((column) => eb.fn.sum<number | null>(column).as(column)))
        .executeTakeFirstOrThrow()
        .catch(() => undefined);
      for (const [outcome, column] of Object.entries(VERDICT_COUNTERS))
        this.set({ outcome }, sums ? (sums[column] ?? 0) : NaN);
    },
  });
  new Gauge({
    name: 'navlog_pending_traces',
    help: 'Stored traces whose lists and totals are yet to be brought up to date',
    registers,
    async collect(): Promise<void> {
      const count = db.read.selectFrom('pending').select((eb) => eb.fn.countAll<number>().as('count'));
      this.set((await count.executeTakeFirst().catch(() => undefined))?.count ?? NaN);
    },
  });
}

export function createMetrics(db: Database): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(name: string, label: Label, help: string): Counter<Label> =>
    new Counter({ name: `navlog_${name}_total`, help, labelNames: [label], registers });
  collectDefaultMetrics({ register: registry });
  registerStoreMetrics(db, registers);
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
