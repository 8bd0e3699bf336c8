/** A turn's working time, which leaves out its waits for a person. */
export class Stopwatch {
  readonly #clock: () => number;
  #beforeMs: number;
  #sinceMs: number;
  #pauses = 0;

  constructor(clock: () => number, beforeMs = 0) {
    this.#beforeMs = beforeMs;
    this.#clock = clock;
    this.#sinceMs = clock();
  }

  get isRunning(): boolean {
    return this.#pauses === 0;
  }

  get elapsedMs(): number {
    return Math.round(this.#beforeMs + (this.isRunning ? this.#clock() - this.#sinceMs : 0));
  }

  pause(): void {
    this.#beforeMs = this.elapsedMs;
    this.#pauses++;
  }

  unpause(): void {
    if (--this.#pauses === 0) this.#sinceMs = this.#clock();
  }
}
