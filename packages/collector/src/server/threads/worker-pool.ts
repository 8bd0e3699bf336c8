import { availableParallelism } from 'node:os';
import { JobThread } from './job-thread.ts';
import type { WorkerSetup } from './messages.ts';
import type { JobInput, JobName, JobResult } from './named-jobs.ts';

/** Writers take turns, and a write is about a third of a batch's work, so more threads than three would only wait. */
const THREADS = availableParallelism() > 2 ? 3 : 2;
const WARM_UP_MS = 1000;

export type RunJob = <Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  transfer?: ArrayBuffer[],
) => Promise<JobResult<Name>>;

/** Lends worker threads in the order they were asked for. */
export class WorkerPool {
  readonly #threads: JobThread[];
  readonly #idle: JobThread[];
  readonly #waiting: ((thread: JobThread) => void)[] = [];
  #warmUp: NodeJS.Timeout | undefined;

  constructor(setup: WorkerSetup) {
    this.#threads = Array.from({ length: THREADS }, () => new JobThread(setup));
    this.#idle = [...this.#threads];
  }

  /** One thread is enough to begin. The others start a little later, or when they are needed. */
  async ready(): Promise<void> {
    await this.#idle.at(-1)?.ready();
    this.#warmUp = setTimeout(() => Promise.allSettled(this.#threads.map((thread) => thread.ready())), WARM_UP_MS);
  }

  readonly run: RunJob = (name, input, transfer) => this.borrow((run) => run(name, input, transfer));

  /** For a caller that chooses its job only once a thread is free. */
  async borrow<T>(use: (run: RunJob) => Promise<T>): Promise<T> {
    const thread = await this.#take();
    try {
      return await use((name, input, transfer = []) => thread.run({ name, input }, transfer) as never);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thread);
      else this.#idle.push(thread);
    }
  }

  /** Waits for the jobs already asked for. */
  async stop(): Promise<void> {
    clearTimeout(this.#warmUp);
    await Promise.all(this.#threads.map(async () => (await this.#take()).stop()));
  }

  async #take(): Promise<JobThread> {
    return this.#idle.pop() ?? new Promise((resolve) => this.#waiting.push(resolve));
  }
}
