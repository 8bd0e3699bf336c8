// Reads straight into records, which is about twice as fast as decoding messages and converting them,
// and lets one damaged span be skipped. Field numbers are those of opentelemetry/proto/{trace,logs,common}/v1.
import protobuf from 'protobufjs/minimal.js';
import type {
  Attributes,
  AttributeValue,
  LogRecord,
  Origin,
  Signal,
  Span,
  SpanEvent,
  SpanLink,
} from '../../model/records.ts';
import { Batch, checkNesting, emptyOrigin, setAttribute } from './batch.ts';
import { declineMetric } from './decline-metrics.ts';
import { knownKey } from './known-key.ts';
import { bytesValue, doubleValue, integerValue } from './scalars.ts';

// A tag is the field number times eight, plus one of these wire types.
const VARINT = 0;
const FIXED64 = 1;
const BYTES = 2;

class OtlpReader extends protobuf.BufferReader {
  declare buf: Buffer;

  /** Reads a length prefix and returns where its content ends. */
  end(): number {
    const end = this.uint32() + this.pos;
    if (end > this.len) throw new Error('a field is longer than its message');
    return end;
  }

  hex(): string {
    const end = this.end();
    const text = this.buf.toString('hex', this.pos, end);
    this.pos = end;
    return text;
  }

  key(): string {
    const end = this.end();
    const text = knownKey(this.buf, this.pos, end);
    this.pos = end;
    return text;
  }

  integer(): number | string {
    const { low, high } = this.int64();
    return high === 0 ? low >>> 0 : integerValue((BigInt(high) << 32n) + BigInt(low >>> 0));
  }

  nanos(): bigint {
    this.skip(8);
    return this.buf.readBigUInt64LE(this.pos - 8);
  }
}

function readValue(reader: OtlpReader, depth: number): AttributeValue {
  checkNesting(depth);
  let value: AttributeValue = null;
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) value = reader.string();
    else if (tag === 2 * 8 + VARINT) value = reader.bool();
    else if (tag === 3 * 8 + VARINT) value = reader.integer();
    else if (tag === 4 * 8 + FIXED64) value = doubleValue(reader.double());
    else if (tag === 5 * 8 + BYTES) value = readArray(reader, depth + 1);
    else if (tag === 6 * 8 + BYTES) value = readMap(reader, {}, depth + 1);
    else if (tag === 7 * 8 + BYTES) value = bytesValue(reader.bytes() as Buffer);
    else reader.skipType(tag & 7);
  }
  return value;
}

function readArray(reader: OtlpReader, depth: number): AttributeValue[] {
  const values: AttributeValue[] = [];
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) values.push(readValue(reader, depth));
    else reader.skipType(tag & 7);
  }
  return values;
}

/** A KeyValueList or a Resource: both hold their pairs in field 1. */
function readMap(reader: OtlpReader, into: Attributes, depth: number): Attributes {
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) readPair(reader, into, depth);
    else reader.skipType(tag & 7);
  }
  return into;
}

function readPair(reader: OtlpReader, into: Attributes, depth = 0): void {
  let key = '';
  let value: AttributeValue = null;
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) key = reader.key();
    else if (tag === 2 * 8 + BYTES) value = readValue(reader, depth);
    else reader.skipType(tag & 7);
  }
  setAttribute(into, key, value);
}

function readEvent(reader: OtlpReader): SpanEvent {
  const event: SpanEvent = { name: '', timeNs: 0n, attributes: {} };
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + FIXED64) event.timeNs = reader.nanos();
    else if (tag === 2 * 8 + BYTES) event.name = reader.string();
    else if (tag === 3 * 8 + BYTES) readPair(reader, event.attributes);
    else reader.skipType(tag & 7);
  }
  return event;
}

function readLink(reader: OtlpReader): SpanLink {
  const link: SpanLink = { traceId: '', spanId: '', attributes: {} };
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) link.traceId = reader.hex();
    else if (tag === 2 * 8 + BYTES) link.spanId = reader.hex();
    else if (tag === 4 * 8 + BYTES) readPair(reader, link.attributes);
    else reader.skipType(tag & 7);
  }
  return link;
}

function readStatus(reader: OtlpReader, span: Span): void {
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 2 * 8 + BYTES) span.statusMessage = reader.string();
    else if (tag === 3 * 8 + VARINT) span.statusCode = reader.uint32();
    else reader.skipType(tag & 7);
  }
}

function readSpan(reader: OtlpReader, origin: Origin): Span {
  const span: Span = {
    traceId: '',
    spanId: '',
    parentSpanId: null,
    name: '',
    kind: 0,
    startNs: 0n,
    endNs: 0n,
    attributes: {},
    events: [],
    links: [],
    statusCode: 0,
    statusMessage: '',
    origin,
  };
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag === 9 * 8 + BYTES) readPair(reader, span.attributes);
    else if (tag === 1 * 8 + BYTES) span.traceId = reader.hex();
    else if (tag === 2 * 8 + BYTES) span.spanId = reader.hex();
    else if (tag === 4 * 8 + BYTES) span.parentSpanId = reader.hex();
    else if (tag === 5 * 8 + BYTES) span.name = reader.string();
    else if (tag === 6 * 8 + VARINT) span.kind = reader.uint32();
    else if (tag === 7 * 8 + FIXED64) span.startNs = reader.nanos();
    else if (tag === 8 * 8 + FIXED64) span.endNs = reader.nanos();
    else if (tag === 11 * 8 + BYTES) span.events.push(readEvent(reader));
    else if (tag === 13 * 8 + BYTES) span.links.push(readLink(reader));
    else if (tag === 15 * 8 + BYTES) readStatus(reader, span);
    else reader.skipType(tag & 7);
  }
  return span;
}

function readLog(reader: OtlpReader, origin: Origin): LogRecord {
  const log: LogRecord = {
    traceId: '',
    spanId: null,
    timeNs: 0n,
    eventName: '',
    severity: 0,
    body: null,
    attributes: {},
    origin,
  };
  let observedNs = 0n;
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + FIXED64) log.timeNs = reader.nanos();
    else if (tag === 2 * 8 + VARINT) log.severity = reader.uint32();
    else if (tag === 5 * 8 + BYTES) log.body = readValue(reader, 0);
    else if (tag === 6 * 8 + BYTES) readPair(reader, log.attributes);
    else if (tag === 9 * 8 + BYTES) log.traceId = reader.hex();
    else if (tag === 10 * 8 + BYTES) log.spanId = reader.hex();
    else if (tag === 11 * 8 + FIXED64) observedNs = reader.nanos();
    else if (tag === 12 * 8 + BYTES) log.eventName = reader.string();
    else reader.skipType(tag & 7);
  }
  log.timeNs ||= observedNs;
  return log;
}

function readScope(reader: OtlpReader, origin: Origin): void {
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) origin.scopeName = reader.string();
    else if (tag === 2 * 8 + BYTES) origin.scopeVersion = reader.string();
    else if (tag === 3 * 8 + BYTES) readPair(reader, origin.scopeAttributes);
    else reader.skipType(tag & 7);
  }
}

/** Resource and scope groups have one shape: a header in field 1, and members in field 2. */
function readGroup(reader: OtlpReader, readHeader: () => void, readMember: () => void): void {
  for (const end = reader.end(); reader.pos < end; ) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) readHeader();
    else if (tag === 2 * 8 + BYTES) readMember();
    else reader.skipType(tag & 7);
  }
}

export function decodeProtobuf(signal: Signal, body: Buffer): Batch {
  const batch = new Batch();
  const reader = new OtlpReader(body);

  const readRecord = (origin: Origin): void => {
    // The reader is fenced in, so that a damaged record cannot run into the next.
    const end = reader.end();
    reader.len = end;
    if (signal === 'traces') batch.addSpan(() => readSpan(reader, origin));
    else if (signal === 'logs') batch.addLog(() => readLog(reader, origin));
    else declineMetric(batch, body.subarray(reader.pos, end), origin);
    reader.pos = end;
    reader.len = body.length;
  };
  const readScopeGroup = (origin: Origin): void =>
    readGroup(
      reader,
      () => readScope(reader, origin),
      () => readRecord(origin),
    );
  const readResourceGroup = (resource: Attributes): void =>
    readGroup(
      reader,
      () => readMap(reader, resource, 0),
      () => readScopeGroup(emptyOrigin(resource)),
    );

  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if (tag === 1 * 8 + BYTES) readResourceGroup({});
    else reader.skipType(tag & 7);
  }
  return batch;
}
