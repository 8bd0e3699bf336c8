import { QUARTER_MS } from '../../aggregation.ts';
import type { PackedTurns } from './packed-turns.ts';
import { Shapes } from './shapes.ts';

export interface Bucket {
  start_ms: number;
  version: number;
  turns: number;
}

/** Trimming makes some room, so that it is not needed again for every bucket. */
const TRIMMED_SHARE = 0.9;

/** A map finds a small whole number faster than a time. */
const keyOf = (bucket: Bucket): number => (bucket.start_ms / QUARTER_MS) | 0;

/**
 * Packed turns by quarter hour. When full it drops the earliest buckets, not the least recently used: a scan longer
 * than the cache would otherwise push out each bucket just before the next scan needs it.
 */
export class BucketCache {
  readonly shapes = new Shapes();
  readonly #maxBytes: number;
  readonly #entries = new Map<number, { version: number; pages: PackedTurns[]; bytes: number }>();
  #packedBytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get bytes(): number {
    return this.#packedBytes + this.shapes.bytes;
  }

  get(bucket: Bucket): PackedTurns[] | undefined {
    const entry = this.#entries.get(keyOf(bucket));
    return entry?.version === bucket.version ? entry.pages : undefined;
  }

  set(bucket: Bucket, pages: PackedTurns[]): void {
    const bytes = pages.reduce((sum, page) => sum + page.bytes, 0);
    this.#delete(keyOf(bucket));
    this.#entries.set(keyOf(bucket), { version: bucket.version, pages, bytes });
    this.#packedBytes += bytes;
    if (this.bytes <= this.#maxBytes) return;
    for (const key of Float64Array.from(this.#entries.keys()).sort()) {
      if (this.bytes <= this.#maxBytes * TRIMMED_SHARE) return;
      this.#delete(key);
    }
  }

  #delete(key: number): void {
    this.#packedBytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
