import type { LogRecord, Span, SpanEvent } from './records.ts';

function toEvent({ eventName, timeNs, attributes, body }: LogRecord): SpanEvent {
  const name = eventName || String(attributes['event.name'] ?? 'log');
  return { name, timeNs, attributes: body === null ? attributes : { ...attributes, body } };
}

/** Each span with its log records after its own events, for showing them together. */
export function withLogsAsEvents(spans: readonly Span[], logs: readonly LogRecord[]): Span[] {
  const bySpan = Map.groupBy(logs, ({ spanId }) => spanId);
  return spans.map((span) => {
    const own = bySpan.get(span.spanId);
    return own ? { ...span, events: [...span.events, ...own.map(toEvent)] } : span;
  });
}
