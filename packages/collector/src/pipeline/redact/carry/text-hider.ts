import { hash } from 'node:crypto';
import { detach } from '../../../model/detach.ts';
import { cutAtMessages } from '../../../model/history/cut-text.ts';
import { HASH_LENGTH, MARKER_PATTERN } from '../../../model/marker.ts';
import { DecodedText } from '../detect/decoded-text.ts';
import { before } from '../detect/finding.ts';
import type { Marking } from '../marking.ts';
import { Splicer } from '../text/splicer.ts';
import type { CacheEntry, TextCache } from '../text/text-cache.ts';
import { isBare } from './bare-markers.ts';
import { JsonNumbers } from './json-numbers.ts';
import { KnownFinder, type Match } from './known-finder.ts';
import { formsOf, hashOf, type KnownValue, markerOfKnown, twinsOf } from './known-value.ts';

export interface HiddenMessage extends CacheEntry {
  /** Stands for the values that were looked for. */
  stamp: string;
  /** Absent when nothing changed. */
  output: string | undefined;
}

const MIN_CACHED_LENGTH = 40;
const MAX_CACHED_LENGTH = 256 * 2 ** 10;
const ENTRY_BYTES = 200;
const NAME_MARKER = `\\[name:[a-z0-9]{${HASH_LENGTH}}\\]`;
const NAME_MARKERS = new RegExp(`${NAME_MARKER}(?:[ ·]${NAME_MARKER})+`, 'g');
const AFTER_NAME = new RegExp(`${NAME_MARKER} $`);
const BEFORE_NAME = new RegExp(`^ ${NAME_MARKER}`);
const NAME_MARKER_CHARS = HASH_LENGTH + 7;
const MAX_PASSES = 4;
const MAX_JOINED_WORDS = 6;

/** Hides known values in text that is redacted already. The result is the same whether they come at once or one by one. */
export class TextHider {
  readonly #finder: KnownFinder;
  /** The marker of a name, by those of its words. */
  readonly #names = new Map<string, string>();
  /** The one marker of a known number, by its hash under any kind. */
  readonly #numbers = new Map<string, string>();
  readonly #stamp: string;
  readonly #cache: TextCache<HiddenMessage>;

  constructor(values: Iterable<KnownValue>, markings: readonly Marking[], cache: TextCache<HiddenMessage>) {
    const sorted = [...values].sort();
    const forms = sorted.map(formsOf);
    for (const words of forms) {
      const [first] = words;
      if (first?.kind === 'name' && words.length > 1)
        this.#names.set(words.map(({ own }) => own).join(' '), first.whole);
    }
    for (const value of sorted) {
      const [marker, twins] = [markerOfKnown(value), twinsOf(value)];
      const first = this.#numbers.get(hashOf(marker)) ?? marker;
      for (const each of twins.length > 0 ? [hashOf(marker), ...twins] : [])
        if (!this.#numbers.has(each)) this.#numbers.set(each, first);
    }
    const probed = new Set(forms.flat().map(({ whole }) => whole));
    const bare = sorted
      .filter(isBare)
      .map(markerOfKnown)
      .filter((marker) => !probed.has(marker));
    this.#finder = new KnownFinder(forms.flat(), bare, markings);
    this.#stamp = hash('sha1', sorted.join(' '), 'base64');
    this.#cache = cache;
  }

  /** Every model call repeats the conversation so far, so each message is looked up alone. */
  hide(text: string): string {
    if (text.length < MIN_CACHED_LENGTH) return this.#hideAfresh(text);
    const messages = cutAtMessages(text);
    const hidden = messages.map((message) => this.#remember(message));
    return hidden.some((output) => output !== undefined)
      ? hidden.map((output, index) => output ?? messages[index]).join('')
      : text;
  }

  #remember(message: string): string | undefined {
    const found = message.length <= MAX_CACHED_LENGTH ? this.#cache.find(message) : undefined;
    if (typeof found === 'object' && found.stamp === this.#stamp) return found.output;
    const text = typeof found === 'object' ? found.text : detach(message);
    const hidden = this.#hideAfresh(text);
    const result = { stamp: this.#stamp, output: hidden === text ? undefined : hidden };
    if (typeof found === 'object') Object.assign(found, result);
    else if (found !== undefined) this.#cache.add(found, { text, bytes: ENTRY_BYTES + 4 * text.length, ...result });
    return result.output;
  }

  /** A marker can set free a value that its own was joined to. */
  #hideAfresh(source: string): string {
    let text = source;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const hidden = this.#hideOnce(text);
      if (hidden === text) break;
      text = hidden;
    }
    return text;
  }

  #hideOnce(source: string): string {
    const decoded = new DecodedText(source);
    const matches = this.#finder.find(decoded.text).sort((a, b) => a.start - b.start || b.end - a.end);
    const output = new Splicer(source);
    const numbers = new JsonNumbers(decoded);
    let covered = 0;
    for (const match of matches.filter((_, index) => isSure(decoded, matches, index))) {
      // Where two overlap, the second still hides what the first left.
      const start = Math.max(match.start, covered);
      if (match.end <= start) continue;
      const marker = numbers.spell(start, match.end, match.marker);
      if (marker) output.replace(decoded.sourceIndex(start), decoded.sourceIndex(match.end), marker);
      covered = match.end;
    }
    let text = output.toString();
    if (this.#numbers.size > 0)
      text = text.replace(MARKER_PATTERN, (marker, _, hashed) => this.#numbers.get(hashed) ?? marker);
    return this.#names.size === 0 ? text : text.replace(NAME_MARKERS, (run) => this.#join(run));
  }

  /** Words are hidden one by one, and those of one known name then take the marker of the whole. */
  #join(run: string): string {
    const step = NAME_MARKER_CHARS + 1;
    const output = new Splicer(run);
    for (let start = 0; start < run.length; start += step) {
      for (let end = Math.min(run.length, start + MAX_JOINED_WORDS * step - 1); end > start + step; end -= step) {
        const whole = this.#names.get(run.slice(start, end).replaceAll('·', ' '));
        if (!whole) continue;
        output.replace(start, end, whole);
        start = end - NAME_MARKER_CHARS;
      }
    }
    return output.toString();
  }
}

function isSure(decoded: DecodedText, matches: Match[], index: number): boolean {
  const { start, end, isWeak } = matches[index] as Match;
  if (!isWeak) return true;
  const { text, source } = decoded;
  const near = matches.slice(Math.max(0, index - 4), index + 5).filter(({ marker }) => marker.startsWith('[name:'));
  const [from, to] = [decoded.sourceIndex(start), decoded.sourceIndex(end)];
  return (
    near.some(
      (other) => (other.end === start - 1 && text[start - 1] === ' ') || (other.start === end + 1 && text[end] === ' '),
    ) ||
    AFTER_NAME.test(before(source, from, NAME_MARKER_CHARS + 1)) ||
    BEFORE_NAME.test(source.slice(to, to + NAME_MARKER_CHARS + 1))
  );
}
