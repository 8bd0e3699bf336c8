import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';

function encodeValue(value: AttributeValue): object {
  if (value === null) return {};
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(encodeValue) } };
  return { kvlistValue: { values: encodeAttributes(value) } };
}

function encodeAttributes(attributes: Attributes): object[] {
  return Object.entries(attributes).map(([key, value]) => ({ key, value: encodeValue(value) }));
}

function encodeSpan(span: Span): object {
  return {
    traceId: span.traceId,
    spanId: span.spanId,
    parentSpanId: span.parentSpanId ?? undefined,
    name: span.name,
    kind: span.kind,
    startTimeUnixNano: String(span.startNs),
    endTimeUnixNano: String(span.endNs),
    attributes: encodeAttributes(span.attributes),
    events: span.events.map(({ name, timeNs, attributes }) => ({
      name,
      timeUnixNano: String(timeNs),
      attributes: encodeAttributes(attributes),
    })),
    links: span.links.map((link) => ({ ...link, attributes: encodeAttributes(link.attributes) })),
    status: { code: span.statusCode, message: span.statusMessage || undefined },
  };
}

function encodeLog(log: LogRecord): object {
  return {
    traceId: log.traceId,
    spanId: log.spanId ?? undefined,
    timeUnixNano: String(log.timeNs),
    eventName: log.eventName || undefined,
    severityNumber: log.severity,
    body: encodeValue(log.body),
    attributes: encodeAttributes(log.attributes),
  };
}

function encodeGroups<T extends { origin: Origin }>(
  records: T[],
  [scopesField, recordsField]: [string, string],
  encode: (record: T) => object,
): object[] {
  return [...Map.groupBy(records, (record) => record.origin)].map(([origin, members]) => {
    const scope = {
      name: origin.scopeName,
      version: origin.scopeVersion,
      attributes: encodeAttributes(origin.scopeAttributes),
    };
    return {
      resource: { attributes: encodeAttributes(origin.resource) },
      [scopesField]: [{ scope, [recordsField]: members.map(encode) }],
    };
  });
}

/** An OTLP/JSON export request, ready for `JSON.stringify`. */
export function encodeSpans(spans: Span[]): { resourceSpans: object[] } {
  return { resourceSpans: encodeGroups(spans, ['scopeSpans', 'spans'], encodeSpan) };
}

export function encodeLogs(logs: LogRecord[]): { resourceLogs: object[] } {
  return { resourceLogs: encodeGroups(logs, ['scopeLogs', 'logRecords'], encodeLog) };
}
