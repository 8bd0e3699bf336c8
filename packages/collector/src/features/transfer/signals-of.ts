import protobuf from 'protobufjs/minimal.js';
import type { Encoding, Signal } from '../../model/records.ts';

/** `other` is metrics or profiles. */
type Content = Signal | 'other';

const BYTES = 2;
/** In a metric this is its name, and in a span its trace id. A log has a time there. */
const FIRST_FIELD_AS_BYTES = 1 * 8 + BYTES;
/** Only a span has 64 fixed bits in field 7, its start. */
const SPAN_START = 7 * 8 + 1;

function* members(message: Uint8Array, field: number): Generator<Uint8Array> {
  for (const reader = protobuf.Reader.create(message); reader.pos < reader.len; ) {
    const tag = reader.uint32();
    if (tag === field * 8 + BYTES) yield reader.bytes();
    else reader.skipType(tag & 7);
  }
}

function contentOf(record: Uint8Array): Content {
  let content: Content = 'logs';
  for (const reader = protobuf.Reader.create(record); reader.pos < reader.len; ) {
    const tag = reader.uint32();
    if (tag === SPAN_START) return 'traces';
    if (tag === FIRST_FIELD_AS_BYTES) content = 'other';
    reader.skipType(tag & 7);
  }
  return content;
}

/** Protobuf names nothing, and the signals nest alike, so only the fields of a record tell them apart. */
function inProtobuf(body: Buffer): Content[] {
  for (const resource of members(body, 1)) {
    for (const scope of members(resource, 2)) {
      for (const record of members(scope, 2)) return [contentOf(record)];
    }
  }
  return [];
}

function inJson(body: Buffer): Content[] | null {
  const text = body.toString('latin1');
  if (/^\{\s*\}$/.test(text)) return [];
  const found = new Set<Content>();
  // Names in snake case are not OTLP/JSON, which the decoder explains.
  for (const [, name = ''] of text.matchAll(/"resource_?([Ss]pans|[Ll]ogs|[Mm]etrics|[Pp]rofiles)"\s*:/g)) {
    if (/^s/i.test(name)) found.add('traces');
    else found.add(/^l/i.test(name) ? 'logs' : 'other');
  }
  return found.size > 0 ? [...found] : null;
}

/** What an export request holds, since a file may mix signals. Null for something that is no such request. */
export function signalsOf(encoding: Encoding, body: Buffer): Content[] | null {
  try {
    return encoding === 'json' ? inJson(body) : inProtobuf(body);
  } catch {
    return null;
  }
}
