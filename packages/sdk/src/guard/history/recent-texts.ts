import { SearchedText } from '../../origins/spelling/searched-text.ts';

const MAX_CHARS = 2_000_000;
/** What a text costs whatever its length. */
const TEXT_CHARS = 200;

/**
 * The indexes of texts that were read lately. With no session, each turn reads its whole conversation again, and this
 * saves indexing it again. An index says nothing of whose text it was.
 */
export class RecentTexts {
  #newer = new Map<string, SearchedText>();
  #older = new Map<string, SearchedText>();
  #chars = 0;

  searched(text: string): SearchedText {
    const known = this.#newer.get(text);
    if (known) return known;
    const searched = this.#older.get(text) ?? new SearchedText(text);
    this.#newer.set(text, searched);
    this.#chars += TEXT_CHARS + text.length;
    if (this.#chars > MAX_CHARS) this.age();
    return searched;
  }

  /** Drops what has not been read since the last time. */
  age(): void {
    [this.#older, this.#newer, this.#chars] = [this.#newer, new Map(), 0];
  }
}
