import { WITHHELD } from '../../model/marker.ts';
import type { LogRecord, Span } from '../../model/records.ts';
import { Carrier } from './carry/carrier.ts';
import { twinsOfPhone } from './carry/known-value.ts';
import { wordsOfName } from './carry/name-words.ts';
import type { RedactionConfig } from './config.ts';
import { DecodedText } from './detect/decoded-text.ts';
import { FIELDS, Fields } from './detect/fields.ts';
import { type Hit, Marking } from './marking.ts';
import { RecordRedactor, type RedactText } from './record-redactor.ts';
import { cutToLimit } from './text/cut.ts';
import { echoesOf, hideEchoes } from './text/echoes.ts';
import { TextRedactor } from './text/text-redactor.ts';

/** Results depend only on the input, the key and the config. A value that cannot be redacted is withheld. */
export interface Redactor {
  /** Any free or JSON text, cut to the stored limit. JSON stays JSON. */
  text(value: string): string;
  /** The same with no cut, for text that will not be stored. */
  uncutText(value: string): string;
  /** Something that a user or tool said: like `text`, but withheld at the no-content level. */
  content(value: string): string;
  /** Changes the span in place. An origin that records share is redacted once. */
  span(span: Span): Span;
  log(record: LogRecord): LogRecord;
  /** A session or user id as it is stored. Different ids stay different. */
  identifier(id: string): string;
  /** Who decided or acted. A name or an email address stays, and anything else that is sensitive does not. */
  approver(name: string): string;
  /** A value as it is stored under an attribute's name. */
  attribute(name: string, value: string): string;
  /** Hides elsewhere what keys gave away in the spans and logs that passed through here. */
  readonly carrier: Pick<Carrier, 'givenBy' | 'markedIn' | 'hider' | 'markers'>;
  /** The same rules under each key that the store was written with before this one. */
  readonly earlier: readonly Redactor[];
  /** Every marker that a bare value could have become, under any kind and any key. A name may have become several in a row. */
  markersFor(value: string): string[];
  /** Redactions by kind since the last call. Values withheld after a fault count as `withheld`. */
  takeCounts(): Record<string, number>;
}

export interface RedactorOptions {
  key: Uint8Array;
  earlierKeys?: readonly Uint8Array[];
  config: RedactionConfig;
}

export function createRedactor({ key, earlierKeys = [], config }: RedactorOptions): Redactor {
  const earlier = earlierKeys.map((earlierKey) => createRedactor({ key: earlierKey, config }));
  const fields = new Fields(config);
  const marking = new Marking(key, config);
  const texts = new TextRedactor(fields, marking, config);
  const keepsContent = config.level !== 'no_content';
  const counts = new Map<string, number>();

  const count = (kind: string): unknown => counts.set(kind, (counts.get(kind) ?? 0) + 1);

  const redact: RedactText = (text, field, hits) => {
    try {
      return texts.redact(text, field, hits);
    } catch {
      // The error is not logged, since its message may quote the value.
      count('withheld');
      return WITHHELD;
    }
  };
  const records = new RecordRedactor(redact, fields, keepsContent);
  const carrier = new Carrier([marking, ...earlierKeys.map((each) => new Marking(each, config))], fields, (name) =>
    records.isStructural(name),
  );

  function wordByWord(name: string): string[] {
    // A Chinese surname has one character or two.
    const splits = /^\p{Script=Han}{2,4}$/u.test(name)
      ? [1, 2].filter((at) => at < name.length).map((at) => [name.slice(0, at), name.slice(at)])
      : [/^\p{L}[\p{L}\p{M} .'’-]{2,80}$/u.test(name) && name.includes(' ') ? wordsOfName(name) : []];
    return splits
      .map((words) => words.map((word) => marking.markerOf('name', word)))
      .flatMap((markers) => (markers.length > 1 && markers.every(Boolean) ? markers.join(' ') : []));
  }

  function counted<T>(work: (hits: Hit[]) => T): T {
    const hits: Hit[] = [];
    const result = work(hits);
    for (const { kind } of hits) count(kind);
    return result;
  }

  const uncutText = (value: string): string =>
    counted((hits) => hideEchoes(redact(value, undefined, hits), echoesOf(hits), hits));
  const text = (value: string): string => cutToLimit(uncutText(value));

  return {
    earlier,
    carrier,
    text,
    uncutText,
    content: (value) => (keepsContent ? text(value) : WITHHELD),
    span(span) {
      counted((hits) => {
        records.span(span, hits);
        carrier.note(span, hits);
      });
      return span;
    },
    log(record) {
      counted((hits) => {
        records.log(record, hits);
        carrier.note(record, hits);
      });
      return record;
    },
    identifier: (id) => cutToLimit(redact(id, FIELDS.identifier, [])),
    approver: (name) => redact(name, FIELDS.approver, []),
    attribute: (name, value) => redact(value, records.fieldOf(name), []),
    markersFor(value) {
      const hits: Hit[] = [];
      redact(value, undefined, hits);
      const bare = new DecodedText(value).text.trim();
      if (!bare) return [];
      const others = earlier.flatMap((redactor) => redactor.markersFor(value));
      const own = [...marking.markersFor(bare), ...wordByWord(bare), ...twinsOfPhone(bare, marking)];
      return [...new Set([...hits.map(({ marker }) => marker), ...own, ...others])];
    },
    takeCounts() {
      const taken = Object.fromEntries(counts);
      counts.clear();
      return taken;
    },
  };
}
