import type { TraceEntry } from '../../store/trace-store.ts';

const BLOCK_TRACES = 4096;

const sizeOf = ({ weight, spanCount }: TraceEntry): number => (Math.imul(spanCount, 0x9e3779b1) + weight) | 0 || 1;

/** A set of entries from a scan by arrival, at four bytes each. A trace leaves it when its size changes. */
export class SeenTraces {
  readonly #blocks = new Map<number, Int32Array>();

  has(entry: TraceEntry): boolean {
    const place = entry.cursor.ms;
    return this.#blocks.get(Math.floor(place / BLOCK_TRACES))?.[place % BLOCK_TRACES] === sizeOf(entry);
  }

  add(entry: TraceEntry): void {
    const place = entry.cursor.ms;
    const index = Math.floor(place / BLOCK_TRACES);
    const block = this.#blocks.get(index) ?? new Int32Array(BLOCK_TRACES);
    block[place % BLOCK_TRACES] = sizeOf(entry);
    this.#blocks.set(index, block);
  }
}
