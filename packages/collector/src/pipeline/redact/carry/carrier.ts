import type { Markers } from '../../../model/marker.ts';
import { textsOf } from '../../../model/record-texts.ts';
import type { Attributes, LogRecord, Span, TraceRecord } from '../../../model/records.ts';
import type { Fields } from '../detect/fields.ts';
import type { Hit, Marking } from '../marking.ts';
import { TextCache } from '../text/text-cache.ts';
import { bareMarkersIn } from './bare-markers.ts';
import { createHider, HIDES_NOTHING, type Hider } from './hider.ts';
import { type Form, formsOf, type KnownValue, knownValueOf } from './known-value.ts';
import { type HiddenMessage, TextHider } from './text-hider.ts';

const CACHE_BYTES = 16 * 2 ** 20;

/** Words such as "my account is" are as sure as a key, and the number then comes back under any key. */
const ACCOUNT_KINDS = new Set(['card', 'iban']);

const isOneWord = (name: string): boolean => /^[\p{Script=Latin}\p{M}'’-]+$/u.test(name);

/** Carries what a key gave away in one place to the others: notes it while records are redacted, and hides it later. */
export class Carrier {
  /** Under today's key first, and then under each earlier one. */
  readonly #markings: readonly [Marking, ...Marking[]];
  readonly #fields: Fields;
  readonly #isStructural: (key: string) => boolean;
  readonly #valuesOfHits = new WeakMap<Hit, KnownValue | null>();
  readonly #fullNames = new WeakMap<Hit, { first: string; name: KnownValue | null }>();
  /** By a record's attributes, which a copy of the record shares. */
  readonly #given = new WeakMap<Attributes, Set<KnownValue>>();
  #cache: TextCache<HiddenMessage> | undefined;

  constructor(markings: readonly [Marking, ...Marking[]], fields: Fields, isStructural: (key: string) => boolean) {
    this.#markings = markings;
    this.#fields = fields;
    this.#isStructural = isStructural;
  }

  note({ attributes }: Span | LogRecord, hits: Hit[]): void {
    let values: Set<KnownValue> | undefined;
    let half: Hit | undefined;
    for (const hit of hits) {
      if (!hit.keyed && !(hit.echoes && ACCOUNT_KINDS.has(hit.kind))) continue;
      // A given name and a surname under two keys are one name in prose.
      const isWord = hit.kind === 'name' && isOneWord(hit.value);
      const name = isWord && half && half.marker !== hit.marker ? this.#fullName(half, hit) : null;
      if (name) values = (values ?? new Set()).add(name);
      half = isWord && !name ? hit : undefined;
      let value = this.#valuesOfHits.get(hit);
      if (value === undefined) {
        value = knownValueOf(hit, this.#markings[0]);
        this.#valuesOfHits.set(hit, value);
      }
      if (value !== null) values = (values ?? new Set()).add(value);
    }
    if (values) this.#given.set(attributes, values);
  }

  #fullName(first: Hit, second: Hit): KnownValue | null {
    const remembered = this.#fullNames.get(second);
    if (remembered?.first === first.marker) return remembered.name;
    const value = `${first.value} ${second.value}`;
    const marker = this.#markings[0].markerOf('name', value);
    const name = marker ? knownValueOf({ kind: 'name', value, marker }, this.#markings[0]) : null;
    this.#fullNames.set(second, { first: first.marker, name });
    return name;
  }

  /** What keys gave away in these spans and logs when this redactor redacted them. */
  givenBy({ spans, logs }: Pick<TraceRecord, 'spans' | 'logs'>): Set<KnownValue> {
    const values = new Set<KnownValue>();
    for (const records of [spans, logs])
      for (const { attributes } of records) this.#given.get(attributes)?.forEach((value) => void values.add(value));
    return values;
  }

  /** What keys gave away in a stored trace, as far as its markers show. */
  markedIn(record: TraceRecord): Set<KnownValue> {
    return bareMarkersIn(textsOf(record), this.#fields);
  }

  /** For comparing plain values and markers in a session that knows these values. */
  markers(values: Iterable<KnownValue>): Markers {
    let parts: Map<string, Form[]> | undefined;
    const wholesOf = (marker: string): string[] => {
      parts ??= Map.groupBy([...values].flatMap(formsOf), ({ own }) => own);
      return parts.get(marker)?.flatMap(({ whole }) => (whole === marker ? [] : whole)) ?? [];
    };
    const of = (kind: string, value: string): string[] => {
      const own = this.#markings.flatMap((marking) => marking.markersUnder(kind, value));
      return own.concat(own.flatMap(wholesOf));
    };
    return { of, wholesOf };
  }

  hider(values: ReadonlySet<KnownValue>): Hider {
    if (values.size === 0) return HIDES_NOTHING;
    this.#cache ??= new TextCache(CACHE_BYTES);
    return createHider(new TextHider(values, this.#markings, this.#cache), this.#isStructural);
  }
}
