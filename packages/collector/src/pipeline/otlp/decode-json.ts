import type { Attributes, AttributeValue, LogRecord, Origin, Signal, Span } from '../../model/records.ts';
import { Batch, checkNesting, setAttribute } from './batch.ts';
import { bytesValue, doubleValue, integerValue } from './scalars.ts';

type JsonObject = Record<string, unknown>;

const FIELDS = {
  traces: ['resourceSpans', 'scopeSpans', 'spans'],
  logs: ['resourceLogs', 'scopeLogs', 'logRecords'],
} as const;
const SPAN_KINDS = ['UNSPECIFIED', 'INTERNAL', 'SERVER', 'CLIENT', 'PRODUCER', 'CONSUMER'].map((k) => `SPAN_KIND_${k}`);
const STATUS_CODES = ['UNSET', 'OK', 'ERROR'].map((code) => `STATUS_CODE_${code}`);
const BARE_LONG_INTEGER = /(?:intValue|UnixNano)"\s*:\s*-?\d{16}/;

/** A 64-bit integer may be sent as a bare number. A reviver keeps its digits, but is too slow to use always. */
function parse(json: string): unknown {
  if (!BARE_LONG_INTEGER.test(json)) return JSON.parse(json);
  return JSON.parse(json, (_key: string, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && /^-?\d{16,}$/.test(context?.source ?? '') ? context?.source : value,
  );
}

function object(value: unknown, field: string): JsonObject {
  if (value === undefined || value === null) return {};
  if (typeof value !== 'object' || Array.isArray(value)) throw new Error(`${field} must be an object`);
  return value as JsonObject;
}

function list(value: unknown, field: string): unknown[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw new Error(`${field} must be an array`);
  return value;
}

function objects(value: unknown, field: string): JsonObject[] {
  return list(value, field).map((item) => object(item, `each of ${field}`));
}

function text(value: unknown, field: string): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'string') throw new Error(`${field} must be a string`);
  return value.toWellFormed();
}

function integer(value: unknown, field: string): bigint {
  if (value === undefined || value === null) return 0n;
  if (Number.isInteger(value) || (typeof value === 'string' && /^-?\d{1,20}$/.test(value))) {
    return BigInt(value as number | string);
  }
  throw new Error(`${field} must be an integer`);
}

const nanos = (value: unknown, field: string): bigint => BigInt.asUintN(64, integer(value, field));
const id = (value: unknown, field: string): string => text(value, field).toLowerCase();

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

function readAttributes(json: unknown, depth = 0): Attributes {
  const attributes: Attributes = {};
  for (const { key, value } of objects(json, 'attributes')) {
    setAttribute(attributes, text(key, 'key'), readValue(value, depth));
  }
  return attributes;
}

function readSpan(span: JsonObject, origin: Origin): Span {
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

function readLog(log: JsonObject, origin: Origin): LogRecord {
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

export function decodeJson(signal: Signal, body: Buffer): Batch {
  const batch = new Batch();
  const [resourcesField, scopesField, recordsField] = FIELDS[signal];
  const request = object(parse(new TextDecoder().decode(body)), 'the request');
  // Ignoring these as unknown fields would acknowledge data that was never stored.
  const misplaced = ['resource_spans', 'resource_logs', 'resourceSpans', 'resourceLogs'].find((key) => key in request);
  if (misplaced && !(resourcesField in request)) throw new Error(`expected ${resourcesField}, not ${misplaced}`);

  for (const resourceGroup of objects(request[resourcesField], resourcesField)) {
    const resource = readAttributes(object(resourceGroup.resource, 'resource').attributes);
    for (const scopeGroup of objects(resourceGroup[scopesField], scopesField)) {
      const scope = object(scopeGroup.scope, 'scope');
      const origin: Origin = {
        resource,
        scopeName: text(scope.name, 'name'),
        scopeVersion: text(scope.version, 'version'),
        scopeAttributes: readAttributes(scope.attributes),
      };
      for (const record of list(scopeGroup[recordsField], recordsField)) {
        if (signal === 'traces') batch.addSpan(() => readSpan(object(record, 'a span'), origin));
        else batch.addLog(() => readLog(object(record, 'a log record'), origin));
      }
    }
  }
  return batch;
}
