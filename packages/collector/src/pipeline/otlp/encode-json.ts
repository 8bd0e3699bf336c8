import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';
import { arrivalAttributes } from './arrival.ts';
import { limitAttributes } from './writers-limit.ts';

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
    attributes: [span.attributes, arrivalAttributes(span)].flatMap(encodeAttributes),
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

/** How one signal's records stand in a request. */
export interface Layout<Item> {
  fields: [resources: string, scopes: string, records: string];
  encode(record: Item): object;
}

export const SPANS: Layout<Span> = { fields: ['resourceSpans', 'scopeSpans', 'spans'], encode: encodeSpan };
export const LOGS: Layout<LogRecord> = { fields: ['resourceLogs', 'scopeLogs', 'logRecords'], encode: encodeLog };

const GROUP_END = ']}]}';

/** The text around the records of a request. Neighbours of one origin share a group. */
export class RequestFrame {
  readonly #fields: Layout<unknown>['fields'];
  readonly #withLimits: boolean;
  #origin: Origin | undefined;

  /** A writer's limit may name other teams' agents, so only a file for another store is `withLimits`. */
  constructor({ fields }: Pick<Layout<unknown>, 'fields'>, { withLimits = false } = {}) {
    this.#fields = fields;
    this.#withLimits = withLimits;
  }

  /** What comes before the next record. */
  lead(origin: Origin): string {
    if (origin === this.#origin) return ',';
    const [resources, scopes, records] = this.#fields;
    const before = this.#origin ? `${GROUP_END},` : `{"${resources}":[`;
    this.#origin = origin;
    const resource = JSON.stringify({ attributes: encodeAttributes(origin.resource) });
    const scope = JSON.stringify({
      name: origin.scopeName,
      version: origin.scopeVersion,
      attributes: [origin.scopeAttributes, this.#withLimits ? limitAttributes(origin) : {}].flatMap(encodeAttributes),
    });
    return `${before}{"resource":${resource},"${scopes}":[{"scope":${scope},"${records}":[`;
  }

  get end(): string {
    return this.#origin ? `${GROUP_END}]}` : `{"${this.#fields[0]}":[]}`;
  }
}

/** Those of one origin together. Disputed versions come last and keep their order, since the first to be read counts. */
export function inWritingOrder<Item extends Pick<Span, 'origin' | 'disputed'>>(records: Item[]): Item[] {
  const counted = records.filter(({ disputed }) => !disputed);
  return [...Map.groupBy(counted, ({ origin }) => origin).values(), records.filter(({ disputed }) => disputed)].flat();
}

function* requestPieces<Item extends Span | LogRecord>(records: Item[], layout: Layout<Item>): Generator<string> {
  const frame = new RequestFrame(layout);
  for (const record of inWritingOrder(records)) yield frame.lead(record.origin) + JSON.stringify(layout.encode(record));
  yield frame.end;
}

/** The text of one OTLP/JSON export request, a span at a time. */
export const spanRequestPieces = (spans: Span[]): Generator<string> => requestPieces(spans, SPANS);
