import { threadId } from 'node:worker_threads';

const FREE = 0;
const WAIT_MS = 10_000;

/**
 * Lets the threads of one collector take turns at writing. SQLite's own lock would do, but a thread waits for that one
 * asleep, in growing steps, and the thread that serves reads must never sleep.
 */
export class WriteLock {
  readonly #state: Int32Array;

  constructor(memory: SharedArrayBuffer = WriteLock.memory()) {
    this.#state = new Int32Array(memory);
  }

  static memory(): SharedArrayBuffer {
    return new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT);
  }

  async hold<T>(work: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + WAIT_MS;
    for (;;) {
      const holder = Atomics.compareExchange(this.#state, 0, FREE, threadId + 1);
      if (holder === FREE) break;
      if (Date.now() >= deadline) throw new Error('the database is busy');
      await Atomics.waitAsync(this.#state, 0, holder, deadline - Date.now()).value;
    }
    try {
      return await work();
    } finally {
      this.release(threadId);
    }
  }

  /** Also for a thread that died while it held the lock. */
  release(holderThreadId: number): void {
    Atomics.compareExchange(this.#state, 0, holderThreadId + 1, FREE);
    Atomics.notify(this.#state, 0);
  }
}
