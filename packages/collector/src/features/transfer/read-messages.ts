import { Readable } from 'node:stream';
import { ByteReader, DamagedData } from '../../pipeline/otlp/byte-reader.ts';
import { isZstd } from '../../pipeline/otlp/decompress.ts';
import { inflateBody } from '../../pipeline/otlp/inflate-body.ts';
import { MAX_BODY_BYTES } from '../../pipeline/otlp/limits.ts';
import type { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import { arrayMessages, isJsonArray } from './json-array.ts';
import { jsonMessages } from './json-messages.ts';
import { type Message, MessageParts, TOO_LARGE } from './message.ts';

const HEAD_BYTES = 256;
const PROTOBUF_FIELD_1 = 0x0a;
const PROTOBUF_FIELD_2 = 0x12;

async function unpack(place: string, packed: Buffer): Promise<Message> {
  try {
    const body = isZstd(packed) ? Buffer.concat(await inflateBody(Readable.from([packed]), 'zstd')) : packed;
    return { place, encoding: body.toString('latin1', 0, 1) === '{' ? 'json' : 'protobuf', body };
  } catch (error) {
    return { place, problem: (error as OtlpError).status === 413 ? TOO_LARGE : 'its compressed data is damaged' };
  }
}

/** The OpenTelemetry Collector puts a big-endian length before each message that is protobuf or compressed. */
async function* prefixedMessages(reader: ByteReader): AsyncGenerator<Message> {
  let number = 1;
  try {
    for (; !(await reader.atEnd()); number++) {
      const length = (await reader.read(4)).readUInt32BE();
      if (length > MAX_BODY_BYTES) throw new DamagedData(`${TOO_LARGE}, so the rest of the file was not read`);
      yield await unpack(`message ${number}`, await reader.read(length));
    }
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    yield { place: `message ${number}`, problem: error.message };
  }
}

async function soleMessage(reader: ByteReader): Promise<Message> {
  const parts = new MessageParts();
  for await (const chunk of reader.rest()) parts.add(chunk);
  const body = parts.take();
  return body ? { place: 'message 1', encoding: 'protobuf', body } : { place: 'message 1', problem: TOO_LARGE };
}

/** Windows PowerShell saves redirected output as UTF-16. */
async function* fromUtf16(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder('utf-16le');
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

async function* textMessages(reader: ByteReader): AsyncGenerator<Message> {
  const isArray = isJsonArray(await reader.peek(HEAD_BYTES));
  yield* (isArray ? arrayMessages : jsonMessages)(reader.rest());
}

/** The export requests in the content of a file, whose first bytes tell how they are laid out. */
export async function* readMessages(content: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  const reader = new ByteReader(content);
  try {
    const head = await reader.peek(HEAD_BYTES);
    const [first = Infinity, second] = head;
    if (first <= MAX_BODY_BYTES >> 24) yield* prefixedMessages(reader);
    // The first byte of a bare protobuf request is also a line break, but no JSON holds the other.
    else if (first === PROTOBUF_FIELD_1 && head.includes(PROTOBUF_FIELD_2)) yield await soleMessage(reader);
    else yield* textMessages(first === 0xff && second === 0xfe ? new ByteReader(fromUtf16(reader.rest())) : reader);
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    yield { place: 'message 1', problem: error.message };
  }
}
