import { safely } from '../../warn.ts';
import { currentRuntime } from './runtime.ts';

const MAX_IDLE_MS = 60_000;

/** Ends a step that waits on an application which may never come back, such as a stream that nobody reads on. */
export class IdleWatch {
  readonly #runtime = currentRuntime();
  readonly #abandon: (idleSinceMs: number | undefined) => void;
  readonly #maxIdleMs: number;
  #timer: NodeJS.Timeout | undefined;
  #idleSinceMs: number | undefined;
  #stopped = false;

  constructor(abandon: (idleSinceMs: number | undefined) => void, maxIdleMs = MAX_IDLE_MS) {
    this.#abandon = abandon;
    this.#maxIdleMs = maxIdleMs;
  }

  /** The application has the next move. */
  idle(): void {
    if (this.#stopped) return;
    this.#idleSinceMs = this.#runtime?.now();
    this.#runtime?.idle.add(this);
    this.#timer = this.#timer?.refresh() ?? setTimeout(() => this.expire(), this.#maxIdleMs).unref();
  }

  busy(): void {
    this.#runtime?.idle.delete(this);
  }

  stop(): void {
    this.#stopped = true;
    this.busy();
    clearTimeout(this.#timer);
  }

  expire(): void {
    if (!this.#runtime?.idle.has(this)) return;
    this.stop();
    safely('an abandoned step', () => this.#abandon(this.#idleSinceMs));
  }
}
