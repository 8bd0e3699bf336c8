import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from './log.ts';

const COMPLAINT_EVERY_MS = 60_000;

/** The collector's periodic work, and its stop signal. */
export class Background {
  readonly #stop = new AbortController();
  readonly #loops: Promise<void>[] = [];
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
    setMaxListeners(0, this.#stop.signal);
  }

  /** Aborts when the collector begins to stop. A request that waits, such as a stream, must end then. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Runs `work` now and then `pauseMs` after each run ends, or at once while it returns true. A failure is logged. */
  every(pauseMs: number, name: string, work: () => Promise<unknown>): void {
    const loop = async (): Promise<void> => {
      let complainedMs = 0;
      while (!this.signal.aborted) {
        const hasMore = await work().catch((error: unknown) => {
          if (Date.now() - complainedMs < COMPLAINT_EVERY_MS) return;
          complainedMs = Date.now();
          this.#log.error({ err: error }, `${name} failed, and will be tried again`);
        });
        await this.pause(hasMore === true ? 0 : pauseMs);
      }
    };
    this.#loops.push(loop());
  }

  /** Sleeps, but no longer than the collector runs. */
  pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal }).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#loops);
  }
}
