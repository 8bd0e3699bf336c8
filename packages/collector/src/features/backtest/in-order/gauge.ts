const [DONE, TOTAL, STOPPED] = [0, 1, 2];

/** How far a job on another thread is, and the word for it to stop. Both threads wrap the same memory. */
export class Gauge {
  readonly memory: SharedArrayBuffer;
  readonly #cells: Int32Array;

  constructor(memory = new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT)) {
    this.memory = memory;
    this.#cells = new Int32Array(memory);
  }

  get done(): number {
    return Math.min(Atomics.load(this.#cells, DONE), this.total);
  }

  set done(count: number) {
    Atomics.store(this.#cells, DONE, count);
  }

  get total(): number {
    return Atomics.load(this.#cells, TOTAL);
  }

  set total(count: number) {
    Atomics.store(this.#cells, TOTAL, count);
  }

  get isStopped(): boolean {
    return Atomics.load(this.#cells, STOPPED) === 1;
  }

  stop(): void {
    Atomics.store(this.#cells, STOPPED, 1);
  }
}
