import type { Origin, Signal } from '../../model/records.ts';
import { Batch } from './batch.ts';
import { declinePoints, METRIC_KINDS } from './decline-metrics.ts';
import { describeForeign, nameOfKey } from './foreign-json.ts';
import { addJaegerTrace, jaegerTraces } from './jaeger-json.ts';
import { isObject, type JsonObject, list, object, objects, text } from './json-fields.ts';
import { readAttributes, readLog, readSpan } from './json-records.ts';
import { parseJson } from './parse-json.ts';
import { misrouted } from './protobuf-signal.ts';
import { restoreSpan } from './restore-span.ts';

/** A field's name, and then its older names, which Tempo, Grafana and Jaeger still write. */
type Names = [string, ...string[]];

interface Layout {
  resources: Names;
  scopes: Names;
  records: Names;
  add(batch: Batch, record: unknown, origin: Origin): void;
}

const LAYOUTS: Record<Signal, Layout> = {
  traces: {
    resources: ['resourceSpans', 'batches'],
    scopes: ['scopeSpans', 'instrumentationLibrarySpans'],
    records: ['spans'],
    add: (batch, span, origin) => batch.addSpan(() => readSpan(object(span, 'a span'), origin)),
  },
  logs: {
    resources: ['resourceLogs'],
    scopes: ['scopeLogs', 'instrumentationLibraryLogs'],
    records: ['logRecords', 'logs'],
    add: (batch, log, origin) => batch.addLog(() => readLog(object(log, 'a log record'), origin)),
  },
  metrics: {
    resources: ['resourceMetrics'],
    scopes: ['scopeMetrics', 'instrumentationLibraryMetrics'],
    records: ['metrics'],
    add(batch, metric, origin) {
      for (const kind of Object.keys(METRIC_KINDS)) {
        const points = list(object(object(metric, 'a metric')[kind], kind).dataPoints, 'dataPoints');
        declinePoints(batch, points.length, origin);
      }
    },
  },
};

const isFilled = (value: unknown): boolean => Array.isArray(value) && value.length > 0;

/** Unknown fields are to be ignored, but a list that stands in the place of the members would be acknowledged and lost. */
function membersOf(group: JsonObject, names: Names): unknown[] {
  const name = names.find((candidate) => isFilled(group[candidate]));
  if (name) return group[name] as unknown[];
  const stray = names[0] in group ? undefined : Object.keys(group).find((key) => isFilled(group[key]));
  if (stray !== undefined) throw new Error(`expected ${names[0]}, not ${nameOfKey(stray)}`);
  return names.flatMap((candidate) => list(group[candidate], candidate));
}

function addRequest(batch: Batch, request: JsonObject, { resources, scopes, records, add }: Layout): void {
  for (const resourceGroup of objects(membersOf(request, resources), resources[0])) {
    const resource = readAttributes(object(resourceGroup.resource, 'resource').attributes);
    for (const scopeGroup of objects(membersOf(resourceGroup, scopes), scopes[0])) {
      const scope = object(scopeGroup.scope ?? scopeGroup.instrumentationLibrary, 'scope');
      const origin: Origin = {
        resource,
        scopeName: text(scope.name, 'name'),
        scopeVersion: text(scope.version, 'version'),
        scopeAttributes: readAttributes(scope.attributes),
      };
      for (const record of membersOf(scopeGroup, records)) add(batch, record, origin);
    }
  }
}

const signalsIn = (request: JsonObject): string[] =>
  Object.entries(LAYOUTS).flatMap(([signal, { resources }]) =>
    resources.some((name) => name in request) ? signal : [],
  );

/** Tempo's v2 API puts the request under `trace`, and Jaeger's v3 API under `result`. */
function unwrap(document: JsonObject): JsonObject {
  const inner = document.trace ?? document.result;
  if (!isObject(inner)) return document;
  const isEmptyTrace = Object.keys(inner).length === 0 && 'metrics' in document;
  return isEmptyTrace || signalsIn(inner).length > 0 ? inner : document;
}

/** Adds what a request holds of one signal, and throws if it holds only something else. */
function addSignal(batch: Batch, request: JsonObject, signal: Signal): void {
  const layout = LAYOUTS[signal];
  const traces = jaegerTraces(request);
  const held = traces ? ['traces'] : signalsIn(request);
  const other = held.find((name) => name !== signal);
  if (!held.includes(signal) && Object.keys(request).length > 0) {
    throw other ? misrouted(other) : new Error(describeForeign(request, layout.resources[0]));
  }
  if (traces) for (const trace of traces) addJaegerTrace(batch, trace);
  else addRequest(batch, request, layout);
  if (other) batch.rejection ||= `${misrouted(other).message}, and those were not stored`;
}

function addDocument(batch: Batch, document: JsonObject, signal: Signal): void {
  const earlier = batch.spans.length;
  const request = unwrap(document);
  addSignal(batch, request, signal);
  if (!('resourceSpans' in document)) batch.spans.slice(earlier).forEach(restoreSpan);
  if (request !== document && document.status === 'PARTIAL') {
    batch.rejected++;
    batch.rejection ||= 'Tempo left out a part of the trace, which is past its size limit';
  }
}

/** Reads OTLP/JSON, what Tempo and Jaeger save, or an array of these. Any other JSON throws an error that says what it is. */
export function decodeJson(signal: Signal, body: Buffer): Batch {
  const batch = new Batch();
  const json = parseJson(body);
  for (const document of isFilled(json) ? (json as unknown[]) : [json]) {
    if (!isObject(document)) throw new Error('the request must be an object');
    addDocument(batch, document, signal);
  }
  return batch;
}
