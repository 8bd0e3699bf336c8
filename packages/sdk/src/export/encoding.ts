import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { type LazySpan, writeOut } from './lazy-span.ts';

export function encodeSpans(spans: LazySpan[]): Uint8Array {
  const body = ProtobufTraceSerializer.serializeRequest(spans.map(writeOut));
  if (!body) throw new Error('The OTLP encoder gave nothing');
  return body;
}

/** How many spans a collector's answer says that it did not keep. */
export function rejectedSpans(body: Uint8Array): number {
  try {
    return Number(ProtobufTraceSerializer.deserializeResponse(body).partialSuccess?.rejectedSpans ?? 0);
  } catch {
    return 0;
  }
}
