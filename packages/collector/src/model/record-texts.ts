// A stored trace may stand for far more text than it holds, since its calls share their history. These go through one
// without writing all of that out at once.
import type { AttributeValue, LogRecord, Span, TraceRecord } from './records.ts';

function* textsIn(value: AttributeValue): Generator<string> {
  if (value === null) return;
  if (typeof value !== 'object') yield String(value);
  else if (Array.isArray(value)) for (const item of value) yield* textsIn(item);
  else {
    for (const [key, item] of Object.entries(value)) {
      yield key;
      yield* textsIn(item);
    }
  }
}

/** Every name, key and value of a trace. A history may come in pieces, cut between messages, and a repeat may be left out. */
export function* textsOf({ spans, logs }: TraceRecord): Generator<string> {
  for (const span of spans) {
    yield* textsIn([span.name, span.statusMessage, span.attributes]);
    for (const event of span.events) yield* textsIn([event.name, event.attributes]);
    for (const link of span.links) yield* textsIn(link.attributes);
  }
  for (const log of logs) yield* textsIn([log.eventName, log.body, log.attributes]);
  for (const origin of new Set([...spans, ...logs].map((record) => record.origin)))
    yield* textsIn([origin.resource, origin.scopeAttributes]);
}

/** Changes a trace's spans and logs in place, one at a time. A callback must not keep what it is given. */
export function rewriteRecords(
  { spans, logs }: TraceRecord,
  change: { span(span: Span): unknown; log(log: LogRecord): unknown },
): void {
  for (const span of spans) change.span(span);
  for (const log of logs) change.log(log);
}
