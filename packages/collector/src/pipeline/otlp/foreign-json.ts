import { isObject, type JsonObject } from './json-fields.ts';

/** Text has not been redacted here, so a key is named only if it looks like a field. */
export const nameOfKey = (key: string): string => (/^[A-Za-z_]{1,40}$/.test(key) ? key : 'another key');

/** Says what an object is that holds no export request, as far as its keys tell. */
export function describeForeign(json: JsonObject, expected: string): string {
  const has = (...keys: string[]): boolean => keys.every((key) => key in json);
  if (has('traceId', 'id')) return "it is Zipkin's JSON, which is not read. Use an OTLP exporter";
  if (has('data', 'errors') || has('data', 'total')) return 'it is an answer from Jaeger that holds no trace';
  if (has('traces', 'metrics')) return 'it is a search result from Tempo. Save each trace by its id';
  if (isObject(json.context) && 'traceId' in json.context)
    return "it is a span as OpenTelemetry's console exporter prints it. Use an OTLP exporter";
  if (has('scopeSpans') || has('spans') || has('spanId'))
    return `it is only a part of one, with no ${expected} around it`;
  if (has('error')) return 'it is an error that a server answered with';
  return `expected ${expected}, not ${nameOfKey(Object.keys(json)[0] ?? '')}`;
}
