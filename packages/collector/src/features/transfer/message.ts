import type { Encoding } from '../../model/records.ts';
import { MAX_BODY_BYTES } from '../../pipeline/otlp/limits.ts';

/** One export request in a file, or why none could be read there. `place` reads as "line 3". */
export type Message = { place: string } & ({ encoding: Encoding; body: Buffer } | { problem: string });

export const TOO_LARGE = `larger than the ${MAX_BODY_BYTES / 2 ** 20} MiB that one export request may be`;

/** Gathers the parts of a message, and lets go of them once they pass the limit. */
export class MessageParts {
  #parts: Buffer[] = [];
  #bytes = 0;

  get isEmpty(): boolean {
    return this.#bytes === 0;
  }

  add(part: Buffer): void {
    this.#bytes += part.length;
    if (this.#bytes > MAX_BODY_BYTES) this.#parts = [];
    else if (part.length > 0) this.#parts.push(part);
  }

  /** Gives all that was added, or null if that was too much, and starts afresh. */
  take(): Buffer | null {
    const whole = this.#bytes > MAX_BODY_BYTES ? null : Buffer.concat(this.#parts);
    this.#parts = [];
    this.#bytes = 0;
    return whole;
  }
}
