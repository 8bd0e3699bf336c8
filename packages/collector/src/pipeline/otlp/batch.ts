import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';
import { Translator } from '../dialects/coding/translator.ts';
import { MAX_NESTING, MAX_RECORDS_PER_REQUEST } from './limits.ts';
import { OtlpError } from './otlp-error.ts';

const TRACE_ID = /^(?!0{32})[0-9a-f]{32}$/;
const SPAN_ID = /^(?!0{16})[0-9a-f]{16}$/;
const BAD_TRACE_ID = 'a trace id must be 16 bytes (32 hex digits), not all zero';
const BAD_SPAN_ID = 'a span id must be 8 bytes (16 hex digits), not all zero';
export const LOG_WITHOUT_TRACE = 'only logs that carry a trace id are stored';

/** Who sent a rejected record, where it could be read that far, and what was wrong with it. */
export interface Refusal {
  origin: Origin | null;
  reason: 'no_trace_id' | 'bad_id' | 'malformed';
}

/** The valid records of one export request, and a count of the others. A coding agent's events are among the spans. */
export class Batch {
  readonly spans: Span[] = [];
  readonly logs: LogRecord[] = [];
  readonly refusals: Refusal[] = [];
  /** How many records each origin sent, whatever became of them. For metrics, data points. */
  readonly sent = new Map<Origin, number>();
  rejected = 0;
  /** Why the first rejected record was rejected. It never quotes the record. */
  rejection = '';
  #received = 0;
  readonly #translator = new Translator();
  /** Those of `spans` that belong to the latest prompt of their session, which may have come in another request. */
  readonly unplaced: readonly Span[] = this.#translator.unplaced;

  addSpan(read: () => Span): void {
    this.#add(read, (span) => {
      const { origin } = span;
      if (!TRACE_ID.test(span.traceId)) return this.#reject({ origin, reason: 'bad_id' }, BAD_TRACE_ID);
      if (!SPAN_ID.test(span.spanId)) return this.#reject({ origin, reason: 'bad_id' }, BAD_SPAN_ID);
      span.parentSpanId = optionalSpanId(span.parentSpanId);
      span.links = span.links.filter((link) => TRACE_ID.test(link.traceId) && SPAN_ID.test(link.spanId));
      const translated = this.#translator.span(span);
      if (translated) this.spans.push(...translated);
      else this.spans.push(span);
    });
  }

  addLog(read: () => LogRecord): void {
    this.#add(read, (log) => {
      const traceId = TRACE_ID.test(log.traceId) ? log.traceId : null;
      log.spanId = optionalSpanId(log.spanId);
      const translated = this.#translator.event(log, traceId);
      if (translated) this.spans.push(...translated);
      else if (traceId !== null) this.logs.push(log);
      else this.#reject({ origin: log.origin, reason: 'no_trace_id' }, LOG_WITHOUT_TRACE);
    });
  }

  countSent(origin: Origin, records = 1): void {
    this.sent.set(origin, (this.sent.get(origin) ?? 0) + records);
  }

  #add<Item extends Span | LogRecord>(read: () => Item, accept: (item: Item) => void): void {
    if (++this.#received > MAX_RECORDS_PER_REQUEST) {
      throw new OtlpError(413, `A request may hold ${MAX_RECORDS_PER_REQUEST} records. Send smaller batches.`);
    }
    try {
      const item = read();
      this.countSent(item.origin);
      accept(item);
    } catch (error) {
      this.#reject({ origin: null, reason: 'malformed' }, (error as Error).message);
    }
  }

  #reject(refusal: Refusal, message: string): void {
    this.refusals.push(refusal);
    this.rejected++;
    this.rejection ||= message;
  }
}

function optionalSpanId(id: string | null): string | null {
  return id !== null && SPAN_ID.test(id) ? id : null;
}

export function emptyOrigin(resource: Attributes): Origin {
  return { resource, scopeName: '', scopeVersion: '', scopeAttributes: {} };
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new Error(`a value nests deeper than ${MAX_NESTING} levels`);
}

/** Plain assignment would take a key named `__proto__` for the prototype. */
export function setAttribute(attributes: Attributes, key: string, value: AttributeValue): void {
  if (key !== '__proto__') attributes[key] = value;
  else Object.defineProperty(attributes, key, { value, enumerable: true, writable: true, configurable: true });
}
