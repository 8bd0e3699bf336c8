export interface CacheEntry {
  text: string;
  bytes: number;
}

const SLOT_BITS = 15;
const SLOTS = 2 ** SLOT_BITS;
const SAMPLES = 20;
/** Texts from one template, such as system prompts, mostly differ near their start. */
const HEAD_LENGTH = 96;
const HEAD_STEP = 7;

function hashOf(text: string, isSampled: boolean): number {
  const { length } = text;
  const step = isSampled ? Math.ceil(length / SAMPLES) : 1;
  const headStep = Math.min(step, HEAD_STEP);
  let hash = length;
  for (let index = 0; index < length; index += index < HEAD_LENGTH ? headStep : step) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  }
  return hash;
}

const slotOf = (hash: number): number => hash >>> (32 - SLOT_BITS);

/**
 * A cache by text, bounded in bytes. A `Map` would hash every character of every message, which costs more than the
 * rest of a hit. This samples a few to pick a slot and then compares the whole text, so a collision is only a miss.
 */
export class TextCache<Entry extends CacheEntry> {
  readonly #entries = new Array<Entry | undefined>(SLOTS).fill(undefined);
  readonly #hashes = new Int32Array(SLOTS);
  readonly #sizes = new Int32Array(SLOTS);
  readonly #maxBytes: number;
  #bytes = 0;
  #nextEvicted = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** The entry for a text, or else the place to `add` it at. */
  find(text: string): Entry | number {
    const sampled = hashOf(text, true);
    const entry = this.#at(sampled);
    if (!entry) return sampled;
    if (entry.text === text) return entry;
    // Texts that the samples cannot tell apart would otherwise keep pushing each other out.
    const whole = hashOf(text, false);
    const other = this.#at(whole);
    return other?.text === text ? other : whole;
  }

  add(place: number, entry: Entry): void {
    this.#hashes[slotOf(place)] = place;
    this.#put(slotOf(place), entry);
    while (this.#bytes > this.#maxBytes) {
      this.#put(this.#nextEvicted, undefined);
      this.#nextEvicted = (this.#nextEvicted + 1) % SLOTS;
    }
  }

  #at(hash: number): Entry | undefined {
    return this.#hashes[slotOf(hash)] === hash ? this.#entries[slotOf(hash)] : undefined;
  }

  #put(slot: number, entry: Entry | undefined): void {
    this.#bytes += (entry?.bytes ?? 0) - (this.#sizes[slot] ?? 0);
    this.#sizes[slot] = entry?.bytes ?? 0;
    this.#entries[slot] = entry;
  }
}
