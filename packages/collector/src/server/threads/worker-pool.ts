import { availableParallelism } from 'node:os';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { Job, RunJob } from '../../host/serving-host.ts';
import { WORKER_URL } from '../../paths.ts';
import { JobThread } from './job-thread.ts';
import { Lender } from './lender.ts';
import type { WorkerSetup } from './messages.ts';
import { namedJobs } from './named-jobs.ts';

/** On SQLite writers take turns, and a write is about a third of a batch's work, so a fourth thread would only wait. */
const THREADS = availableParallelism() > 2 ? 3 : 2;
/** For long jobs. Two, so that one which waits for hours leaves room for another. */
const SPARE_THREADS = 2;
const SPARE_IDLE_MS = 30_000;

/** The worker threads. Long jobs have threads apart from those of ingest, which run only while they are needed. */
export class WorkerPool {
  readonly #names: Map<Job, string>;
  readonly #threads: JobThread[];
  readonly #usual: Lender;
  readonly #spare: Lender;

  /** `entry` is a module that calls `answerJobs` with the same features. */
  constructor(
    { key, ...shared }: Omit<WorkerSetup, 'ring'> & Pick<Host, 'key'>,
    features: Features,
    entry = WORKER_URL,
  ) {
    const setup = { ...shared, ring: key.ring };
    this.#names = new Map(namedJobs(features).map(([name, job]) => [job, name]));
    this.#threads = Array.from({ length: THREADS }, () => new JobThread(entry, setup));
    this.#usual = new Lender(this.#threads);
    this.#spare = new Lender(Array.from({ length: SPARE_THREADS }, () => new JobThread(entry, setup, SPARE_IDLE_MS)));
  }

  /** After a restart every exporter sends its backlog at once, so no thread is left to start later. */
  async ready(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.ready()));
  }

  readonly run: RunJob = (job, ...rest) =>
    ('isLong' in job ? this.#spare : this.#usual).lend((thread) => this.#runOn(thread)(job, ...rest));

  /** For a caller that chooses its job only once a thread is free. */
  borrow<T>(use: (run: RunJob) => Promise<T>): Promise<T> {
    return this.#usual.lend((thread) => use(this.#runOn(thread)));
  }

  /** Waits for the jobs already asked for. */
  async stop(): Promise<void> {
    await Promise.all([this.#usual.stop(), this.#spare.stop()]);
  }

  #runOn(thread: JobThread): RunJob {
    return (job, input, transfer = [], within = undefined) => {
      const name = this.#names.get(job);
      if (!name) throw new Error(`${job.name} is not among the jobs of any feature`);
      return thread.run({ name, input, within }, transfer) as never;
    };
  }
}
