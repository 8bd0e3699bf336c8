import { type Entry, gives } from './entry.ts';
import { findPrompt } from './find-prompt.ts';
import { Shelves } from './shelves.ts';
import { type Distrust, ORIGIN_KINDS, type Origin, type Source, type ToolSource } from './source.ts';
import { recipientsOf } from './spelling/recipients.ts';
import { SearchedText } from './spelling/searched-text.ts';
import { type Wanted, wantedOf } from './spelling/wanted.ts';

/** What an entry costs whatever its length. */
const ENTRY_CHARS = 200;

const asMarked: Distrust = ({ untrusted }) => untrusted;
const doubtOf = ({ from, untrusted }: Origin): number => (untrusted ? ORIGIN_KINDS.length : ORIGIN_KINDS.indexOf(from));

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
  #turn = 0;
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
   * the same value, as its marker does. Of several recipients in one text, the least trusted counts.
   */
  trace(value: unknown, distrusts: Distrust<Place> = asMarked, aliases: readonly string[] = []): Origin<Place> {
    const origins = recipientsOf(value).map((each) => this.#traceOne(each, distrusts, each === value ? aliases : []));
    return origins.reduce((least, next) => (doubtOf(next) > doubtOf(least) ? next : least));
  }

  #traceOne(value: unknown, distrusts: Distrust<Place>, aliases: readonly string[]): Origin<Place> {
    const wanted = wantedOf(value);
    if (!wanted) return { from: 'common', untrusted: false };
    for (const alias of aliases) wanted.spellings.push(...(wantedOf(alias)?.spellings ?? []));
    const entries = this.#shelves?.narrow(this.#entries, wanted, [value, ...aliases].join('\0')) ?? this.#entries;
    const prompt = findPrompt(entries, 'user', wanted, distrusts) ?? findPrompt(entries, 'system', wanted, distrusts);
    return prompt
      ? { from: prompt.from, source: prompt, untrusted: false }
      : this.#findTool(entries, wanted, distrusts);
  }

  #append(source: Entry<Place>['source'], text: string, echoes: readonly string[]): void {
    if (!text) return;
    const chars = echoes.reduce((sum, echo) => sum + echo.length, ENTRY_CHARS + text.length);
    if (source.from === 'user' && !source.composed) this.#turn++;
    this.#entries.push({
      source,
      turn: this.#turn,
      text: this.#searched(text),
      echoes: echoes.map((echo) => this.#searched(echo)),
      chars,
    });
    this.#chars += chars;
  }

  #findTool(entries: readonly Entry<Place>[], wanted: Wanted, distrusts: Distrust<Place>): Origin<Place> {
    let suspect: ToolSource<Place> | undefined;
    let isStored = false;
    for (const entry of entries) {
      const { source, text } = entry;
      if (source.from === 'stored') isStored ||= text.holds(wanted);
      if (source.from !== 'tool') continue;
      const untrusted = distrusts(source);
      if ((untrusted ? suspect : isStored) || !gives(entry, wanted)) continue;
      if (!untrusted) return { from: 'tool', source, untrusted };
      suspect = source;
    }
    return suspect ? { from: 'tool', source: suspect, untrusted: true } : { from: 'none', untrusted: false };
  }
}
