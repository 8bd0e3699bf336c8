import { isPasted, type Likeness } from './is-pasted.ts';
import { Shelves } from './shelves.ts';
import type { Distrust, Origin, PromptSource, Source, ToolSource } from './source.ts';
import type { Match } from './spelling/match-spelling.ts';
import { SearchedText } from './spelling/searched-text.ts';
import { type Wanted, wantedOf } from './spelling/wanted.ts';

interface Entry<Place> {
  /** `words` are a model's, and `stored` is what an agent wrote somewhere. Neither is an origin. */
  source: Source<Place> | { from: 'words' | 'stored' };
  text: SearchedText;
  echoes: SearchedText[];
  chars: number;
}

/** People repeat short phrases, and applications paste all that they have, so a system prompt is sooner taken for a copy. */
const PASTED: Record<PromptSource['from'], Record<ToolSource['via'] | 'words', Likeness>> = {
  user: {
    document: { whole: 1, field: 20, part: 80 },
    memory: { whole: 1, field: 20, part: 80 },
    result: { whole: 20, field: 20, part: 80 },
    words: { whole: 60, field: 200, part: 200 },
  },
  system: {
    document: { whole: 0, field: 8, part: 40 },
    memory: { whole: 0, field: 8, part: 40 },
    result: { whole: 0, field: 8, part: 40 },
    words: { whole: 8, field: 80, part: 80 },
  },
};
/** Past this many comparisons for one value, a prompt counts as a copy, which is the side that trusts less. */
const MAX_COMPARISONS = 20_000;
/** What an entry costs whatever its length. */
const ENTRY_CHARS = 200;

const asMarked: Distrust = ({ untrusted }) => untrusted;

/**
 * The texts of one session, added in the order in which they came. It tells where a value first came from.
 *
 *     origins.add({ from: 'user', place: stepId }, 'Refund ¥1,200.00');
 *     origins.trace(1200).from; // 'user'
 */
export class Origins<Place = unknown> {
  #entries: Entry<Place>[] = [];
  #prepared = 0;
  #chars = 0;
  #shelves: Shelves<Entry<Place>> | undefined;
  readonly #searched: (text: string) => SearchedText;

  /** `searched` may give the index that the same text had elsewhere. */
  constructor(searched = (text: string): SearchedText => new SearchedText(text)) {
    this.#searched = searched;
  }

  /** A measure of the memory that it takes. */
  get chars(): number {
    return this.#chars;
  }

  /**
   * A text gives no value that one of its `echoes` holds. They are its call's arguments or query, and whatever
   * models, tools and retrievers gave within the call, which are added by themselves.
   */
  add(source: Source<Place>, text: string, echoes: readonly string[] = []): void {
    this.#append(source, text, echoes);
  }

  /** What a model said. A prompt that only repeats it, as a flattened history does, gives no origin. */
  addWords(text: string): void {
    this.#append({ from: 'words' }, text, []);
  }

  /** The arguments of a write that ran, or a memory's new value. What reads a value back does not vouch for it. */
  addStored(text: string): void {
    this.#append({ from: 'stored' }, text, []);
  }

  /** Indexes what was added, which otherwise happens as searches need it. */
  prepare(): void {
    for (const { text, echoes } of this.#entries.slice(this.#prepared))
      for (const each of [text, ...echoes]) each.prepare();
    this.#prepared = this.#entries.length;
  }

  /** For tracing the values of a whole session, which is worth an index that now and then takes some milliseconds. */
  inBulk(): this {
    this.#shelves = new Shelves();
    return this;
  }

  /** Drops the oldest texts until it is within a size. True if any went. */
  shrinkTo(maxChars: number): boolean {
    let count = 0;
    while (this.#chars > maxChars && count < this.#entries.length) this.#chars -= this.#entries[count++]?.chars ?? 0;
    if (count > 0) this.#entries = this.#entries.slice(count);
    if (count > 0) this.#shelves &&= new Shelves();
    this.#prepared = Math.max(0, this.#prepared - count);
    return count > 0;
  }

  /**
   * The origin of one value, among the texts so far. `distrusts` overrules the sources' own marks. `aliases` stand for
   * the same value, as its marker does.
   */
  trace(value: unknown, distrusts: Distrust<Place> = asMarked, aliases: readonly string[] = []): Origin<Place> {
    const wanted = wantedOf(value);
    if (!wanted) return { from: 'common', untrusted: false };
    for (const alias of aliases) wanted.spellings.push(...(wantedOf(alias)?.spellings ?? []));
    const entries = this.#shelves?.narrow(this.#entries, wanted, [value, ...aliases].join('\0')) ?? this.#entries;
    const prompt = this.#findPrompt(entries, 'user', wanted) ?? this.#findPrompt(entries, 'system', wanted);
    return prompt
      ? { from: prompt.from, source: prompt, untrusted: false }
      : this.#findTool(entries, wanted, distrusts);
  }

  #append(source: Entry<Place>['source'], text: string, echoes: readonly string[]): void {
    if (!text) return;
    const chars = echoes.reduce((sum, echo) => sum + echo.length, ENTRY_CHARS + text.length);
    this.#entries.push({
      source,
      text: this.#searched(text),
      echoes: echoes.map((echo) => this.#searched(echo)),
      chars,
    });
    this.#chars += chars;
  }

  #findPrompt(
    entries: readonly Entry<Place>[],
    from: PromptSource['from'],
    wanted: Wanted,
  ): PromptSource<Place> | undefined {
    const earlier: { text: SearchedText; kind: ToolSource['via'] | 'words' }[] = [];
    const places = new Map<SearchedText, Match[]>();
    let [looked, comparisons] = [0, 0];
    for (let index = 0; index < entries.length; index++) {
      const { source, text, echoes } = entries[index] as Entry<Place>;
      if (source.from !== from || !text.holds(wanted) || echoes.some((echo) => echo.holds(wanted))) continue;
      for (; looked < index; looked++) {
        const { source: other, text: held } = entries[looked] as Entry<Place>;
        const kind = other.from === 'tool' ? other.via : other.from === 'words' ? other.from : undefined;
        if (kind && held.holds(wanted)) earlier.push({ text: held, kind });
      }
      // The application may have put it there from any earlier text, in words of its own.
      if (source.composed && earlier.length > 0) continue;
      const needed = PASTED[from];
      for (const here of text.find(wanted)) {
        const isCopy = earlier.some(({ text: other, kind }) => {
          if (!places.has(other)) places.set(other, [...other.find(wanted)]);
          return places
            .get(other)
            ?.some(
              (there) =>
                ++comparisons > MAX_COMPARISONS || isPasted(text.plain, here, other.plain, there, needed[kind]),
            );
        });
        if (!isCopy) return source;
      }
    }
    return undefined;
  }

  #findTool(entries: readonly Entry<Place>[], wanted: Wanted, distrusts: Distrust<Place>): Origin<Place> {
    let suspect: ToolSource<Place> | undefined;
    let isStored = false;
    for (const { source, text, echoes } of entries) {
      if (source.from === 'stored') isStored ||= text.holds(wanted);
      if (source.from !== 'tool') continue;
      const untrusted = distrusts(source);
      if ((untrusted ? suspect : isStored) || !text.holds(wanted) || echoes.some((echo) => echo.holds(wanted)))
        continue;
      if (!untrusted) return { from: 'tool', source, untrusted };
      suspect = source;
    }
    return suspect ? { from: 'tool', source: suspect, untrusted: true } : { from: 'none', untrusted: false };
  }
}
