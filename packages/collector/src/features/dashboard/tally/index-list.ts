/** A growing list of small whole numbers, at four bytes each. */
export class IndexList {
  length = 0;
  #values = new Uint32Array(8);

  push(value: number): void {
    if (this.length === this.#values.length) {
      const grown = new Uint32Array(2 * this.length);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[this.length++] = value;
  }

  get values(): Uint32Array {
    return this.#values.subarray(0, this.length);
  }
}

/** Makes a function that counts the distinct numbers in some lists, all of which are below `size`. */
export function distinctCounter(size: number): (lists: IndexList[]) => number {
  const lastSeenIn = new Uint32Array(size);
  let round = 0;
  return (lists) => {
    const mark = ++round;
    let distinct = 0;
    for (const { values } of lists) {
      for (let at = 0; at < values.length; at++) {
        const value = values[at] as number;
        if (lastSeenIn[value] !== mark) distinct++;
        lastSeenIn[value] = mark;
      }
    }
    return distinct;
  };
}
