/** Below this length, making a new array costs more than the room that it leaves unused. */
const SHORT_LIST = 4096;

/** A growing list of small whole numbers, at four bytes each. */
export class IndexList {
  length = 0;
  values = new Uint32Array(16);

  push(value: number): void {
    if (this.length === this.values.length) this.#grow(1);
    this.values[this.length++] = value;
  }

  pushSome(source: Uint32Array, from: number, to: number): void {
    if (this.length + to - from > this.values.length) this.#grow(to - from);
    const { values } = this;
    let { length } = this;
    for (let at = from; at < to; at++) values[length++] = source[at] as number;
    this.length = length;
  }

  #grow(more: number): void {
    const grown = new Uint32Array((this.length < SHORT_LIST ? 8 : 2) * (this.length + more));
    grown.set(this.values);
    this.values = grown;
  }
}

/** Counts the distinct numbers in stretches of lists. All must be below `size`. */
export class DistinctCounter {
  count = 0;
  readonly #lastSeenIn: Uint32Array;
  #round = 0;

  constructor(size: number) {
    this.#lastSeenIn = new Uint32Array(size);
  }

  /** Begins a new count. */
  reset(): this {
    this.#round++;
    this.count = 0;
    return this;
  }

  /** Whether this count meets the number for the first time. */
  isNew(value: number): boolean {
    if (this.#lastSeenIn[value] === this.#round) return false;
    this.#lastSeenIn[value] = this.#round;
    this.count++;
    return true;
  }

  add({ values, length }: IndexList, from = 0, to = length): this {
    const lastSeenIn = this.#lastSeenIn;
    const round = this.#round;
    let count = 0;
    for (let at = from; at < to; at++) {
      const value = values[at] as number;
      count += lastSeenIn[value] === round ? 0 : 1;
      lastSeenIn[value] = round;
    }
    this.count += count;
    return this;
  }
}
