import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Features } from '../../host/feature.ts';
import type { Job, RunJob } from '../../host/serving-host.ts';
import { WORKER_URL } from '../../paths.ts';
import { JobThread } from './job-thread.ts';
import type { WorkerSetup } from './messages.ts';
import { namedJobs } from './named-jobs.ts';

/** On SQLite writers take turns, and a write is about a third of a batch's work, so a fourth thread would only wait. */
const THREADS = availableParallelism() > 2 ? 3 : 2;
const WARM_UP_MS = 1000;

/** Lends worker threads in the order they were asked for. */
export class WorkerPool {
  readonly #names: Map<Job, string>;
  readonly #threads: JobThread[];
  readonly #idle: JobThread[];
  readonly #waiting: ((thread: JobThread) => void)[] = [];
  readonly #stopping = new AbortController();

  /** `entry` is a module that calls `answerJobs` with the same features. */
  constructor(setup: WorkerSetup, features: Features, entry = WORKER_URL) {
    this.#names = new Map(namedJobs(features).map(([name, job]) => [job, name]));
    this.#threads = Array.from({ length: THREADS }, () => new JobThread(entry, setup));
    this.#idle = [...this.#threads];
  }

  /** One thread is enough to begin. The others start a little later, or when they are needed. */
  async ready(): Promise<void> {
    await this.#idle.at(-1)?.ready();
    sleep(WARM_UP_MS, undefined, { signal: this.#stopping.signal })
      .then(() => Promise.all(this.#threads.map((thread) => thread.ready())))
      .catch(() => {});
  }

  readonly run: RunJob = (job, input, transfer) => this.borrow((run) => run(job, input, transfer));

  /** For a caller that chooses its job only once a thread is free. */
  async borrow<T>(use: (run: RunJob) => Promise<T>): Promise<T> {
    const thread = await this.#take();
    try {
      return await use((job, input, transfer = []) => {
        const name = this.#names.get(job);
        if (!name) throw new Error(`${job.name} is not among the jobs of any feature`);
        return thread.run({ name, input }, transfer) as never;
      });
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thread);
      else this.#idle.push(thread);
    }
  }

  /** Waits for the jobs already asked for. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#threads.map(async () => (await this.#take()).stop()));
  }

  async #take(): Promise<JobThread> {
    return this.#idle.pop() ?? new Promise((resolve) => this.#waiting.push(resolve));
  }
}
