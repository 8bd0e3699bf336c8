// The stored form of some records of one trace: zstd over JSON. Released formats must stay readable.
import type {
  Attributes,
  AttributeValue,
  LogRecord,
  Origin,
  Span,
  SpanLink,
  TraceRecord,
} from '../../model/records.ts';
import { compress, decompress } from './compression.ts';
import { type Prefixes, PrefixJoiner, PrefixSplitter } from './prefixes.ts';
import type { StandingText } from './standing-text.ts';

type StoredEvent = [name: string, timeNs: string, attributes: Attributes];

type StoredSpan = [
  spanId: string,
  parentSpanId: string | null,
  name: string,
  kind: number,
  startNs: string,
  durationNs: string,
  attributes: Attributes,
  prefixes: Prefixes,
  events: StoredEvent[],
  links: SpanLink[],
  statusCode: number,
  statusMessage: string,
  origin: number,
  arrivedMs?: number | null,
  disputed?: 0 | 1,
];

type StoredLog = [
  spanId: string | null,
  timeNs: string,
  eventName: string,
  severity: number,
  body: AttributeValue,
  attributes: Attributes,
  prefixes: Prefixes,
  origin: number,
];

interface StoredChunk {
  format: 1;
  origins: Origin[];
  spans: StoredSpan[];
  logs: StoredLog[];
}

export interface Chunk {
  body: Uint8Array;
  texts: StandingText[];
  weight: number;
}

/** Handling a record costs about as much as this many bytes of text. */
const RECORD_WEIGHT = 1000;

/** `json` is what `body` holds, for finding markers without walking every value. */
export function packChunk({ spans, logs }: TraceRecord): Chunk & { json: string } {
  const origins = new Map<Origin, number>();
  const splitter = new PrefixSplitter();
  const originIndex = (origin: Origin): number => {
    if (!origins.has(origin)) origins.set(origin, origins.size);
    return origins.get(origin) as number;
  };

  const storedSpans = spans.map(
    (span): StoredSpan => [
      span.spanId,
      span.parentSpanId,
      span.name,
      span.kind,
      String(span.startNs),
      String(span.endNs - span.startNs),
      ...splitter.split(span.attributes),
      span.events.map((event): StoredEvent => [event.name, String(event.timeNs), event.attributes]),
      span.links,
      span.statusCode,
      span.statusMessage,
      originIndex(span.origin),
      span.arrivedMs ?? null,
      span.disputed ? 1 : 0,
    ],
  );
  const storedLogs = logs.map(
    (log): StoredLog => [
      log.spanId,
      String(log.timeNs),
      log.eventName,
      log.severity,
      log.body,
      ...splitter.split(log.attributes),
      originIndex(log.origin),
    ],
  );
  const stored: StoredChunk = { format: 1, origins: [...origins.keys()], spans: storedSpans, logs: storedLogs };
  const json = JSON.stringify(stored);
  const weight = json.length + splitter.cutChars + RECORD_WEIGHT * (spans.length + logs.length);
  return { body: compress(Buffer.from(json)), texts: [...splitter.texts], json, weight };
}

export function unpackChunk(traceId: string, body: Uint8Array, texts: ReadonlyMap<string, string>): TraceRecord {
  const stored: StoredChunk = JSON.parse(decompress(body));
  const joiner = new PrefixJoiner(texts);
  const spans = stored.spans.map((span): Span => {
    const [spanId, parentSpanId, name, kind, start, duration, attributes, prefixes, events, links] = span;
    const startNs = BigInt(start);
    return {
      traceId,
      spanId,
      parentSpanId,
      name,
      kind,
      startNs,
      endNs: startNs + BigInt(duration),
      attributes: joiner.join(attributes, prefixes),
      events: events.map((event) => ({ name: event[0], timeNs: BigInt(event[1]), attributes: event[2] })),
      links,
      statusCode: span[10],
      statusMessage: span[11],
      origin: stored.origins[span[12]] as Origin,
      ...(span[13] != null && { arrivedMs: span[13] }),
      ...(span[14] === 1 && { disputed: true }),
    };
  });
  const logs = stored.logs.map(
    ([spanId, time, eventName, severity, logBody, attributes, prefixes, origin]): LogRecord => ({
      traceId,
      spanId,
      timeNs: BigInt(time),
      eventName,
      severity,
      body: logBody,
      attributes: joiner.join(attributes, prefixes),
      origin: stored.origins[origin] as Origin,
    }),
  );
  return { traceId, spans, logs };
}
