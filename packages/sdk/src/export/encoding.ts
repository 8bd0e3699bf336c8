import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { type LazySpan, writeOut } from './lazy-span.ts';

export function encodeSpans(spans: LazySpan[]): Uint8Array {
  const body = ProtobufTraceSerializer.serializeRequest(spans.map(writeOut));
  if (!body) throw new Error('The OTLP encoder gave nothing');
  return body;
}

const asCause = (message = ''): string => message && ` (${message.slice(0, 500).replace(/\p{Cc}/gu, ' ')})`;

/** How many spans a collector's answer says that it did not keep. `cause` is its reason in brackets, if it gave one. */
export function rejectionIn(body: Uint8Array): { count: number; cause: string } {
  try {
    const { rejectedSpans = 0, errorMessage } = ProtobufTraceSerializer.deserializeResponse(body).partialSuccess ?? {};
    return { count: Number(rejectedSpans), cause: asCause(errorMessage) };
  } catch {
    return { count: 0, cause: '' };
  }
}

/** The same for a refusal. Its google.rpc.Status has the fields of a partial success, so it is read as one. */
export function causeOfRefusal(status: Uint8Array): string {
  const { length } = status;
  if (length >= 2 ** 14) return '';
  return rejectionIn(Buffer.concat([Buffer.from([0x0a, 0x80 | (length & 0x7f), length >> 7]), status])).cause;
}
