import type { JobThread } from './job-thread.ts';

/** Lends threads in the order they were asked for. */
export class Lender {
  readonly #count: number;
  readonly #idle: JobThread[];
  readonly #waiting: ((thread: JobThread) => void)[] = [];

  constructor(threads: JobThread[]) {
    this.#count = threads.length;
    this.#idle = [...threads];
  }

  async lend<T>(use: (thread: JobThread) => Promise<T>): Promise<T> {
    const thread = await this.#take();
    try {
      return await use(thread);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thread);
      else this.#idle.push(thread);
    }
  }

  /** Waits for those who have asked already. */
  async stop(): Promise<void> {
    await Promise.all(Array.from({ length: this.#count }, async () => (await this.#take()).stop()));
  }

  async #take(): Promise<JobThread> {
    return this.#idle.pop() ?? new Promise((resolve) => this.#waiting.push(resolve));
  }
}
