import type { Encoding, Signal } from '../../model/records.ts';
import type { Batch } from './batch.ts';
import { decodeJson } from './decode-json.ts';
import { decodeProtobuf } from './decode-protobuf.ts';
import { OtlpError } from './otlp-error.ts';
import { requireSignal } from './protobuf-signal.ts';

/** Decodes an export request. An invalid record is counted in the batch; an unreadable request throws `OtlpError`. */
export function decodeExport(signal: Signal, encoding: Encoding, bytes: Uint8Array): Batch {
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  try {
    if (encoding === 'json') return decodeJson(signal, body);
    requireSignal(signal, body);
    return decodeProtobuf(signal, body);
  } catch (error) {
    if (error instanceof OtlpError) throw error;
    throw new OtlpError(400, `The body is not an OTLP ${signal} request in ${encoding}: ${describe(error as Error)}`);
  }
}

/** The JSON parser quotes the text around a fault, which has not been redacted. */
function describe(error: Error): string {
  if (!(error instanceof SyntaxError)) return error.message;
  return `invalid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ''}`;
}
