import { detach } from '../../../model/detach.ts';
import { WITHHELD } from '../../../model/marker.ts';
import type { RedactionConfig } from '../config.ts';
import { Detector } from '../detect/detector.ts';
import { FIELDS, type Field, type Fields, MAX_LABEL_LENGTH } from '../detect/fields.ts';
import type { Hit, Marking } from '../marking.ts';
import { normalForm } from '../normal-form.ts';
import { redactFreeText } from './free-text.ts';
import { JsonRedaction } from './json-text.ts';
import { type JsonNode, JsonReader } from './json-tree.ts';
import { Splicer } from './splicer.ts';
import { joinChunkList } from './stream-pieces.ts';
import { type CacheEntry, TextCache } from './text-cache.ts';

interface Remembered extends CacheEntry {
  field: Field | undefined;
  /** Absent when nothing changed. */
  output: string | undefined;
  hits: Hit[];
  isJson: boolean;
}

const CACHE_BYTES = 8 * 2 ** 20;
const MAX_CACHED_LENGTH = 256 * 2 ** 10;
const ENTRY_BYTES = 200;
/** How many times JSON may be nested in a string of JSON. What lies deeper is withheld. */
const MAX_NESTING = 16;
const NO_HITS: Hit[] = [];
const STARTS_JSON = /^[\s\ufeff]*[{["]/;
/** How lists of messages begin, and what then stands between two of them. */
const BOUNDARIES: [RegExp, string][] = [
  [/^\[\{"role":"/, '},{"role":'],
  [/^\[\{"role": /, '}, {"role":'],
];

/** Redacts a string of any form: free text, JSON, or either inside the other. */
export class TextRedactor {
  readonly #fields: Fields;
  readonly #marking: Marking;
  readonly #detector: Detector;
  readonly #cache = new TextCache<Remembered>(CACHE_BYTES);
  #withheld = 0;

  constructor(fields: Fields, marking: Marking, config: RedactionConfig) {
    this.#fields = fields;
    this.#marking = marking;
    this.#detector = new Detector(fields, config);
  }

  /** `key` is what the text's key means. What is hidden is added to `hits`. */
  redact(text: string, key: Field | undefined, hits: Hit[], nesting = 0): string {
    if (this.#detector.isPlain(text, key)) return text;
    const isLabel = !key && nesting === 0 && text.length <= MAX_LABEL_LENGTH && !STARTS_JSON.test(text);
    const field = isLabel ? FIELDS.label : key === FIELDS.content ? undefined : key;
    if (nesting > MAX_NESTING) {
      this.#withheld++;
      return WITHHELD;
    }
    const history = !field && text[0] === '[' ? this.#redactHistory(text, hits, nesting) : undefined;
    if (history !== undefined) return history;
    const joined = text[0] === '[' ? joinChunkList(text) : text;
    const { output, hits: own } = this.#remember(joined, field, nesting);
    for (const hit of own) hits.push(hit);
    return output ?? joined;
  }

  /**
   * Every model call repeats the conversation so far, so a list of messages is split and each is looked up alone.
   * The split only guesses where messages begin. It holds if every piece is JSON by itself.
   */
  #redactHistory(text: string, hits: Hit[], nesting: number): string | undefined {
    const boundary = BOUNDARIES.find(([list]) => list.test(text))?.[1];
    if (!boundary || !text.endsWith(']')) return undefined;
    const output = new Splicer(text);
    const hitsBefore = hits.length;
    for (let start = 1; start < text.length; ) {
      const next = text.indexOf(boundary, start);
      const end = next < 0 ? text.length - 1 : next + 1;
      const message = this.#remember(text.slice(start, end), undefined, nesting, true);
      if (!message.isJson) {
        hits.length = hitsBefore;
        return undefined;
      }
      if (message.output !== undefined) output.replace(start, end, message.output);
      for (const hit of message.hits) hits.push(hit);
      start = next < 0 ? text.length : text.indexOf('{', end);
    }
    return output.toString();
  }

  #remember(source: string, field: Field | undefined, nesting: number, onlyJson = false): Remembered {
    const isCacheable = source.length <= MAX_CACHED_LENGTH;
    const known = isCacheable ? this.#cache.find(source) : undefined;
    if (typeof known === 'object' && known.field === field) return known;
    const text = isCacheable ? detach(source) : source;
    const hits: Hit[] = [];
    const root = STARTS_JSON.test(text) ? new JsonReader(text).document() : undefined;
    if (onlyJson && !root) return { text, bytes: 0, field, output: undefined, hits, isJson: false };
    const withheldBefore = this.#withheld;
    let output = this.#redactAfresh(text, root, field, hits, nesting);
    if (field === FIELDS.identifier && output !== text) output += this.#spellingTag(text, hits);
    const isChanged = output !== text;
    const result = {
      text,
      bytes: ENTRY_BYTES * (1 + hits.length) + 2 * (text.length + (isChanged ? output.length : 0)),
      field,
      output: isChanged ? output : undefined,
      hits: hits.length > 0 ? hits : NO_HITS,
      isJson: root !== undefined,
    };
    // What was withheld for its depth would not be at another.
    if (typeof known === 'number' && this.#withheld === withheldBefore) this.#cache.add(known, result);
    return result;
  }

  /** Ids must stay distinct, so all but the plainest spelling of a value carry a tag after its marker. */
  #spellingTag(id: string, [hit]: Hit[]): string {
    return hit?.value === id && normalForm(hit.kind, id) === id ? '' : this.#marking.spellingTag(id);
  }

  #redactFreeText(text: string, field: Field | undefined, hits: Hit[], nesting: number): string {
    return redactFreeText(text, field, this.#detector, this.#marking, hits, (decoded) => {
      const inner: Hit[] = [];
      const withheldBefore = this.#withheld;
      this.redact(decoded, undefined, inner, nesting + 1);
      if (this.#withheld > withheldBefore) throw new Error('Base64 is nested too deeply to be read');
      return inner;
    });
  }

  #redactAfresh(
    text: string,
    root: JsonNode | undefined,
    field: Field | undefined,
    hits: Hit[],
    nesting: number,
  ): string {
    if (!root && (field?.kind || !text.includes('{'))) return this.#redactFreeText(text, field, hits, nesting);
    const output = new Splicer(text);
    const json = new JsonRedaction(output, this.#fields, (inner, meaning) =>
      this.redact(inner, meaning, hits, nesting + 1),
    );
    if (root) {
      json.visit(root, field);
      return output.toString();
    }
    let read = 0;
    const redactUpTo = (end: number): void => {
      if (end > read) output.replace(read, end, this.#redactFreeText(text.slice(read, end), undefined, hits, nesting));
    };
    const reader = new JsonReader(text);
    const opening = /(?:\[\s{0,40})?\{\s{0,200}"/g;
    for (let match = opening.exec(text); match; match = opening.exec(text)) {
      const node = reader.valueAt(match.index);
      opening.lastIndex = Math.max(reader.position, match.index + 1);
      if (!node) continue;
      redactUpTo(node.start);
      json.visit(node, undefined);
      read = node.end;
    }
    redactUpTo(text.length);
    return output.toString();
  }
}
