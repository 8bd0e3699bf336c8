import { type BookmarkState, type BookmarkStatus, keptKeys } from '../policy/protocol.ts';

/** The collector has the rest. */
const MAX_SHELVED = 10_000;

export interface Shelved {
  id: string;
  keys: string[];
  state: BookmarkState;
  status: BookmarkStatus;
}

/** This gateway's latest bookmarks, found as the collector finds them. */
export class BookmarkShelf {
  readonly #byId = new Map<string, Shelved>();
  readonly #unused = new Map<string, Shelved[]>();
  readonly #lastUsed = new Map<string, Shelved>();

  add(bookmark: Shelved): void {
    const [oldest] = this.#byId.size >= MAX_SHELVED ? this.#byId.values() : [];
    if (oldest) {
      this.#byId.delete(oldest.id);
      this.#unfile(oldest);
    }
    this.#byId.set(bookmark.id, bookmark);
    for (const key of bookmark.keys) this.#unused.get(key)?.push(bookmark) ?? this.#unused.set(key, [bookmark]);
  }

  get(id: string): Shelved | undefined {
    return this.#byId.get(id);
  }

  unusedUnder(key: string): Shelved | undefined {
    return this.#unused.get(key)?.at(-1);
  }

  find(keys: string[]): Shelved | undefined {
    for (const key of keys) {
      const found = this.unusedUnder(key) ?? this.#lastUsed.get(key);
      if (found) return found;
    }
    return undefined;
  }

  /** `asked` are the keys of the request that goes on from it. */
  use(bookmark: Shelved, asked: string[]): void {
    const isShelved = this.#byId.has(bookmark.id);
    if (isShelved) this.#unfile(bookmark);
    bookmark.status = 'used';
    bookmark.keys = keptKeys(bookmark.keys, asked);
    if (isShelved) for (const key of bookmark.keys) this.#lastUsed.set(key, bookmark);
  }

  #unfile(bookmark: Shelved): void {
    for (const key of bookmark.keys) {
      if (this.#lastUsed.get(key) === bookmark) this.#lastUsed.delete(key);
      const sharing = bookmark.status === 'used' ? undefined : this.#unused.get(key);
      if (sharing?.at(-1) === bookmark) sharing.pop();
      else sharing?.splice(sharing.indexOf(bookmark), 1);
      if (sharing?.length === 0) this.#unused.delete(key);
    }
  }
}
