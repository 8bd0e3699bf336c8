import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';
import { MAX_NESTING, MAX_RECORDS_PER_REQUEST } from './limits.ts';
import { OtlpError } from './otlp-error.ts';

const TRACE_ID = /^(?!0{32})[0-9a-f]{32}$/;
const SPAN_ID = /^(?!0{16})[0-9a-f]{16}$/;

/** The valid records of one export request, and a count of the others. */
export class Batch {
  readonly spans: Span[] = [];
  readonly logs: LogRecord[] = [];
  rejected = 0;
  /** Why the first rejected record was rejected. It never quotes the record. */
  rejection = '';

  addSpan(read: () => Span): void {
    this.#add(() => {
      const span = read();
      if (!TRACE_ID.test(span.traceId)) throw new Error('a trace id must be 16 bytes (32 hex digits), not all zero');
      if (!SPAN_ID.test(span.spanId)) throw new Error('a span id must be 8 bytes (16 hex digits), not all zero');
      span.parentSpanId = optionalSpanId(span.parentSpanId);
      span.links = span.links.filter((link) => TRACE_ID.test(link.traceId) && SPAN_ID.test(link.spanId));
      this.spans.push(span);
    });
  }

  addLog(read: () => LogRecord): void {
    this.#add(() => {
      const log = read();
      if (!TRACE_ID.test(log.traceId)) throw new Error('only logs that carry a trace id are stored');
      log.spanId = optionalSpanId(log.spanId);
      this.logs.push(log);
    });
  }

  #add(accept: () => void): void {
    if (this.spans.length + this.logs.length + this.rejected >= MAX_RECORDS_PER_REQUEST) {
      throw new OtlpError(413, `A request may hold ${MAX_RECORDS_PER_REQUEST} records. Send smaller batches.`);
    }
    try {
      accept();
    } catch (error) {
      this.rejected++;
      this.rejection ||= (error as Error).message;
    }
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
