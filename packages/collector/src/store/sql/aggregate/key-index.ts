/** Numbers the keys of sessions or actions from 0 as it meets them, faster than a `Map` and in less memory. */
export class KeyIndex {
  size = 0;
  /** Each key is followed by its number, so that one read of memory finds both. */
  #table = new Float64Array(2048);

  indexOf(key: number): number {
    const at = this.#placeOf(key);
    if (this.#table[at] === key) return (this.#table[at + 1] as number) | 0;
    this.#table[at] = key;
    this.#table[at + 1] = this.size++;
    if (2 * this.size > 0.75 * this.#table.length) this.#grow();
    return this.size - 1;
  }

  /** Keys are hashes already, and never 0. */
  #placeOf(key: number): number {
    const table = this.#table;
    const mask = table.length - 2;
    let at = key & mask;
    while (table[at] !== 0 && table[at] !== key) at = (at + 2) & mask;
    return at;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Float64Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      const key = old[from] as number;
      if (key === 0) continue;
      const at = this.#placeOf(key);
      this.#table[at] = key;
      this.#table[at + 1] = old[from + 1] as number;
    }
  }
}
