import type { Access } from '../features/access/access.ts';
import type { IngestQueue } from '../server/ingest-queue.ts';
import type { Metrics } from '../server/metrics.ts';
import type { WorkerPool } from '../server/threads/worker-pool.ts';
import type { Background } from './background.ts';
import type { Store } from './open-host.ts';

/** What routes and background work are given. It all lives on the serving thread. */
export interface Services extends Store {
  access: Access;
  background: Background;
  ingest: IngestQueue;
  metrics: Metrics;
  workers: WorkerPool;
  /** The viewer's address as people reach it, with no slash at the end. Known once the collector listens. */
  publicUrl(): string;
}
