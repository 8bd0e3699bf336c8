import type { SearchedText } from './spelling/searched-text.ts';
import { ShelfSieve } from './spelling/shelf-sieve.ts';
import type { Wanted } from './spelling/wanted.ts';

const SHELF_ENTRIES = 128;
/** Until this many texts have been gone through, that is quicker than sifting them. */
const MIN_VISITS = 200_000;
const MAX_VALUES = 1000;
const MAX_KEY_CHARS = 200;

interface Shelved {
  source: { from: string };
  text: SearchedText;
}

/** The entries that hold one value, on the first `shelves`. */
interface Holders<Entry> {
  entries: Entry[];
  shelves: number;
  isStored: boolean;
}

/** Keeps the tracing of every value of a long session from growing with the square of its length. */
export class Shelves<Entry extends Shelved> {
  readonly #sieves: ShelfSieve[] = [];
  /** For the values that were traced last, since a session repeats some in every turn. */
  readonly #holders = new Map<string, Holders<Entry>>();
  #visits = 0;

  /** Leaves out most entries that do not hold a value, which `key` names. `all` may only have grown since the last call. */
  narrow(all: readonly Entry[], wanted: Wanted, key: string): readonly Entry[] {
    this.#visits += all.length;
    if (this.#visits < MIN_VISITS) return all;
    const holders = this.#recall(key);
    const count = Math.floor(all.length / SHELF_ENTRIES);
    const onShelf = (shelf: number): Entry[] => all.slice(shelf * SHELF_ENTRIES, (shelf + 1) * SHELF_ENTRIES);
    for (; holders.shelves < count; holders.shelves++) {
      const shelf = holders.shelves;
      this.#sieves[shelf] ??= new ShelfSieve(onShelf(shelf).map(({ text }) => text.plain));
      if (!this.#sieves[shelf].mayHold(wanted)) continue;
      for (const entry of onShelf(shelf)) {
        // Of the writes that stored a value, only the first bears on its origin.
        const isStored = entry.source.from === 'stored';
        if ((isStored && holders.isStored) || !entry.text.holds(wanted)) continue;
        holders.entries.push(entry);
        holders.isStored ||= isStored;
      }
    }
    return holders.entries.concat(onShelf(count));
  }

  #recall(key: string): Holders<Entry> {
    const holders = this.#holders.get(key) ?? { entries: [], shelves: 0, isStored: false };
    this.#holders.delete(key);
    if (key.length <= MAX_KEY_CHARS) this.#holders.set(key, holders);
    if (this.#holders.size > MAX_VALUES) this.#holders.delete(this.#holders.keys().next().value as string);
    return holders;
  }
}
