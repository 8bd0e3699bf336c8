import type { Attributes, AttributeValue, LogRecord, Origin, Span } from '../../model/records.ts';
import { checkNesting, setAttribute } from './batch.ts';
import { integer, type JsonObject, list, object, objects, text } from './json-fields.ts';
import { bytesValue, doubleValue, integerValue } from './scalars.ts';

const SPAN_KINDS = ['UNSPECIFIED', 'INTERNAL', 'SERVER', 'CLIENT', 'PRODUCER', 'CONSUMER'].map((k) => `SPAN_KIND_${k}`);
const STATUS_CODES = ['UNSET', 'OK', 'ERROR'].map((code) => `STATUS_CODE_${code}`);
const BASE64_TRACE_ID = /^[\w+/-]{22}==$/;
const BASE64_SPAN_ID = /^[\w+/-]{11}=$/;

const nanos = (value: unknown, field: string): bigint => BigInt.asUintN(64, integer(value, field));

/** The specification asks for hex, but protobuf's own JSON writers give base64. Cut or unpadded text is neither. */
function id(value: unknown, field: 'traceId' | 'spanId' | 'parentSpanId'): string {
  const written = text(value, field);
  const base64 = field === 'traceId' ? BASE64_TRACE_ID : BASE64_SPAN_ID;
  return base64.test(written) ? Buffer.from(written, 'base64').toString('hex') : written.toLowerCase();
}

/** The specification asks for numbers, but protobuf's own JSON writers give names. */
function enumeration(value: unknown, names: readonly string[]): number {
  return Number.isInteger(value) ? (value as number) : Math.max(0, names.indexOf(value as string));
}

function readValue(json: unknown, depth: number): AttributeValue {
  checkNesting(depth);
  const value = object(json, 'a value');
  if (value.stringValue != null) return text(value.stringValue, 'stringValue');
  if (value.intValue != null) return integerValue(integer(value.intValue, 'intValue'));
  if (value.boolValue != null) return value.boolValue === true || value.boolValue === 'true';
  if (value.doubleValue != null) return doubleValue(Number(value.doubleValue));
  if (value.bytesValue != null) return bytesValue(Buffer.from(text(value.bytesValue, 'bytesValue'), 'base64'));
  if (value.kvlistValue != null) return readAttributes(object(value.kvlistValue, 'kvlistValue').values, depth + 1);
  if (value.arrayValue == null) return null;
  return list(object(value.arrayValue, 'arrayValue').values, 'values').map((item) => readValue(item, depth + 1));
}

export function readAttributes(json: unknown, depth = 0): Attributes {
  const attributes: Attributes = {};
  for (const { key, value } of objects(json, 'attributes')) {
    setAttribute(attributes, text(key, 'key'), readValue(value, depth));
  }
  return attributes;
}

export function readSpan(span: JsonObject, origin: Origin): Span {
  const status = object(span.status, 'status');
  return {
    traceId: id(span.traceId, 'traceId'),
    spanId: id(span.spanId, 'spanId'),
    parentSpanId: id(span.parentSpanId, 'parentSpanId'),
    name: text(span.name, 'name'),
    kind: enumeration(span.kind, SPAN_KINDS),
    startNs: nanos(span.startTimeUnixNano, 'startTimeUnixNano'),
    endNs: nanos(span.endTimeUnixNano, 'endTimeUnixNano'),
    attributes: readAttributes(span.attributes),
    events: objects(span.events, 'events').map((event) => ({
      name: text(event.name, 'name'),
      timeNs: nanos(event.timeUnixNano, 'timeUnixNano'),
      attributes: readAttributes(event.attributes),
    })),
    links: objects(span.links, 'links').map((link) => ({
      traceId: id(link.traceId, 'traceId'),
      spanId: id(link.spanId, 'spanId'),
      attributes: readAttributes(link.attributes),
    })),
    statusCode: enumeration(status.code, STATUS_CODES),
    statusMessage: text(status.message, 'message'),
    origin,
  };
}

export function readLog(log: JsonObject, origin: Origin): LogRecord {
  return {
    traceId: id(log.traceId, 'traceId'),
    spanId: id(log.spanId, 'spanId'),
    timeNs: nanos(log.timeUnixNano, 'timeUnixNano') || nanos(log.observedTimeUnixNano, 'observedTimeUnixNano'),
    eventName: text(log.eventName, 'eventName'),
    severity: enumeration(log.severityNumber, []),
    body: readValue(log.body, 0),
    attributes: readAttributes(log.attributes),
    origin,
  };
}
