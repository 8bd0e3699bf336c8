// Protobuf names nothing, and the signals nest alike, so only the fields of a record tell them apart.
import protobuf from 'protobufjs/minimal.js';
import type { Signal } from '../../model/records.ts';

const VARINT = 0;
const FIXED64 = 1;
const BYTES = 2;
/** Kind, start and end. */
const SPAN_ONLY = [6 * 8 + VARINT, 7 * 8 + FIXED64, 8 * 8 + FIXED64];
/** Time, severity, attributes and observed time. */
const LOG_ONLY = [1 * 8 + FIXED64, 2 * 8 + VARINT, 6 * 8 + BYTES, 11 * 8 + FIXED64];
/** A metric has its name where a span has its trace id. */
const NAME_OR_ID = 1 * 8 + BYTES;
const METRIC_NAME = /^[A-Za-z][ -~]*$/;

/** The values of a field that holds messages. */
export function* members(message: Uint8Array, field: number): Generator<Uint8Array> {
  for (const reader = protobuf.Reader.create(message); reader.pos < reader.len; ) {
    const tag = reader.uint32();
    if (tag === field * 8 + BYTES) yield reader.bytes();
    else reader.skipType(tag & 7);
  }
}

/** The spans, logs or metrics of an export request. */
function* recordsIn(request: Uint8Array): Generator<Uint8Array> {
  for (const resource of members(request, 1)) {
    for (const scope of members(resource, 2)) yield* members(scope, 2);
  }
}

function signalOfRecord(record: Uint8Array): Signal | undefined {
  let signal: 'metrics' | undefined;
  for (const reader = protobuf.Reader.create(record); reader.pos < reader.len; ) {
    const tag = reader.uint32();
    if (SPAN_ONLY.includes(tag)) return 'traces';
    if (LOG_ONLY.includes(tag)) return 'logs';
    if (tag === NAME_OR_ID) signal = METRIC_NAME.test(reader.string()) ? 'metrics' : undefined;
    else reader.skipType(tag & 7);
  }
  return signal;
}

/** The signal of a request, by its first record. Undefined if it has none, or one that does not tell. */
export function protobufSignal(request: Uint8Array): Signal | undefined {
  try {
    const [first] = recordsIn(request);
    return first && signalOfRecord(first);
  } catch {
    // The decoder says what is wrong with it.
    return undefined;
  }
}

export const misrouted = (signal: string): Error => new Error(`it holds ${signal}, which go to /v1/${signal}`);

/** Read as something that it is not, a request would be acknowledged and lost, or stored as nonsense. */
export function requireSignal(expected: Signal, request: Uint8Array): void {
  const signal = protobufSignal(request);
  if (signal === expected || request.length === 0) return;
  if (signal) throw misrouted(signal);
  const [first] = members(request, 1);
  if (!first) throw new Error('it is some other message');
  if (protobufSignal(first) === 'traces') throw new Error("it is an answer of Tempo's v2 API. Ask Tempo for JSON");
}
