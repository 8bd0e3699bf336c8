import protobuf from 'protobufjs/minimal.js';
import type { Encoding, Signal } from '../../model/records.ts';
import { OtlpError, type OtlpErrorStatus } from './otlp-error.ts';

export const CONTENT_TYPES: Record<Encoding, string> = { protobuf: 'application/x-protobuf', json: 'application/json' };

/** google.rpc.Code for each HTTP status. */
export const RPC_CODES: Record<OtlpErrorStatus, number> = { 400: 3, 401: 16, 403: 7, 413: 8, 415: 3, 429: 8, 503: 14 };

const REJECTED_FIELDS: Record<Signal, string> = {
  traces: 'rejectedSpans',
  logs: 'rejectedLogRecords',
  metrics: 'rejectedDataPoints',
};

/** What became of a request that was stored. */
export interface Receipt {
  accepted: number;
  rejected: number;
  /** Why, or with none rejected, a warning. */
  rejection: string;
  /** Nothing was stored, and the sender's limit is why. */
  isForbidden?: true;
}

/** Some exporters never read a partial success, and all report a 403. */
export function unlessForbidden(receipt: Receipt): Receipt {
  if (receipt.isForbidden) throw new OtlpError(403, `Nothing was stored, because ${receipt.rejection}.`);
  return receipt;
}

/** A Status and a partial success have one shape: a number in field 1 and a message in field 2. */
function writeCountAndMessage(writer: protobuf.Writer, count: number, message: string): protobuf.Writer {
  return writer.uint32(8).uint32(count).uint32(18).string(message);
}

export function encodeReceipt(
  signal: Signal,
  encoding: Encoding,
  { rejected, rejection }: Receipt,
): Buffer<ArrayBuffer> {
  if (rejected === 0 && !rejection) return Buffer.from(encoding === 'json' ? '{}' : '');
  if (encoding === 'json') {
    const field = REJECTED_FIELDS[signal];
    return Buffer.from(JSON.stringify({ partialSuccess: { [field]: String(rejected), errorMessage: rejection } }));
  }
  const partialSuccess = protobuf.Writer.create().uint32(10).fork();
  return Buffer.from(writeCountAndMessage(partialSuccess, rejected, rejection).ldelim().finish());
}

/** A google.rpc.Status. */
export function encodeStatus(encoding: Encoding, { status, message }: OtlpError): Buffer<ArrayBuffer> {
  const code = RPC_CODES[status];
  if (encoding === 'json') return Buffer.from(JSON.stringify({ code, message }));
  return Buffer.from(writeCountAndMessage(protobuf.Writer.create(), code, message).finish());
}
