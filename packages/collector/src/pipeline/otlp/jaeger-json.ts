// The JSON of Jaeger's UI and its /api/traces. This undoes OpenTelemetry's mapping to Jaeger, which turns a span's kind,
// status and scope into tags, its events into logs, and its parent and links into references. `restoreSpan` does the rest.
import { type Attributes, type AttributeValue, type Origin, type Span, STATUS_ERROR } from '../../model/records.ts';
import { type Batch, setAttribute } from './batch.ts';
import { integer, isObject, type JsonObject, list, object, objects, text } from './json-fields.ts';
import { takeTag } from './restore-span.ts';
import { bytesValue, doubleValue, integerValue } from './scalars.ts';

const KINDS = ['', 'internal', 'server', 'client', 'producer', 'consumer'];
const STATUS_CODES = ['UNSET', 'OK', 'ERROR'];

/** Jaeger leaves out the leading zeros of an id. */
const id = (value: unknown, field: string, digits: number): string =>
  text(value, field).toLowerCase().padStart(digits, '0');
const idsOf = ({ traceID, spanID }: JsonObject): Pick<Span, 'traceId' | 'spanId'> => ({
  traceId: id(traceID, 'traceID', 32),
  spanId: id(spanID, 'spanID', 16),
});

/** Grafana computes these from milliseconds, which can leave a fraction. */
const nanos = (micros: unknown, field: string): bigint =>
  BigInt.asUintN(64, integer(typeof micros === 'number' ? Math.round(micros) : micros, field) * 1000n);

function readValue({ type, value }: JsonObject): AttributeValue {
  if (value === undefined || value === null) return null;
  if (type === 'int64') return integerValue(integer(value, 'an int64 tag'));
  if (type === 'float64') return doubleValue(Number(value));
  if (type === 'bool') return value === true || value === 'true';
  if (type === 'binary') return bytesValue(Buffer.from(text(value, 'a binary tag'), 'base64'));
  return typeof value === 'number' || typeof value === 'boolean' ? value : text(value, 'the value of a tag');
}

function readTags(tags: unknown): Attributes {
  const attributes: Attributes = {};
  for (const tag of objects(tags, 'tags')) setAttribute(attributes, text(tag.key, 'key'), readValue(tag));
  return attributes;
}

function takeStatusCode(tags: Attributes): number {
  const stated = STATUS_CODES.indexOf(takeTag(tags, 'otel.status_code').toUpperCase());
  // Any other value is the application's own attribute.
  if (String(tags.error) !== 'true') return Math.max(0, stated);
  delete tags.error;
  return stated === -1 ? STATUS_ERROR : stated;
}

type OriginOf = (scopeName: string, scopeVersion: string) => Origin;

/** Gives one origin for each scope of a process. */
function originsOf(process: JsonObject): OriginOf {
  const resource = { 'service.name': text(process.serviceName, 'serviceName'), ...readTags(process.tags) };
  const origins = new Map<string, Origin>();
  return (scopeName, scopeVersion) => {
    const key = `${scopeName}\n${scopeVersion}`;
    const origin = origins.get(key) ?? { resource, scopeName, scopeVersion, scopeAttributes: {} };
    origins.set(key, origin);
    return origin;
  };
}

function readSpan(span: JsonObject, processes: Map<unknown, OriginOf>): Span {
  const ids = idsOf(span);
  const tags = readTags(span.tags);
  const references = objects(span.references, 'references');
  const parent = references.find((to) => to.refType === 'CHILD_OF' && idsOf(to).traceId === ids.traceId);
  const originOf = processes.get(span.processID) ?? originsOf(object(span.process, 'process'));
  const startNs = nanos(span.startTime, 'startTime');
  return {
    ...ids,
    parentSpanId: parent ? idsOf(parent).spanId : id(span.parentSpanID, 'parentSpanID', 16),
    name: text(span.operationName, 'operationName'),
    kind: Math.max(0, KINDS.indexOf(takeTag(tags, 'span.kind'))),
    startNs,
    endNs: BigInt.asUintN(64, startNs + nanos(span.duration, 'duration')),
    attributes: tags,
    events: objects(span.logs, 'logs').map((log) => ({
      name: '',
      timeNs: nanos(log.timestamp, 'timestamp'),
      attributes: readTags(log.fields),
    })),
    links: references.filter((to) => to !== parent).map((to) => ({ ...idsOf(to), attributes: {} })),
    statusCode: takeStatusCode(tags),
    statusMessage: '',
    origin: originOf(
      takeTag(tags, 'otel.scope.name', 'otel.library.name'),
      takeTag(tags, 'otel.scope.version', 'otel.library.version'),
    ),
  };
}

const isTrace = (value: unknown): boolean => isObject(value) && 'traceID' in value && 'spans' in value;

/** The traces in an answer of Jaeger's, or in one trace taken from it. Undefined for any other object. */
export function jaegerTraces(json: JsonObject): JsonObject[] | undefined {
  if (isTrace(json)) return [json];
  const { data } = json;
  return Array.isArray(data) && data.length > 0 && data.every(isTrace) ? data : undefined;
}

export function addJaegerTrace(batch: Batch, trace: JsonObject): void {
  const processes = new Map<unknown, OriginOf>();
  for (const [key, process] of Object.entries(object(trace.processes, 'processes'))) {
    processes.set(key, originsOf(object(process, 'a process')));
  }
  for (const span of list(trace.spans, 'spans')) batch.addSpan(() => readSpan(object(span, 'a span'), processes));
}
