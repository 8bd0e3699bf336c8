import type { Area } from './reach.ts';

/**
 * Spans and logs as the collector holds them, whichever encoding they arrived in.
 * An integer beyond 2^53 is held as its decimal text, so that it keeps its digits.
 */
export type AttributeValue = string | number | boolean | null | AttributeValue[] | Attributes;
export interface Attributes {
  [key: string]: AttributeValue;
}

/** Who produced a record. All the records of one OTLP scope share one object. */
export interface Origin {
  resource: Attributes;
  scopeName: string;
  scopeVersion: string;
  scopeAttributes: Attributes;
  /** What its writer was limited to. The collector notes it, and no sender can. */
  limit?: readonly Area[];
}

export interface SpanEvent {
  name: string;
  timeNs: bigint;
  attributes: Attributes;
}

export interface SpanLink {
  traceId: string;
  spanId: string;
  attributes: Attributes;
}

export const STATUS_ERROR = 2;

/** Ids are lower-case hex. */
export interface Span {
  traceId: string;
  spanId: string;
  parentSpanId: string | null;
  name: string;
  kind: number;
  startNs: bigint;
  endNs: bigint;
  attributes: Attributes;
  events: SpanEvent[];
  links: SpanLink[];
  statusCode: number;
  statusMessage: string;
  origin: Origin;
  /** When the collector received it. Spans stored by 0.1.0 have none, or 0 once they have been imported. */
  arrivedMs?: number;
  /** A finished version that differs from an earlier one with its id. It is kept, and does not count. */
  disputed?: true;
}

export interface LogRecord {
  traceId: string;
  spanId: string | null;
  timeNs: bigint;
  eventName: string;
  severity: number;
  body: AttributeValue;
  attributes: Attributes;
  origin: Origin;
}

/** Everything known of one trace. Each span and log is there once, sorted by time, and a span's disputed versions follow it. */
export interface TraceRecord {
  traceId: string;
  spans: Span[];
  logs: LogRecord[];
}

/** Metrics are only counted and declined. */
export type Signal = 'traces' | 'logs' | 'metrics';
export type Encoding = 'protobuf' | 'json';
